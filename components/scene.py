"""What there is to draw from one viewpoint, and how that changes. None of it needs the rules."""

from .creature import State
from .fight import Outcome
from .record import NOBODY, Cell, Record

TRUTH = "*"
"""The viewpoint that sees everything. The others are the names of the sides."""


class Badge(Record, frozen=True, omit_defaults=True):
    status: str
    turns: int = 0
    amount: int = 1
    label: str = ""
    potency: int = 0


class Figure(Record, frozen=True, omit_defaults=True):
    id: int
    at: Cell
    kind: str = ""
    """Empty, with all that follows but `ghost`, for someone who was only heard or felt."""
    name: str = ""
    look: str = ""
    side: str = ""
    serves: str = ""
    health: int = 0
    max_health: int = 0
    state: State = "conscious"
    badges: tuple[Badge, ...] = ()
    light: str = ""
    lit: bool = False
    concentrating: str = ""
    ghost: bool = False
    """It is out of sight: this is how and where it was last known."""


class Fixture(Record, frozen=True):
    """A light or a darkness that nobody carries."""

    at: Cell
    kind: str
    lit: bool


class Moment(Record, frozen=True):
    round: int = 0
    order: tuple[int, ...] = ()
    active: int = NOBODY
    ambient: int = 0
    sun: bool = False
    weather: str = ""
    outcome: Outcome | None = None


class Still(Record, frozen=True):
    """A whole scene."""

    rows: tuple[str, ...]
    light: tuple[str, ...]
    """A digit for each cell's level, or a dot where it is unseen."""
    figures: tuple[Figure, ...]
    lamps: tuple[Fixture, ...]
    moment: Moment


class Change(Record, frozen=True, tag_field="type"):
    pass


class FigureChanged(Change, frozen=True, tag="figure"):
    figure: Figure


class LightChanged(Change, frozen=True, tag="light"):
    cells: tuple[int, ...]
    """Flat indices: `y * width + x`."""
    levels: tuple[int, ...]


class RowsChanged(Change, frozen=True, tag="rows"):
    rows: tuple[tuple[int, str], ...]


class LampsChanged(Change, frozen=True, tag="lamps"):
    lamps: tuple[Fixture, ...]


class MomentChanged(Change, frozen=True, tag="moment"):
    moment: Moment


AnyChange = FigureChanged | LightChanged | RowsChanged | LampsChanged | MomentChanged
