"""The world as a plug-in is given it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from operator import index
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from ...components.content.kinds import Kind
from ...components.content.scenario import PlacedCreature
from ...components.content.vocabulary import LEVELS
from ...components.creature import Creature, Light
from ...components.events import Said
from ...components.fight import Dice, Outcome, Plot, Sky
from ...components.knowledge import KnownTo
from ...components.record import COMPONENTS, NOBODY, Cell
from ...systems.mechanics.creatures import commit, enter_map, join_order
from ...systems.mechanics.environment import change_sky
from ...systems.mechanics.lights import place_prop
from ...systems.mechanics.outcome import end_fight
from ...systems.mechanics.rolling import roll_formula
from ...systems.mechanics.tiles import change_tiles
from ...systems.rules import dice
from ...systems.rules.dice import derive_seed
from ...systems.rules.statuses import with_statuses
from ...systems.world.records import DEFAULTS, FIELDS
from ...systems.world.store import FIGHT, World
from ..content.creatures import build_creature
from ..content.faults import Place
from ..content.files import canonical
from ..content.library import Library, shipped_library
from ..encounter import side_named
from ..errors import GloamError, unknown
from ..validation import check_records
from .guards import Spot, check_creature, guarded

T = TypeVar("T")


def with_plugin_world(function: Callable[..., Any], spot: Spot) -> Any:
    return guarded(lambda world, *given: function(PluginWorld(world), *given), spot)


class PluginWorld:
    """The true state of a fight. It refuses any write that would break the rules or a save."""

    __slots__ = ("unguarded",)

    def __init__(self, world: World) -> None:
        self.unguarded = world

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)

    def creature(self, entity: int) -> Creature:
        check_creature(self.unguarded, entity)
        return self.unguarded.creature(entity)

    def find(self, entity: int, kind: type[T]) -> T | None:
        """An entity's component of this type, if it has one."""
        if not isinstance(entity, int):
            check_creature(self.unguarded, entity)
        return self.unguarded.find(entity, self._declared(kind))

    def query(self, *kinds: type) -> list[tuple[Any, ...]]:
        """For each entity that has all these types: its id and those components, in order of id."""
        return self.unguarded.query(*map(self._declared, kinds))

    def set(self, entity: int, component: Any) -> None:
        """Give a component to a creature, a prop or `FIGHT`, in place of any of its type."""
        if isinstance(component, type):
            raise GloamError(f"give a record, such as {component.__name__}(...), and not its class")
        self._write(entity, self._declared(type(component)), self._stored(component))

    def remove(self, entity: int, kind: type) -> None:
        """Take a component away, if it is there."""
        self._write(entity, self._declared(kind), None)

    def place(self, at: Cell, *components: Any) -> int:
        """Make a prop: an entity in a cell, such as a fire. Gives its id."""
        entity = place_prop(self.unguarded, self._cell(at))
        for component in components:
            self.set(entity, component)
        return entity

    def spawn(self, kind: str, side: str, at: Cell) -> int | None:
        """Bring in a creature at or near a cell. Gives its id, or None if there is no room."""
        world, placed = self.unguarded, PlacedCreature(canonical(kind), self._side(side), at)
        define = world.get(FIGHT, Plot).define
        library = _library_with(define or "{}")
        if not define and placed.kind not in library.names(Kind):
            return None  # a sampled world does not know the scenario's own kinds
        creature = build_creature(library, world.rules, placed, Place("spawn"))
        key = derive_seed(self._dice().key, len(world.entities()))
        if entity := enter_map(world, creature, self._cell(at), key):
            join_order(world, [entity])
        return entity

    def set_tile(self, at: Cell, tile: str) -> None:
        """Change a tile, unless that would close on a creature."""
        tiles = self.unguarded.rules.tileset.by_name
        by_symbol = self.unguarded.rules.tileset.by_symbol.get(tile)
        if (name := by_symbol.name if by_symbol else canonical(tile)) not in tiles:
            raise GloamError(unknown("tile", tile, tiles))
        change_tiles(self.unguarded, {self._cell(at): tiles[name].symbol})

    def set_ambient(self, level: str) -> None:
        """Change the light of the sky to a level such as "dim"."""
        if level not in LEVELS:
            raise GloamError(unknown("level", level, LEVELS))
        sky = self.unguarded.get(FIGHT, Sky)
        change_sky(self.unguarded, replace(sky, now=replace(sky.now, ambient=LEVELS.index(level))))

    def roll(self, expression: str) -> int:
        """Roll a formula such as "2d6 + 1" with the fight's dice, so forks and replays agree."""
        if not isinstance(expression, str):
            raise GloamError(f'give dice in quotes, such as "1d6", and not {expression!r:.20}')
        dice.parse(expression)
        self.unguarded.set(FIGHT, self._dice())
        return roll_formula(self.unguarded, FIGHT, expression)[0]

    def say(self, text: str, about: int = NOBODY) -> None:
        """Write a line in every side's log or, if `about` a creature, of the sides that see it."""
        if about:
            check_creature(self.unguarded, about)
        self.unguarded.emit(self._as_saved(Said(about, text)))

    def end(self, winner: str | None = None, reason: str = "the fight is called off") -> None:
        """End the fight once the present step is done. With no winner it is a draw."""
        end_fight(self.unguarded, self._as_saved(Outcome(winner and self._side(winner), reason)))

    def _write(self, entity: int, kind: type, component: Any) -> None:
        world = self.unguarded
        is_prop = type(entity) is int and entity in chain(*world.props.values())
        if entity != FIGHT and not is_prop:
            check_creature(world, entity)
        entity = int(entity)
        if kind in FIELDS and world.is_creature(entity):
            commit(world, self._changed(world.creature(entity), FIELDS[kind], component))
        elif kind not in COMPONENTS or (is_prop and kind in (Light, KnownTo)):
            world.write(entity, {kind: component})
        else:
            raise GloamError(f"a plug-in cannot change the {kind.__name__} of this entity")

    def _declared(self, kind: type[T]) -> type[T]:
        if not isinstance(kind, type):
            raise GloamError(f"expected a component's class, got {kind!r:.40}")
        if kind not in self.unguarded.hooks.components:
            raise GloamError(f"{kind.__name__} is not marked with @plugin.component")
        return kind

    def _changed(self, before: Creature, field: str, component: Any) -> Creature:
        world = self.unguarded
        if component is None and field not in DEFAULTS:
            raise GloamError(f"a creature cannot do without its `{field}`")
        after = replace(before, **{field: DEFAULTS[field] if component is None else component})
        health, occupant = after.health, world.occupants.get(self._cell(after.at), after.id)
        if after.on_map and (occupant != after.id or world.terrain[after.at].opaque):
            raise GloamError(f"{tuple(after.at)} is not free")
        lawful = 0 <= health.current <= health.maximum and health.starting > 0
        if not lawful or (after.on_map and after.conscious != (health.current > 0)):
            raise GloamError("health is 0 to its maximum, and is 0 just for the unconscious")
        if {self._side(after.side), self._side(after.serves)} != {after.side, after.serves}:
            raise GloamError("spell a side as `world.sides` does")
        if after.master and after.master.id:
            check_creature(world, after.master.id)
        return with_statuses(world.rules, after, after.statuses.active * after.conscious)

    def _stored(self, component: Any) -> Any:
        stored = self._as_saved(component)
        try:
            hash(stored)
        except TypeError:  # forks share components, so a mutable one would leak between them
            name = type(component).__name__
            raise GloamError(f"{name} holds a list, set or dict; use a tuple") from None
        check_records(self.unguarded.rules, stored)
        if hasattr(type(stored), "badge"):
            str(stored.badge)  # so that a faulty `badge` fails now, and not only in a replay
        if isinstance(stored, KnownTo):
            return KnownTo(tuple(map(self._side, stored.sides)))
        return None if stored == Light() else stored

    @staticmethod
    def _as_saved(record: Any) -> Any:
        return json.decode(json.encode(record), type=type(record))

    def _dice(self) -> Dice:
        world = self.unguarded
        return world.find(FIGHT, Dice) or Dice(derive_seed(world.get(FIGHT + 1, Dice).key, "fight"))

    def _side(self, name: str) -> str:
        return side_named(name, self.unguarded.sides)

    def _cell(self, at: Cell) -> Cell:
        x, y = map(index, at)
        if (x, y) not in self.unguarded.terrain:
            raise GloamError(f"({x}, {y}) is off the map")
        return x, y


@lru_cache(maxsize=8)
def _library_with(define: str) -> Library:
    return shipped_library().extended(json.decode(define), Place("define"))
