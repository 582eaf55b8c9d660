"""What there is to draw from one viewpoint, and how that changes. None of it needs the rules."""

from typing import Annotated

from msgspec import Meta

from .content.backdrop import Backdrop
from .content.scenario import MAX_MAP_SIDE
from .creature import State
from .events import Cell, Level, Number
from .fight import Outcome
from .record import NOBODY, Record

TRUTH = "*"
"""The viewpoint that sees everything. The others are the names of the sides."""

MAX_THINGS = 20_000
"""The most figures, and the most lamps, in a scene."""
_FEW = Meta(max_length=MAX_THINGS)
Row = Annotated[str, Meta(max_length=MAX_MAP_SIDE)]
Rows = Annotated[tuple[Row, ...], Meta(max_length=MAX_MAP_SIDE)]


class Badge(Record, frozen=True, omit_defaults=True):
    status: str
    turns: Number = 0
    amount: Number = 1
    label: str = ""
    potency: Number = 0


class Figure(Record, frozen=True, omit_defaults=True):
    id: int
    at: Cell
    kind: str = ""
    """For a creature only heard or felt, this and the fields below are unset, except `ghost`."""
    name: str = ""
    look: str = ""
    side: str = ""
    serves: str = ""
    health: Number = 0
    max_health: Number = 0
    state: State = "conscious"
    badges: Annotated[tuple[Badge, ...], _FEW] = ()
    light: str = ""
    lit: bool = False
    concentrating: str = ""
    ghost: bool = False
    """The creature is out of sight, and the figure shows how and where it was last known."""


class SceneLamp(Record, frozen=True):
    """A light or a darkness that nobody carries."""

    at: Cell
    kind: str
    lit: bool


class Marker(Record, frozen=True):
    """A prop's badge."""

    at: Cell
    badge: Badge


class SceneGoal(Record, frozen=True, omit_defaults=True):
    side: str
    text: str
    done: Number
    needed: Number
    met: bool
    zone: tuple[Cell, Cell] | None = None
    """Two opposite corners of the objective's zone."""
    zone_name: str = ""
    type: str = ""
    """The objective's type, such as `hold`."""


class ItemNote(Record, frozen=True):
    """What a tooltip tells of an item. No rule reads it."""

    name: str
    slot: str = ""
    text: str = ""
    abilities: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    icon: str = ""


class ReplayMetadata(Record, frozen=True):
    """What a replay tells of its scenario, beyond the state."""

    name: str = ""
    backdrop: Backdrop | None = None
    items: tuple[ItemNote, ...] = ()
    """The items that the scenario defines, since a state holds only their names."""
    text: str = ""
    pictures: dict[str, bytes] = {}


class Moment(Record, frozen=True):
    round: Number = 0
    order: Annotated[tuple[int, ...], _FEW] = ()
    active: int = NOBODY
    ambient: Level = 0
    sun: bool = False
    weather: str = ""
    outcome: Outcome | None = None


class SceneSnapshot(Record, frozen=True, omit_defaults=True):
    """A whole scene."""

    rows: Rows
    light: Rows
    """A digit for each cell's level, or a dot where it is unseen."""
    figures: Annotated[tuple[Figure, ...], _FEW]
    lamps: Annotated[tuple[SceneLamp, ...], _FEW]
    moment: Moment
    markers: Annotated[tuple[Marker, ...], _FEW] = ()
    goals: Annotated[tuple[SceneGoal, ...], _FEW] = ()


class Change(Record, frozen=True, tag_field="type"):
    pass


class FigureChanged(Change, frozen=True, tag="figure"):
    figure: Figure


class LightChanged(Change, frozen=True, tag="light"):
    cells: tuple[int, ...]
    """Flat indices: `y * width + x`."""
    levels: tuple[int, ...]


class LightPacked(Change, frozen=True, tag="light-packed"):
    """A change to the light of very many cells, as when a step turns the shadows of a vast map."""

    data: bytes
    """By zlib: each cell's gap from the last as a little-endian int32, then each level as int8."""


class RowsChanged(Change, frozen=True, tag="rows"):
    rows: tuple[tuple[int, str], ...]


class LampsChanged(Change, frozen=True, tag="lamps"):
    lamps: Annotated[tuple[SceneLamp, ...], _FEW]


class MarkersChanged(Change, frozen=True, tag="markers"):
    markers: Annotated[tuple[Marker, ...], _FEW]


class GoalsChanged(Change, frozen=True, tag="goals"):
    goals: Annotated[tuple[SceneGoal, ...], _FEW]


class MomentChanged(Change, frozen=True, tag="moment"):
    moment: Moment


AnyChange = (
    FigureChanged
    | LightChanged
    | LightPacked
    | RowsChanged
    | LampsChanged
    | MarkersChanged
    | GoalsChanged
    | MomentChanged
)
