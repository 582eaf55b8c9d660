"""The enemies that a side can deduce in a mirror match, where both sides started alike."""

from typing import NamedTuple

from msgspec.structs import replace

from ...components.creature import Creature
from ...components.fight import Mirror
from ...components.knowledge import Observation
from ...components.record import Cell
from ...systems.board.geometry import distance


class Twin(NamedTuple):
    model: Creature
    """The side's own counterpart, with the light that it started with."""
    start: Cell | None


def unmet_twins(known: Observation, cast: list[Creature]) -> list[Twin] | None:
    """The twins of the side's starting roster that are not yet in `cast`; None if not a mirror."""
    mirror = next((one.value for one in known.components if type(one.value) is Mirror), None)
    if mirror is None:
        return None
    # A side numbers its own creatures from 1, so any reinforcements come last.
    own = sorted((c for c in cast if c.side == known.side), key=lambda creature: creature.id)
    rival, twins = 1 - known.sides.index(known.side), []
    for pair in mirror.pairs:
        # A creature that an event has turned into another kind cannot serve as a model.
        if model := next((c for c in own if c.kind == pair.kind), None):
            own.remove(model)
            start = pair.starts[rival] if pair.starts else None
            twins.append(Twin(replace(model, light=pair.light), start))
    for enemy in cast:
        if enemy.side != known.side:
            take_twin(twins, enemy, enemy.at)
    return twins


def take_twin(twins: list[Twin], like: Creature | None, at: Cell | None) -> Twin | None:
    """Remove and return the twin of `like`'s kind that fits best: by items, then nearest `at`."""

    def misfit(twin: Twin) -> tuple[bool, int]:
        other_items = like is not None and twin.model.profile.items != like.profile.items
        return other_items, distance(twin.start, at) if twin.start and at else 0

    kin = [twin for twin in twins if like is None or twin.model.kind == like.kind]
    if best := min(kin, key=misfit, default=None):
        twins.remove(best)
    return best
