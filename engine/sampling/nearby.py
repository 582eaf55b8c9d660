"""Cutting a view down to the creatures and the ground near its actor."""

from heapq import nsmallest

import numpy as np
from msgspec.structs import replace

from ...components.content.vocabulary import UNSEEN
from ...components.fight import Board, Mirror, TurnOrder
from ...components.knowledge import Attached, Observation
from ...components.record import Cell
from ...components.steps import Strike
from ...systems.board.geometry import distance
from ...systems.board.terrain import Terrain, terrain_of
from ...systems.rules.legality import Choices
from ...systems.vision.kernels import Levels
from .unseen import cells_in_line
from .worlds import Sampler

_MARGIN = 12
"""How much ground is kept beyond the outermost creature, for it to move in."""


def nearby(choices: Choices, light: Levels, centre: Cell, most: int) -> tuple[Choices, Levels]:
    """Cut a view down to the `most` creatures nearest to `centre`, and the ground around them.

    Ids and cells stay as they are. The ground that is left out becomes wall.
    """
    rules, terrain, known = choices.rules, choices.terrain, choices.observation
    present = (*known.creatures, *(one for one in known.memories if one.conscious))
    ids = {one.id for one in nsmallest(most, present, key=lambda one: distance(centre, one.at))}
    involved = {known.turns.active, *(step.actor for step in known.pending)}
    involved |= {step.target for step in known.pending if isinstance(step, Strike)}
    near, seen = _among(ids | involved, terrain, known, light)
    # Drop the enemies that were seen only by allies who have been left out.
    world = Sampler(rules, terrain_of(rules.tileset, near.board), near, seen).build([])
    numbers = world.ids[known.side]
    if unseen := {n for entity, n in numbers.items() if not world.sees(known.side, entity)}:
        near, seen = _among(ids - unseen | involved, terrain, known, light)
    return Choices(rules, terrain_of(rules.tileset, near.board), near), seen


def _among(
    ids: set[int], terrain: Terrain, known: Observation, light: Levels
) -> tuple[Observation, Levels]:
    creatures = tuple(one for one in known.creatures if one.id in ids)
    memories = tuple(one for one in known.memories if one.id in ids)
    xs, ys = zip(*(one.at for one in (*creatures, *memories)), strict=True)
    columns = range(max(0, min(xs) - _MARGIN), min(terrain.width, max(xs) + _MARGIN + 1))
    rows = range(max(0, min(ys) - _MARGIN), min(terrain.height, max(ys) + _MARGIN + 1))

    def is_inside(at: Cell) -> bool:
        return at[0] in columns and at[1] in rows

    def is_kept(one: Attached) -> bool:
        if isinstance(one.owner, tuple):
            return is_inside(one.owner)
        return one.owner in ids if one.owner else type(one.value) is not Mirror

    turns = known.turns
    order, waiting = (
        tuple(filter(ids.__contains__, some)) for some in (turns.order, turns.waiting)
    )
    levers = [one for one in known.board.levers if all(map(is_inside, (one.at, *one.operates)))]
    known = replace(
        known,
        turns=TurnOrder(order, waiting, turns.active),
        board=Board(_walled_in(terrain, columns, rows), tuple(levers)),
        creatures=creatures,
        memories=memories,
        lamps=tuple(lamp for lamp in known.lamps if is_inside(lamp.at)),
        heard=(),
        roles=tuple(role for role in known.roles if role.id in ids),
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
