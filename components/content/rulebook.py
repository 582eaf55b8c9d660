"""The content that every side knows: a ruleset's policies, and the things its rules refer to."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Count, Definition, Distance, Record
from .abilities import Ability
from .effects import AnyTargetEffect
from .statuses import StatusKind
from .vocabulary import Level


class Ruleset(Definition, frozen=True):
    name: str
    order: Literal["initiative", "speed"]
    turn: Literal["slots", "two-actions", "patterns"]
    to_hit: Literal["d20", "d10", "no-roll"]
    armor_stops: Literal["own-kind", "attack-damage"]
    at_zero: Literal["death-saves", "out"]
    hiding: Literal["check", "skill"]
    diagonals: Literal["equal", "alternating"]
    potency_adds_damage: bool
    cell: str
    """How one cell's length is shown."""
    abilities: tuple[str, ...]
    """What every creature can do under this ruleset, besides the abilities tagged `common`."""
    situational: tuple[str, ...] = ()
    """More that all can do. These come after a creature's own, as far as it has room (ACT-15)."""
    luck_on_rerolls: bool = False
    """Luck bears on a roll-off and on a hit roll that is made again (LCK-9)."""
    text: str = ""
    plugins: tuple[str, ...] = ()
    """The names of the Python plug-ins that it needs. In a fight, of all that are in force."""


EntryCost = Annotated[int, Meta(ge=0, le=9)]


class Tile(Definition, frozen=True):
    name: str
    symbol: Annotated[str, Meta(pattern="^[!-~]$")]
    text: str = ""
    walk: EntryCost = 1
    """The cost of entering it, for each mode; 0 where that mode cannot."""
    fly: EntryCost = 1
    swim: EntryCost = 0
    opaque: bool = False
    cover: bool = False
    exit: bool = False
    sheltered: bool = False
    """Out of the sun and the weather."""
    pushable: bool = False
    hazard: tuple[AnyTargetEffect, ...] = ()
    becomes: str = ""
    """The tile that it turns into when it is operated."""
    operated_by: Literal["hand", "lever", "whisper"] | None = None
    look: str = ""


class LightKind(Definition, frozen=True):
    name: str
    radius: Distance
    text: str = ""
    level: Level = "normal"
    """The level within `radius`. One below `dim` makes it a source of darkness."""
    dim_radius: Distance = 0
    tier: Count = 0
    """0 for an ordinary light (LIT-3)."""
    only_in_dim: bool = False
    focused: tuple[Distance, Distance] | None = None
    """Both radii when it is focused into a cone (LIT-6)."""
    portable: bool = False
    tended: bool = False
    """It can be lit and put out where it stands, though it is not portable."""
    open_flame: bool = False
    look: str = ""


class Weather(Definition, frozen=True):
    name: str
    text: str = ""
    effects: tuple[AnyTargetEffect, ...] = ()
    douses: bool = False


class Element(Definition, frozen=True):
    """A type of damage that creatures can be weak or proof against."""

    name: str
    text: str = ""


class TrapKind(Definition, frozen=True):
    name: str
    effects: tuple[AnyTargetEffect, ...]
    text: str = ""
    difficulty: Count = 12
    """Of the search that finds it."""


class Row(Definition, frozen=True):
    up_to: Annotated[int, Meta(ge=1, le=100)]
    text: str = ""
    effects: tuple[AnyTargetEffect, ...] = ()
    creatures: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


class Table(Definition, frozen=True):
    """A d100 table. Its rows run from the worst to the best for whoever rolls."""

    name: str
    rows: tuple[Row, ...]
    text: str = ""


class Rulebook(Record, frozen=True):
    ruleset: Ruleset
    abilities: tuple[Ability, ...]
    """The ones that every creature has."""
    statuses: tuple[StatusKind, ...]
    tiles: tuple[Tile, ...]
    lights: tuple[LightKind, ...]
    tables: tuple[Table, ...]
    traps: tuple[TrapKind, ...] = ()
    elements: tuple[Element, ...] = ()
    granted: tuple[Ability, ...] = ()
    """The abilities that statuses give."""
    situational: tuple[Ability, ...] = ()
