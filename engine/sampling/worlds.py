"""Making up a whole world that agrees with a view. It has only the view to go on."""

from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from ...components.content.vocabulary import DARKNESS, UNSEEN
from ...components.creature import Creature, Position
from ...components.fight import Agenda, Dice, Glow, Plot, TurnOrder
from ...components.knowledge import Knowledge, Outlook
from ...components.record import NOBODY, Cell
from ...components.steps import AnyStep, Pause, Strike
from ...systems.dice import derive_seed
from ...systems.movement.terrain import Terrain
from ...systems.rules import Rules
from ...systems.vision import field_of_view
from ...systems.vision.kernels import Levels, Mask
from ...systems.vision.noticing import renumbered, take_stock
from ...systems.vision.things import derive_optics, restage, sight_range
from ...systems.world import FIGHT, World, components_of
from .guessing import Guesser


def sample_world(rules: Rules, terrain: Terrain, known: Outlook, light: Levels, seed: int) -> World:
    random = Random(derive_seed("sample", int(seed)))
    opened, in_line = _doors_to_open(terrain, known, light)
    terrain = terrain.changed(opened) if opened else terrain
    guessed = Guesser(rules, terrain, known, light, in_line, random).creatures()

    creatures = sorted((*known.creatures, *guessed), key=lambda creature: creature.id)
    ids = {c.id: FIGHT + len(known.sides) + place for place, c in enumerate(creatures, start=1)}
    met = len(known.creatures) + len(known.memories)
    ours = Knowledge(
        known.side,
        tuple(ids.values())[:met],
        tuple(ids[creature.id] for creature in known.creatures),
        known.memories,
        known.lamps,
        known.heard,
        tuple(sorted((cell, known.board.rows[cell[1]][cell[0]]) for cell in opened)),
        known.roles,
    )
    clock = known.clock
    if clock.phase == "action" and not clock.stage:
        clock = replace(clock, stage="take-turn")
    fight = (clock, _turns(known, guessed, ids), _agenda(known, ids), terrain.board, known.sky)
    entities: list[tuple[Any, ...]] = [(*fight, Glow(), Plot(), *filter(None, [known.outcome]))]
    for side in known.sides:
        entities.append((ours if side == known.side else Knowledge(side), _dice(random)))
    entities += [(*components_of(renumbered(c, ids)), _dice(random)) for c in creatures]
    for lamp in known.lamps:
        source = ids.get(lamp.light.source, NOBODY)
        entities.append((Position(*lamp.at), replace(lamp.light, source=source)))

    with World(rules, entities) as world:
        derive_optics(world)
        _match_light(world, known.side, light)
        take_stock(world)
    return world


def _dice(random: Random) -> Dice:
    return Dice(random.getrandbits(63))


def _doors_to_open(terrain: Terrain, known: Outlook, light: Levels) -> tuple[dict[Cell, str], Mask]:
    """The unseen doors that the side sees past, so must be open; and the cells in its lines."""
    eyes = [(c.at, sight_range(c)) for c in known.creatures if c.serves == known.side]
    shown = (light != UNSEEN) & terrain.clear

    def lines(opened: dict[Cell, str]) -> Mask:
        clear = terrain.changed(opened).clear if opened else terrain.clear
        seen = np.zeros_like(clear)
        for at, reach in eyes:
            if reach > 0:
                seen |= field_of_view(clear, at, reach)
        return seen

    in_line = lines({})
    if not (shown & ~in_line).any():
        return {}, in_line
    tiles = terrain.tileset.by_name
    shut = [(x, y) for y, x in np.argwhere(~terrain.clear & (light == UNSEEN)).tolist()]
    opened = {at: tiles[terrain[at].becomes].symbol for at in shut if terrain[at].becomes}
    for door in list(opened):
        fewer = {at: symbol for at, symbol in opened.items() if at != door}
        if not (shown & ~lines(fewer)).any():
            opened = fewer
    return opened, lines(opened)


def _match_light(world: World, side: str, light: Levels) -> None:
    """Pin the cells where unseen sources make the light other than the known ones would."""
    guess = world.optics.seen_by(world.side_index(side))
    wrong = (guess != light) & world.terrain.clear
    if wrong.any():
        brighter, darker = [], []
        for y, x in np.argwhere(wrong).tolist():
            level = DARKNESS if light[y, x] == UNSEEN else int(light[y, x])
            (brighter if level > guess[y, x] else darker).append((x, y, level))
        world.set(FIGHT, Glow(tuple(brighter), tuple(darker)))
        restage(world)


def _turns(known: Outlook, guessed: list[Creature], ids: dict[int, int]) -> TurnOrder:
    """The known order, with the guessed creatures put in by their initiative."""
    if known.clock.phase == "set-up":
        return TurnOrder()
    standing = {c.id: c.initiative.value or 0 for c in (*known.creatures, *guessed)}
    order = list(known.turns.order)
    for creature in guessed:
        later = (
            place for place, other in enumerate(order) if standing[other] < standing[creature.id]
        )
        order.insert(next(later, len(order)), creature.id)
    done = [order.index(n) for n in known.turns.order if n not in known.turns.waiting]
    to_come = set(known.turns.waiting)
    if known.clock.phase == "action":
        to_come.update(set(order[max(done, default=-1) + 1 :]) - set(known.turns.order))
    return TurnOrder(
        tuple(ids[number] for number in order),
        tuple(ids[number] for number in order if number in to_come),
        ids.get(known.turns.active, NOBODY),
    )


def _agenda(known: Outlook, ids: dict[int, int]) -> Agenda:
    if known.outcome:
        return Agenda()
    rival = next(side for side in known.sides if side != known.side)
    steps: list[AnyStep] = []
    for step in (*known.pending, known.decision or Pause(NOBODY, rival)):
        if isinstance(step, Strike):
            step = replace(step, target=ids[step.target])
        steps.append(replace(step, actor=ids.get(step.actor, NOBODY)))
    return Agenda(tuple(steps))
