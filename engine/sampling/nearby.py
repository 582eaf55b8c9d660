"""Cutting a view down to the creatures and the ground near its actor."""

from heapq import nsmallest
from itertools import chain, islice, zip_longest

import numpy as np
from msgspec.structs import replace

from ...components.content.vocabulary import UNSEEN
from ...components.creature import Creature
from ...components.fight import Board, Mirror, TurnOrder
from ...components.knowledge import Attached, Memory, Observation
from ...components.record import NOBODY, Cell
from ...components.steps import AnyStep, Strike
from ...systems.board.geometry import distance
from ...systems.board.terrain import Terrain, terrain_of
from ...systems.rules.legality import Choices
from ...systems.vision.kernels import Levels
from .unseen import cells_in_line
from .worlds import Sampler

_MARGIN = 12
"""How much ground is kept beyond the outermost creature, for it to move in."""


def nearby(choices: Choices, light: Levels, actor: Creature, most: int) -> tuple[Choices, Levels]:
    """Cut a view down to the creatures nearest to the actor, and the ground around them.

    Ids and cells stay as they are. The ground that is left out becomes wall.
    """
    rules, known = choices.rules, choices.observation
    near, light = _among(_nearest(known, actor, most), choices.terrain, known, light)
    terrain = terrain_of(rules.tileset, near.board)
    world = Sampler(rules, terrain, near, light).build([])
    # An enemy that only the allies who were left out could see becomes a fresh memory.
    seen = {n for entity, n in world.ids[known.side].items() if world.sees(known.side, entity)}
    lost = [
        Memory(c.id, c.at[:2], known.clock.round, c) for c in near.creatures if c.id not in seen
    ]
    near = replace(
        _only(seen, near),
        memories=tuple(sorted((*near.memories, *lost), key=lambda memory: memory.id)),
    )
    return Choices(rules, terrain, near), world.optics.seen_by(world.side_index(known.side))


def _nearest(known: Observation, actor: Creature, most: int) -> set[int]:
    """Allies and enemies are taken in turn, so that a knot of allies leaves room for a target."""

    def ranked(some: list[Creature | Memory]) -> list[int]:
        return [one.id for one in nsmallest(most, some, key=lambda one: distance(actor.at, one.at))]

    allies = ranked([c for c in known.creatures if c.serves == known.side])
    enemies = [c for c in known.creatures if c.serves != known.side]
    enemies = ranked([*enemies, *(memory for memory in known.memories if memory.conscious)])
    ids = {*islice(filter(None, chain(*zip_longest(allies, enemies))), most), known.turns.active}
    for step in known.pending:
        ids |= {step.actor, step.target} if isinstance(step, Strike) else set()
    ids |= {step.actor for step in known.pending[-1:]}
    return ids | {c.master.id for c in known.creatures if c.master and c.id in ids}


def _only(ids: set[int], known: Observation) -> Observation:
    """Leave out of sight all the creatures but these."""

    def is_kept(step: AnyStep) -> bool:
        return step.target in ids if isinstance(step, Strike) else step.actor in ids

    turns, owned = known.turns, known.components
    order, waiting = (tuple(n for n in some if n in ids) for some in (turns.order, turns.waiting))
    return replace(
        known,
        turns=TurnOrder(order, waiting, turns.active if turns.active in ids else NOBODY),
        creatures=tuple(one for one in known.creatures if one.id in ids),
        roles=tuple(role for role in known.roles if role.id in ids),
        pending=tuple(filter(is_kept, known.pending)),
        components=tuple(one for one in owned if type(one.owner) is not int or one.owner in ids),
    )


def _among(
    ids: set[int], terrain: Terrain, known: Observation, light: Levels
) -> tuple[Observation, Levels]:
    known = _only(ids, known)
    memories = tuple(one for one in known.memories if one.id in ids)
    xs, ys = zip(*(one.at for one in (*known.creatures, *memories)), strict=True)
    columns = range(max(0, min(xs) - _MARGIN), min(terrain.width, max(xs) + _MARGIN + 1))
    rows = range(max(0, min(ys) - _MARGIN), min(terrain.height, max(ys) + _MARGIN + 1))

    def is_inside(at: Cell) -> bool:
        return at[0] in columns and at[1] in rows

    def is_kept(one: Attached) -> bool:
        return is_inside(one.owner) if type(one.owner) is tuple else type(one.value) is not Mirror

    levers = [one for one in known.board.levers if all(map(is_inside, (one.at, *one.operates)))]
    known = replace(
        known,
        board=Board(_walled_in(terrain, columns, rows), tuple(levers)),
        memories=memories,
        lamps=tuple(lamp for lamp in known.lamps if is_inside(lamp.at)),
        heard=(),
        components=tuple(filter(is_kept, known.components)),
        events=(),
    )
    window = np.s_[rows.start : rows.stop, columns.start : columns.stop]
    seen = np.full_like(light, UNSEEN)
    seen[window] = np.where(cells_in_line(terrain.clear, known)[window], light[window], UNSEEN)
    return known, seen


def _walled_in(terrain: Terrain, columns: range, rows: range) -> tuple[str, ...]:
    tiles, symbols = terrain.tileset.by_symbol.values(), terrain.board.rows
    wall = next((tile.symbol for tile in tiles if tile.opaque and not tile.becomes), None)
    if wall is None:
        return symbols
    left, right, solid = (
        wall * columns.start,
        wall * (terrain.width - columns.stop),
        wall * terrain.width,
    )
    return tuple(
        left + row[columns.start : columns.stop] + right if y in rows else solid
        for y, row in enumerate(symbols)
    )
