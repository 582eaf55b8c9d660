"""Gathering what a side knows. Whatever reaches an agent or a screen has come through here."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...components.fight import Clock, Outcome, Sky, TurnOrder
from ...components.knowledge import Outlook
from ...components.record import NOBODY
from ...components.steps import AnyStep, Decision, Offer, Pause, Strike, Walk
from ..world import FIGHT, World
from .noticing import numbering, renumbered


def outlook_of(world: World, side: str, deciding: bool) -> Outlook:
    known = world.knowledge(side)
    ids = numbering(known.met)
    seen = {entity: ids[entity] for entity in known.seen}
    clock, turns, steps = world.get(FIGHT, Clock), world.get(FIGHT, TurnOrder), world.steps
    active = seen.get(turns.active, NOBODY)
    if not active and clock.phase == "action":
        clock = replace(clock, stage="")
    decision = None
    if deciding and isinstance(top := steps[-1], Decision):
        decision, steps = replace(top, actor=seen.get(top.actor, NOBODY)), steps[:-1]
    pending = [_as_known(world, step, side, seen, ids) for step in steps]
    return Outlook(
        side,
        tuple(world.sides),
        clock,
        TurnOrder(
            tuple([seen[entity] for entity in turns.order if entity in seen]),
            tuple([seen[entity] for entity in turns.waiting if entity in seen]),
            active,
        ),
        world.believed.get(side, world.terrain).board,
        world.get(FIGHT, Sky),
        tuple([renumbered(world.creature(entity), ids) for entity in seen]),
        known.memories,
        known.lamps,
        known.heard,
        tuple(filter(None, pending)),
        decision,
        world.find(FIGHT, Outcome),
    )


def _as_known(
    world: World, step: AnyStep, side: str, seen: Mapping[int, int], ids: Mapping[int, int]
) -> AnyStep | None:
    """A step without its secrets, or None if the side does not know of it."""
    if isinstance(step, Strike):
        # A creature sees what is coming at it, even from someone unseen.
        felt = step.actor in ids and world.creature(step.target).serves == side
        if step.target not in seen or not (felt or step.actor in seen):
            return None
        boosts = step.boosts if step.actor in seen else ()
        return replace(
            step, actor=ids[step.actor], target=seen[step.target], dice=(), boosts=boosts
        )
    if step.actor not in seen or isinstance(step, Pause):
        return None
    if isinstance(step, Walk | Offer) and world.creature(step.actor).serves != side:
        return None
    return replace(step, actor=seen[step.actor])
