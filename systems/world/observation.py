"""Gathering what a side knows. Whatever reaches an agent or a screen has come through here."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from operator import attrgetter, itemgetter
from typing import Any

from msgspec.structs import replace

from ...components.creature import Creature, Position
from ...components.fight import Clock, Outcome, Sky, TurnOrder
from ...components.knowledge import Attached, KnownTo, Observation
from ...components.record import NOBODY, Cell, Visibility, stored_name
from ...components.steps import AnyStep, Offer, Pause, Strike, Walk
from .records import renumbered, with_ids
from .shown_order import ShownOrder
from .store import FIGHT, World

_number = attrgetter("id")


class Shown:
    """The cached parts of a side's last observation. Only entities written since are redone."""

    __slots__ = (
        *("attached", "concentrating", "creatures", "ids", "numbers", "seen", "setting"),
        *("stale", "_linked", "_order"),
    )
    setting: tuple[Clock, TurnOrder, Sky, Outcome | None]

    def __init__(self) -> None:
        self.ids: Mapping[int, int] = {}
        self.seen: tuple[int, ...] | None = None
        self.numbers: dict[int, int] = {}
        """The side's own id for each creature in `seen`."""
        self.creatures: list[Creature] = []
        """The creatures in `seen`, renumbered with the side's own ids and sorted by id."""
        self.concentrating: set[int] = set()
        self._linked: set[int] = set()
        """The creatures whose records may name another, which the side may not have met yet."""
        self._order: ShownOrder | None = None
        self.stale: set[int] = set()
        self.attached: tuple[Attached, ...] | None = None
        """The visible extra components, cached until one of them is written.

        It is () if any belongs to an entity other than the fight, since those depend on sight.
        """

    def catch_up(self, world: World, side: str) -> None:
        seen, ids, stale = world.known[side].seen, world.ids[side], self.stale
        creatures, numbers = self.creatures, self.numbers
        if ids is not self.ids:
            self.ids, self.attached = ids, None
            stale |= self._linked
            self._linked.clear()
        if seen is not self.seen:
            self.seen = seen
            stale.add(FIGHT)
            for entity in numbers.keys() ^ seen:
                place = bisect_left(creatures, ids[entity], key=_number)
                if numbers.pop(entity, None):
                    self.concentrating.discard(creatures.pop(place).id)
                else:
                    creatures.insert(place, self._record(world, entity))
                    numbers[entity] = ids[entity]
                    stale.discard(entity)
                if self._order:
                    self._order.follow(entity, numbers.get(entity))
        for entity in stale:
            if number := numbers.get(entity):
                creatures[bisect_left(creatures, number, key=_number)] = self._record(world, entity)
        if FIGHT in stale:
            self._follow_the_fight(world)
        stale.clear()

    def _follow_the_fight(self, world: World) -> None:
        """Update `setting`, with the turn order cut down to the creatures in sight."""
        clock, true = world.get(FIGHT, Clock), world.get(FIGHT, TurnOrder)
        if not self._order or self._order.order is not true.order:
            self._order = ShownOrder(true.order, self.numbers)
        turns = self._order.of(true, self.numbers)
        if not turns.active and clock.phase == "action":
            clock = replace(clock, stage="")
        self.setting = clock, turns, world.get(FIGHT, Sky), world.find(FIGHT, Outcome)

    def _record(self, world: World, entity: int) -> Creature:
        true, number = world.creature(entity), self.ids[entity]
        if true.master or true.senses.pointed_out:
            self._linked.add(entity)
        for status in true.statuses.active:
            if status.source and status.source not in self.ids:
                self._linked.add(entity)
        if true.concentration:
            self.concentrating.add(number)
        elif self.concentrating:
            self.concentrating.discard(number)
        return renumbered(true, self.ids)


class Finder:
    """Finds creatures in a side's last observation through the world's indexes, without a scan."""

    def __init__(self, world: World, side: str) -> None:
        self._optics, self._shown = world.optics, world.shown[side]

    def near(self, cell: Cell, distance: int) -> list[Creature]:
        found = map(self._shown.numbers.get, self._optics.creatures_near(cell, distance))
        return self._with_ids(filter(None, found))

    def concentrating(self) -> list[Creature]:
        return self._with_ids(self._shown.concentrating)

    def _with_ids(self, numbers: Iterable[int]) -> list[Creature]:
        creatures = self._shown.creatures
        return [creatures[bisect_left(creatures, n, key=_number)] for n in sorted(numbers)]


def observation_of(world: World, side: str, deciding: bool) -> Observation:
    known, steps = world.known[side], world.steps
    world.tell_readers()
    if (shown := world.shown.get(side)) is None:
        shown = world.shown[side] = Shown()
        world.readers.append(shown.stale)
    shown.catch_up(world, side)
    ids, (clock, turns, sky, outcome) = shown.ids, shown.setting

    decision: Any = None
    if deciding:
        decision, steps = replace(steps[-1], actor=ids.get(steps[-1].actor, NOBODY)), steps[:-1]
    return Observation(
        side,
        world.side_names,
        clock,
        turns,
        world.terrain_known_to(side).board,
        sky,
        tuple(shown.creatures),
        known.memories,
        known.lamps,
        known.heard,
        known.roles,
        steps and _pending(world, steps, side, shown),
        decision,
        outcome,
        (shown.attached or _attached(world, side, shown)) if world.has_shown else (),
        world.witnessed[side],
    )


def _attached(world: World, side: str, shown: Shown) -> tuple[Attached, ...]:
    found = attached_for(world, side, shown.ids)
    if shown.attached is None:
        owners = (entity for kind in world.hooks.shown for entity, _ in world.query(kind))
        shown.attached = found if all(owner == FIGHT for owner in owners) else ()
    return found


def attached_for(world: World, side: str, ids: Mapping[int, int]) -> tuple[Attached, ...]:
    found = []
    for kind, seen_by in world.hooks.shown.items():
        own = []
        for entity, component in world.query(kind):
            if may_see(world, side, entity, seen_by):
                at = not world.is_creature(entity) and world.find(entity, Position)
                # Sorted by the side's own id or by cell, as the order of entities is a secret.
                owner = (at.x, at.y) if at else ids.get(entity)
                place = (1, *at) if at else (0, owner or 0)
                if owner or entity == FIGHT:
                    own.append(
                        (place, Attached(owner, stored_name(kind), with_ids(component, ids)))
                    )
        found += [attached for _, attached in sorted(own, key=itemgetter(0))]
    return tuple(found)


def may_see(world: World, side: str, entity: int, seen_by: Visibility) -> bool:
    if seen_by == "sighted":
        return entity == FIGHT or world.sees(side, entity)
    if seen_by == "own-side" and world.is_creature(entity):
        return world.creature(entity).serves == side and world.sees(side, entity)
    known = seen_by == "own-side" and world.find(entity, KnownTo)
    return side in known.sides if known else seen_by == "everyone"


def _pending(
    world: World, steps: Sequence[AnyStep], side: str, shown: Shown
) -> tuple[AnyStep, ...]:
    known = [_as_known(world, step, side, shown.numbers, shown.ids) for step in steps]
    return tuple(filter(None, known))


def _as_known(
    world: World, step: AnyStep, side: str, seen: Container[int], ids: Mapping[int, int]
) -> AnyStep | None:
    """A step without its secrets, or None if the side does not know of it."""
    if isinstance(step, Strike):
        # A creature sees what is coming at it, even from someone unseen.
        felt = step.actor in ids and world.creature(step.target).serves == side
        if step.target not in seen or not (felt or step.actor in seen):
            return None
        if step.actor not in seen:
            step = replace(step, boosts=(), spent=())
        spent = tuple([replace(status, source=NOBODY) for status in step.spent])
        return replace(step, actor=ids[step.actor], target=ids[step.target], dice=(), spent=spent)
    if step.actor not in seen or isinstance(step, Pause):
        return None
    if isinstance(step, Walk | Offer) and world.creature(step.actor).serves != side:
        return None
    return replace(step, actor=ids[step.actor])
