"""A scenario file: a map, its light, and who stands where."""

from typing import Annotated, Any

from msgspec import Meta

from ..record import Cell, Count, Definition
from .backdrop import Backdrop
from .effects import AnyTargetEffect
from .objectives import AnyObjective, PlacedPrize, Round, Zone
from .vocabulary import Level

FORMAT = 1
MAX_MAP_SIDE = 1024
MAX_CREATURES = 2000
MAX_SIDES = 16

Entries = dict[str, dict[str, Any]]


class PlacedLight(Definition, frozen=True):
    kind: str
    at: Cell
    lit: bool = True
    toward: Cell | None = None


class PlacedTrap(Definition, frozen=True):
    kind: str
    at: Cell
    side: str = ""
    """The side that knows of the trap, and does not spring it."""


class PlacedCreature(Definition, frozen=True):
    kind: str
    side: str
    at: Cell
    name: str = ""
    player: bool = False
    light: str = ""
    lit: bool = True
    health: Annotated[int, Meta(ge=1)] | None = None
    """The starting health, if that is less than full (DMG-9)."""
    classes: dict[str, Annotated[int, Meta(ge=1)]] = {}
    items: tuple[str, ...] = ()
    unattuned: tuple[str, ...] = ()
    statuses: dict[str, Count] = {}
    """Each status that it starts with, and for how many turns."""
    agent: str = ""
    """Its temperament, for when the user names no agent for its side."""
    master: str = ""
    """The name of the creature whose companion it is."""
    luck: Count | None = None
    """The starting luck points, if those are fewer than the creature's pool (LCK-1)."""
    stowed: tuple[str, ...] = ()
    energy: Count | None = None
    """The starting energy, if that is less than full."""
    skills: dict[str, Count] = {}
    unequipped: bool = False
    """The creature has only the `items` given here, and not those of its kind."""
    patrol: Annotated[tuple[Cell, ...], Meta(max_length=100)] = ()
    """The cells that a sentry walks to, one after another and round again."""


class Lever(Definition, frozen=True):
    at: Cell
    operates: tuple[Cell, ...]


class Change(Definition, frozen=True):
    round: Round
    ambient: Level | None = None
    sun: bool | None = None
    weather: str | None = None


class RandomEncounter(Definition, frozen=True):
    table: str
    party: str
    """The side that rolls."""
    side: str
    """The side that the newcomers join."""
    at: Cell


class When(Definition, frozen=True):
    """When an event happens. Give one of: round, enters, falls, below, seen, taken or after."""

    round: Round | None = None
    enters: str = ""
    falls: str = ""
    below: Annotated[int, Meta(ge=1, le=100)] | None = None
    """A percentage of the health of `who`."""
    seen: str = ""
    taken: str = ""
    after: str = ""
    who: str = ""
    side: str = ""
    rounds: Count = 0
    """How many rounds to wait after the event that `after` names."""


class TileChange(Definition, frozen=True):
    tile: str
    at: Cell | None = None
    zone: str = ""


class ScenarioEvent(Definition, frozen=True):
    when: When
    name: str = ""
    say: str = ""
    aloud: bool = False
    """Every side hears `say`, and not just the sides that see whoever set the event off."""
    spawn: tuple[PlacedCreature, ...] = ()
    tiles: tuple[TileChange, ...] = ()
    lights: tuple[PlacedLight, ...] = ()
    ambient: Level | None = None
    sun: bool | None = None
    weather: str | None = None
    effects: tuple[AnyTargetEffect, ...] = ()
    become: str = ""
    who: str = ""
    zone: str = ""
    """`effects` and `become` act on every creature in this zone, or on the one that `who` names, or
    else on the one that set the event off."""


class Scenario(Definition, frozen=True):
    map: str
    creatures: Annotated[tuple[PlacedCreature, ...], Meta(max_length=MAX_CREATURES)] = ()
    format: int = FORMAT
    name: str = ""
    text: str = ""
    ambient: Level = "normal"
    sun: bool = False
    weather: str = ""
    changes: tuple[Change, ...] = ()
    lights: Annotated[tuple[PlacedLight, ...], Meta(max_length=MAX_CREATURES)] = ()
    levers: tuple[Lever, ...] = ()
    ambushed: tuple[str, ...] = ()
    round_limit: Round = 50
    encounter: RandomEncounter | None = None
    loot: str = ""
    mirror: bool = False
    """States that both sides start alike, as suits tournaments. If they do, the sides are told."""
    define: dict[str, Entries] = {}
    """The scenario's own content, by section: `[define.abilities.my-spell]`."""
    backdrop: Backdrop | None = None
    """An imported map's own tiles. No file has this key."""
    traps: Annotated[tuple[PlacedTrap, ...], Meta(max_length=MAX_CREATURES)] = ()
    zones: dict[str, Zone] = {}
    prizes: Annotated[tuple[PlacedPrize, ...], Meta(max_length=100)] = ()
    objectives: Annotated[tuple[AnyObjective, ...], Meta(max_length=100)] = ()
    events: Annotated[tuple[ScenarioEvent, ...], Meta(max_length=100)] = ()
    drawn_from: str = ""
    """The generator, such as `cave:seed=random`, that makes `map`, `creatures`, `lights` and
    `zones` anew from each fight's seed. Until then those fields hold the result for seed 0. No file
    has this key."""
    background: str = ""
    """The digest of a picture to stretch under the map. A file gives its path."""
    pictures: dict[str, bytes] = {}
    """The files that `background`, `backdrop` and the entries name, by their SHA-256 digests.
    No file has this key."""

    @property
    def sides(self) -> list[str]:
        """The sides of the placed creatures, in order of first appearance."""
        return list(dict.fromkeys(creature.side for creature in self.creatures))
