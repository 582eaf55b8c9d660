"""The store of components, and the one module that touches esper's globals.

esper keeps its worlds as module state behind `switch_world`. A `World` owns one of them, and is
used as a context manager: inside `with world:` that one is current, and other threads wait.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any, Protocol, cast

import esper
from msgspec import Struct
from msgspec.structs import replace

from ...components.content.vocabulary import MODES
from ...components.creature import Creature, Identity, Position
from ...components.events import AnyEvent, Event, Moved, Rolled
from ...components.fight import Agenda, Clock, Dice
from ...components.knowledge import Knowledge, Witnessed
from ...components.record import NOBODY, Cell, Declarations
from ...components.steps import AnyStep
from ..board.terrain import Terrain
from ..rules.rulebook import Rules
from ..vision.optics import Optics
from .records import FIELDS, as_witnessed, gather, without_cause

Entities = Sequence[Sequence[Any]]
"""The components of each entity, in the order of their ids. Entities are never deleted."""

FIGHT = 1
"""The entity that holds the components of the fight as a whole. The sides come right after it."""
MAX_WITNESSED = 1000
"""The most events kept for a side. A defeated side never decides again, so never clears them."""

Observer = Callable[["World", int, Any], None]
"""An observer gets the world, the entity, and the component from before the write or None."""
Listener = Callable[["World", Any], None]

_lock = threading.RLock()
_names = count()
_abandoned: list[str] = []
_rank = itemgetter(0)


class Hooks(Struct, frozen=True):
    """What the mechanics in force have declared, indexed by type."""

    components: Declarations
    shown: Declarations
    """The component types that a side may see, and that have no observation field of their own."""
    observers: dict[type, list[tuple[int, Observer]]]
    """Each observer with its rank, which orders the observers when several types are written."""
    listeners: dict[type, list[Listener]]
    handlers: dict[type, Callable[..., None]]
    worths: list[Callable[[Any, Creature], float]]
    stages: dict[tuple[str, str], list[tuple[str, Processor]]]
    """The stages still to run, by phase and by the last stage run ("" at the phase's start)."""


class EventSink(Protocol):
    def record(self, world: World, event: AnyEvent, sides: Sequence[str]) -> None:
        """Note what has just happened, and the sides that witnessed it."""


class Processor(esper.Processor):
    """A stage of a phase. It may leave steps on the agenda, to be done before the next stage."""

    def process(self, world: World) -> None:
        raise NotImplementedError


class World:
    """An esper world. Every write goes through `set`, `remove` or `write`, which tell observers."""

    __slots__ = (
        *("rules", "hooks", "sides", "side_names", "steps", "witnessed", "announced", "written"),
        *("sink", "creature", "is_creature", "shown", "readers", "noticing"),
        *("_records", "_name", "_outer", "_dormant", "_observers"),
        *("terrain", "believed", "optics", "occupants", "props", "emptied", "known", "ids"),
        *("light_averse", "auras", "sustained", "longest_reaction", "longest_watch"),
        *("active", "contested", "has_shown", "scripted", "is_over"),
    )

    # The observers in `caches` keep these attributes up to date.
    terrain: Terrain
    believed: dict[str, Terrain]
    """The map as it is known to each side that has missed a change."""
    optics: Optics
    occupants: dict[Cell, int]
    props: dict[Cell, tuple[int, ...]]
    """The props in each cell: lamps, traps, and a plug-in's own entities."""
    emptied: frozenset[int]
    """The props that have lost a component, and so may have nothing left but their position."""
    sustained: dict[int, frozenset[int]]
    """For a creature, the lamps and the creatures that its concentration may be keeping up."""
    light_averse: tuple[int, ...]
    auras: tuple[int, ...]
    """The creatures that have an aura, or a status from an aura."""
    scripted: bool
    """Whether a scenario event is waiting for a creature to trigger it."""
    is_over: bool
    has_shown: bool
    """Whether any entity has one of the components in `hooks.shown`."""
    known: dict[str, Knowledge]
    ids: dict[str, Mapping[int, int]]
    """For each side, the map from the world's ids to the side's own."""
    active: int
    """Whose turn it is."""
    longest_reaction: int
    """No creature can react to movement from farther than this."""
    longest_watch: int
    """No creature can react to an enemy's appearance from farther than this."""
    contested: bool | None
    """Whether more than one side still stands, or None if that must be recomputed."""

    def __init__(self, rules: Rules, hooks: Hooks, entities: Entities) -> None:
        self.rules, self.hooks = rules, hooks
        self.sides: dict[str, int] = {}
        """The entity of each side, in the scenario's order."""
        # These two change so often that they are written back only for a snapshot.
        self.steps: tuple[AnyStep, ...] = ()
        self.witnessed: dict[str, tuple[AnyEvent, ...]] = {}
        records = {}
        for entity, components in enumerate(entities, start=1):
            held = {type(component): component for component in components}
            if Identity in held:
                records[entity] = gather(entity, components)
            elif known := held.get(Knowledge):
                self.sides[known.side] = entity
                self.witnessed[known.side] = held[Witnessed].events if Witnessed in held else ()
            elif Agenda in held:
                self.steps = held[Agenda].steps
        self.side_names = tuple(self.sides)
        self._start(entities, records)

    def _start(self, entities: Entities, records: dict[int, Creature]) -> None:
        self._records, self._observers = records, self.hooks.observers
        self.creature: Callable[[int], Creature] = records.__getitem__
        self.is_creature: Callable[[object], bool] = records.__contains__
        self.announced: list[Event] = []
        """The events whose listeners have yet to run. It is empty at every decision."""
        self.written: set[int] = set()
        """The entities that have been written to, until `tell_readers` passes them on."""
        self.readers: list[set[int]] = []
        """For each lazily updated cache, the entities written since its last update."""
        self.shown: dict[str, Any] = {}
        """For each side, the cached parts of its last observation (an `observation.Shown`)."""
        self.sink: EventSink | None = None
        self.noticing = False
        self._name = f"gloam-{next(_names)}"
        self._outer: list[str] = []
        # The esper world is filled when it is first entered, so a fork that is only kept is cheap.
        self._dormant: Entities | None = entities

    def fork(self, dice: Mapping[int, Dice] | None = None) -> World:
        """Copy the world. If it has no dice yet, `dice` gives the copy some, by entity."""
        twin = World.__new__(World)
        with _lock:
            twin.rules, twin.hooks, twin.sides = self.rules, self.hooks, self.sides
            entities = self.snapshot()
            if dice:
                entities = list(entities)
                for entity, own in dice.items():
                    entities[entity - 1] = (*entities[entity - 1], own)
            twin._start(entities, self._records.copy())
            twin.occupants, twin.optics = self.occupants.copy(), self.optics.copy()
            twin.witnessed, twin.known = self.witnessed.copy(), self.known.copy()
            # The rest is replaced when it changes, and so can be shared.
            twin.terrain, twin.believed, twin.props = self.terrain, self.believed, self.props
            twin.steps, twin.active, twin.contested = self.steps, self.active, self.contested
            twin.side_names, twin.ids, twin.has_shown = self.side_names, self.ids, self.has_shown
            twin.scripted, twin.is_over, twin.emptied = self.scripted, self.is_over, self.emptied
            twin.light_averse, twin.longest_reaction = self.light_averse, self.longest_reaction
            twin.auras, twin.sustained = self.auras, self.sustained
            twin.longest_watch = self.longest_watch
        return twin

    def snapshot(self) -> Entities:
        if (dormant := self._dormant) is not None:
            return dormant
        with self:
            esper.add_component(FIGHT, Agenda(self.steps))
            for side, entity in self.sides.items():
                esper.add_component(entity, Witnessed(self.witnessed[side]))
            return list(map(esper.components_for_entity, self.entities()))

    def __enter__(self) -> World:
        _lock.acquire()
        # The current esper world is restored on exit, since the host program may use esper too.
        self._outer.append(esper.current_world)
        esper.switch_world(self._name)
        if self._dormant is not None:
            while _abandoned:
                esper.delete_world(_abandoned.pop())
            for components in self._dormant:
                esper.create_entity(*components)
            self._dormant = None
        return self

    def __exit__(self, *_: object) -> None:
        esper.switch_world(self._outer.pop())
        _lock.release()

    def __del__(self, abandoned: list[str] = _abandoned) -> None:
        # This can run at any moment in any thread, so the deletion is left to the lock's holder.
        if self._dormant is None:
            abandoned.append(self._name)

    # Writing.

    def set(self, entity: int, component: Any) -> None:
        """Give an entity a component, in place of any of its type."""
        kind = type(component)
        if kind in self._observers:
            old = esper.try_component(entity, kind)
            self._add(entity, kind, component)
            for _, observer in self._observers[kind]:
                observer(self, entity, old)
        else:
            self._add(entity, kind, component)

    def remove(self, entity: int, kind: type) -> None:
        if esper.has_component(entity, kind):
            self.write(entity, {kind: None})

    def write(
        self,
        entity: int,
        changes: Mapping[type, Any],
        events: Iterable[AnyEvent] = (),
        by: int = NOBODY,
    ) -> None:
        """Set several components at once, and remove those that are given as None.

        The `events` that explain the change are witnessed by those who saw the entity before it.
        """
        due = []
        for kind, component in changes.items():
            old = esper.try_component(entity, kind)
            if component is not old:
                (self._drop if component is None else self._add)(entity, kind, component)
                for rank, observer in self._observers.get(kind, ()):
                    due.append((rank, observer, old))
        for event in events:
            self.emit(event, by=by)
        due.sort(key=_rank)
        for _, observer, old in due:
            observer(self, entity, old)

    def create(self, *components: Any) -> int:
        entity = esper.create_entity()
        if Identity in map(type, components):
            self._records[entity] = gather(entity, components)
        self.write(entity, {type(component): component for component in components})
        return entity

    def _add(self, entity: int, kind: type, component: Any) -> None:
        esper.add_component(entity, component)
        self.written.add(entity)
        if kind in FIELDS and entity in (records := self._records):
            records[entity] = replace(records[entity], **{FIELDS[kind]: component})

    def _drop(self, entity: int, kind: type, _: None) -> None:
        esper.remove_component(entity, kind)
        self.written.add(entity)
        if entity in self._records:
            self._records[entity] = gather(entity, esper.components_for_entity(entity))
        elif esper.has_component(entity, Position):
            self.emptied |= {entity}

    def tell_readers(self) -> None:
        for missed in self.readers:
            missed |= self.written
        self.written.clear()

    def schedule(self, *steps: AnyStep) -> None:
        """Put steps on the agenda, to be done next and in the order given."""
        self.steps += steps[::-1]

    def emit(self, event: AnyEvent, sides: Sequence[str] | None = None, by: int = NOBODY) -> None:
        """Emit an event to `sides`, or by default to the sides that see every creature it names.

        If a creature `by` caused it, a side learns the cause only if the side sees that creature or
        directs the one affected.
        """
        kind = type(event)
        if sides is None:
            seeing = self.optics.watchers[event.creature] if event.creature else -1
            for entity in (event.target, *event.others) if type(event) is Rolled else ():
                seeing &= self.optics.watchers[entity] if entity else -1
            sides = _sides_in(self.side_names, seeing)
        if self.sink:
            self.sink.record(self, event, sides)
        if type(event) is not Moved or event.how not in MODES:  # a view shows where walks ended
            for side in sides:
                earlier = self.witnessed[side][1 - MAX_WITNESSED :]
                knows = (
                    not by or self.sees(side, by) or self.creature(event.creature).serves == side
                )
                told = event if knows else without_cause(event)
                told = as_witnessed(told, self.known[side], self.ids[side])
                self.witnessed[side] = (*earlier, told)
        if kind in self.hooks.listeners:
            self.announced.append(event)

    def announce(self, event: Event) -> None:
        """Queue an event for listeners only. They run once the current step or processor ends."""
        if type(event) in self.hooks.listeners:
            self.announced.append(event)

    # Reading.

    get = staticmethod(esper.component_for_entity)
    find = staticmethod(esper.try_component)
    components_of = staticmethod(esper.components_for_entity)

    @staticmethod
    def query(*kinds: type) -> list[tuple[Any, ...]]:
        """`(id, *components)` for each entity that has all these types, sorted by id."""
        if len(kinds) == 1:
            return sorted(esper.get_component(kinds[0]), key=_rank)
        found = cast(Any, esper.get_components)(*kinds)
        return [(entity, *components) for entity, components in sorted(found, key=_rank)]

    def creatures(self) -> Iterator[Creature]:
        """Every creature, on the map or not. Each is read only when the loop comes to it."""
        return map(self.creature, tuple(self._records))

    def creatures_with(self, kind: type) -> Iterator[Creature]:
        return (self.creature(entity) for entity, _ in self.query(kind) if self.is_creature(entity))

    def conscious(self) -> Iterator[Creature]:
        return (creature for creature in self.creatures() if creature.health.state == "conscious")

    @staticmethod
    def entities() -> list[int]:
        return sorted(esper.get_entities())

    def near(self, cell: Cell, distance: int) -> list[Creature]:
        """The creatures in the square about a cell, conscious or not, in the order of their ids."""
        return list(map(self.creature, self.optics.creatures_near(cell, distance)))

    def foes_near(self, creature: Creature, cell: Cell, distance: int) -> list[Creature]:
        """The conscious creatures near a cell that serve a different side from `creature`."""
        side = creature.allegiance.serves
        return [
            other
            for other in self.near(cell, distance)
            if other.allegiance.serves != side and other.health.state == "conscious"
        ]

    def occupant(self, cell: Cell) -> Creature | None:
        entity = self.occupants.get(cell)
        return None if entity is None else self.creature(entity)

    def terrain_known_to(self, side: str) -> Terrain:
        return self.believed.get(side, self.terrain)

    def side_index(self, side: str) -> int:
        return self.sides[side] - FIGHT - 1

    def sees(self, side: str, entity: int) -> bool:
        return self.optics.watchers[entity] >> self.side_index(side) & 1 == 1

    @property
    def round(self) -> int:
        return esper.component_for_entity(FIGHT, Clock).round


@lru_cache(maxsize=1024)
def _sides_in(sides: tuple[str, ...], bits: int) -> tuple[str, ...]:
    return tuple(side for place, side in enumerate(sides) if bits >> place & 1)
