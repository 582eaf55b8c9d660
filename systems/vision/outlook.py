"""Gathering what a side knows. Whatever reaches an agent or a screen has come through here."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

from msgspec.structs import replace

from ...components.fight import Clock, Outcome, Sky, TurnOrder
from ...components.knowledge import Knowledge, Outlook
from ...components.record import NOBODY
from ...components.steps import AnyStep, Offer, Pause, Strike, Walk
from ..world import FIGHT, World
from .noticing import numbering, renumbered


def outlook_of(world: World, side: str, deciding: bool) -> Outlook:
    known, steps = world.knowledge(side), world.steps
    ids, last, written = numbering(known.met), world.last_outlook, world.written
    world.written = set()
    if last and last.side == side and world.sides[side] not in written:
        # Most decisions follow one that changed a single creature.
        creatures = list(last.creatures)
        for entity in written:
            if entity in known.seen:
                creatures[known.seen.index(entity)] = renumbered(world.creature(entity), ids)
    else:
        last, creatures = None, list(map(renumbered, map(world.creature, known.seen), repeat(ids)))

    if last and FIGHT not in written:
        clock, turns, sky, outcome = last.clock, last.turns, last.sky, last.outcome
    else:
        clock, sky = world.get(FIGHT, Clock), world.get(FIGHT, Sky)
        turns = _among_the_seen(world.get(FIGHT, TurnOrder), known.seen, ids)
        outcome = None if deciding else world.find(FIGHT, Outcome)
        if not turns.active and clock.phase == "action":
            clock = replace(clock, stage="")

    decision: Any = None
    if deciding:
        decision, steps = replace(steps[-1], actor=ids.get(steps[-1].actor, NOBODY)), steps[:-1]
    if steps:
        steps = _pending(world, steps, known, ids)
    world.last_outlook = outlook = Outlook(
        side,
        last.sides if last else tuple(world.sides),
        clock,
        turns,
        world.terrain_known_to(side).board,
        sky,
        tuple(creatures),
        known.memories,
        known.lamps,
        known.heard,
        known.roles,
        steps,
        decision,
        outcome,
    )
    return outlook


def _among_the_seen(turns: TurnOrder, seen: tuple[int, ...], ids: Mapping[int, int]) -> TurnOrder:
    return TurnOrder(
        tuple([ids[entity] for entity in turns.order if entity in seen]),
        tuple([ids[entity] for entity in turns.waiting if entity in seen]),
        ids[turns.active] if turns.active in seen else NOBODY,
    )


def _pending(
    world: World, steps: Sequence[AnyStep], known: Knowledge, ids: Mapping[int, int]
) -> tuple[AnyStep, ...]:
    return tuple(filter(None, [_as_known(world, step, known, ids) for step in steps]))


def _as_known(
    world: World, step: AnyStep, known: Knowledge, ids: Mapping[int, int]
) -> AnyStep | None:
    """A step without its secrets, or None if the side does not know of it."""
    side, seen = known.side, known.seen
    if isinstance(step, Strike):
        # A creature sees what is coming at it, even from someone unseen.
        felt = step.actor in ids and world.creature(step.target).serves == side
        if step.target not in seen or not (felt or step.actor in seen):
            return None
        boosts = step.boosts if step.actor in seen else ()
        return replace(step, actor=ids[step.actor], target=ids[step.target], dice=(), boosts=boosts)
    if step.actor not in seen or isinstance(step, Pause):
        return None
    if isinstance(step, Walk | Offer) and world.creature(step.actor).serves != side:
        return None
    return replace(step, actor=ids[step.actor])
