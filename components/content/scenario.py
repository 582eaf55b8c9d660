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
    """The side that knows of it, and does not spring it."""


class PlacedCreature(Definition, frozen=True):
    kind: str
    side: str
    at: Cell
    name: str = ""
    player: bool = False
    light: str = ""
    lit: bool = True
    health: Annotated[int, Meta(ge=1)] | None = None
    """What it starts with, where that is less than full (DMG-9)."""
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
    """The luck points that it starts with, where those are fewer than its pool (LCK-1)."""
    stowed: tuple[str, ...] = ()
    energy: Count | None = None
    """What it starts with, where that is less than full."""
    skills: dict[str, Count] = {}
    unequipped: bool = False
    """It has its own `items` in place of its kind's."""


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
    """It has one of the first seven keys."""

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
    """How long `after` the other event."""


class TileChange(Definition, frozen=True):
    tile: str
    at: Cell | None = None
    zone: str = ""


class ScenarioEvent(Definition, frozen=True):
    when: When
    name: str = ""
    say: str = ""
    aloud: bool = False
    """Every side hears what it says, and not just those that see whoever set it off."""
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
    """`effects` and `become` are for all in this, or for `who`, or else for whoever set it off."""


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
    """Both sides start alike, so it suits tournaments. If that is true, the sides know it."""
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
    """The generator, as `cave:seed=random`, that draws `map`, `creatures`, `lights` and `zones`
    from each fight's seed. Here they hold the draw of seed 0. No file has this key."""
    background: str = ""
    """The digest of a picture to stretch under the map. A file gives its path."""
    pictures: dict[str, bytes] = {}
    """The files that `background`, `backdrop` and the entries name, by their SHA-256 digests.
    No file has this key."""

    @property
    def sides(self) -> list[str]:
        """Of the creatures that it places, in their order."""
        return list(dict.fromkeys(creature.side for creature in self.creatures))
