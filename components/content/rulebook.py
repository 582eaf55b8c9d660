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
    """Further abilities that every creature has, after its own and if it has room (ACT-15)."""
    luck_on_rerolls: bool = False
    """Luck applies to a roll-off, and to a hit roll that is made again (LCK-9)."""
    text: str = ""
    plugins: tuple[str, ...] = ()
    """The names of the plug-ins that the ruleset needs. In a fight, it lists all those in force."""


EntryCost = Annotated[int, Meta(ge=0, le=9)]


class Tile(Definition, frozen=True):
    name: str
    symbol: Annotated[str, Meta(pattern="^[!-~]$")]
    text: str = ""
    walk: EntryCost = 1
    """The cost of entering the tile, for each mode of movement; 0 if that mode cannot enter."""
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
    """The light level within `radius`. A level below `dim` makes this a source of darkness."""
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
    fuel: Count = 0
    """The rounds for which it burns; 0 for no end (LIT-14)."""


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
    """The difficulty of the search that finds the trap."""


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
    """The abilities that every creature has."""
    statuses: tuple[StatusKind, ...]
    tiles: tuple[Tile, ...]
    lights: tuple[LightKind, ...]
    tables: tuple[Table, ...]
    traps: tuple[TrapKind, ...] = ()
    elements: tuple[Element, ...] = ()
    granted: tuple[Ability, ...] = ()
    """The abilities that statuses give."""
    situational: tuple[Ability, ...] = ()
