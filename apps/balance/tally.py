"""Counting, from a fight's events, what each creature did and what was done to it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from ...components.creature import Creature
from ...components.events import (
    AnyEvent,
    Appeared,
    Damaged,
    Healed,
    StateChanged,
    StatusChanged,
    Used,
)
from ...components.record import NOBODY
from ...components.steps import Finish
from ...engine.rules import World, passives_of, reached_by_passive


class Deeds(Struct):
    dealt: int = 0
    """Health taken from creatures of other sides."""
    taken: int = 0
    healed: int = 0
    """Health given back, to anyone."""
    knock_outs: int = 0
    """Creatures of other sides that it brought to 0 health."""
    fell: int = 0
    """1 if it was ever brought to 0 health itself."""


class Tally:
    """An event sink for one fight. What a status does is credited to whoever inflicted it."""

    def __init__(self, scripted: Collection[str] = ()) -> None:
        """`scripted` names the sources that are scenario events, for which nobody is credited."""
        self._scripted = scripted
        self.health: dict[int, int] = {}
        """Each creature's health when it first appeared."""
        self.arrived: set[int] = set()
        """The creatures that appeared after the fight began."""
        self.deeds: defaultdict[int, Deeds] = defaultdict(Deeds)
        self._inflicters: dict[tuple[int, str], int] = {}
        self._last_struck_by: dict[int, int] = {}
        self._passives: dict[str, int] = {}
        """For each passive, the creature that last set it off."""

    def record(self, world: World, event: AnyEvent, sides: Sequence[str]) -> None:
        subject = event.creature
        if not self.health:
            self.health = {creature.id: creature.health.starting for creature in world.creatures()}
        match event:
            case Appeared():
                self.health[subject] = world.creature(subject).health.starting
                if world.round:
                    self.arrived.add(subject)
            case Used() if "passive" in event.tags:
                self._passives[event.ability] = subject
            case StatusChanged(change="gained"):
                bearer = world.creature(subject)
                by = next((s.ability for s in bearer.statuses.active if s.kind == event.status), "")
                inflicter = self._owner(world, by, bearer) or _actor(world)
                self._inflicters[subject, event.label or event.status] = inflicter
            case Healed():
                self.deeds[self._cause(world, event)].healed += event.gained
            case Damaged():
                cause = self._cause(world, event)
                hostile = cause and world.creature(cause).side != world.creature(subject).side
                self._last_struck_by[subject] = striker = cause if hostile else NOBODY
                self.deeds[striker].dealt += event.lost
                self.deeds[subject].taken += event.lost
            case StateChanged(state="unconscious"):
                self.deeds[self._last_struck_by.get(subject, NOBODY)].knock_outs += 1
                self.deeds[subject].fell = 1

    def _cause(self, world: World, event: Damaged | Healed) -> int:
        if isinstance(event, Damaged) and event.by:  # a passive's damage has no step to look up
            return event.by
        subject = world.creature(event.creature)
        under_way = _under_way(world)
        if under_way and under_way.ability.name == event.source:
            return under_way.actor
        if owner := self._owner(world, event.source, subject):
            return owner
        if event.source in world.rules.repertoire(subject.profile).by_name:
            return subject.id  # an ability affects its user after its last step has left the agenda
        if event.source in self._scripted:
            return NOBODY
        return _actor(world) or self._inflicters.get((subject.id, event.source), NOBODY)

    def _owner(self, world: World, passive: str, subject: Creature) -> int:
        """The creature whose passive this is, since a passive can work in anyone's turn.

        An aura has no `Used` event, so its owner is found by which aura reaches the subject.
        """
        rules, terrain = world.rules, world.terrain
        for owner in map(world.creature, world.auras):
            for aura in (one for one in passives_of(rules, owner, "aura") if one.name == passive):
                if subject in (reached_by_passive(rules, terrain, [subject], owner, aura) or ()):
                    return owner.id
        return self._passives.get(passive, NOBODY)


def _under_way(world: World) -> Finish | None:
    """The last step of the ability being resolved. It lies above any that it interrupted."""
    return next((step for step in reversed(world.steps) if isinstance(step, Finish)), None)


def _actor(world: World) -> int:
    return under_way.actor if (under_way := _under_way(world)) else NOBODY
