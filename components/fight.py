"""The components of the fight as a whole, and the dice that no side may see."""

from typing import Literal

from .content.rulebook import Table, Weather
from .content.scenario import Lever
from .creature import Creature, Light
from .record import NOBODY, Cell, Record, component
from .steps import AnyStep

Phase = Literal["set-up", "start", "action", "end"]


@component("everyone")
class Clock(Record, frozen=True):
    round_limit: int
    round: int = 0
    phase: Phase = "set-up"
    stage: str = ""
    """The processor that ran last. A view leaves it out while someone unseen has the turn."""


@component("everyone")
class TurnOrder(Record, frozen=True):
    order: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Who has yet to take a turn in this round."""
    active: int = NOBODY


@component("nobody")
class Agenda(Record, frozen=True):
    steps: tuple[AnyStep, ...] = ()
    """A stack: the last step is done next."""


@component("everyone")
class Outcome(Record, frozen=True):
    winner: str | None
    reason: str
    """One of `objectives`, `last-standing`, `nobody-standing`, `conceded` and `unprotected`; at the
    round limit, `points` or `round-limit`; or a plug-in's own words."""
    loot: tuple[str, ...] = ()


@component("everyone")
class Board(Record, frozen=True):
    rows: tuple[str, ...]
    """One tile symbol for each cell."""
    levers: tuple[Lever, ...] = ()


class Conditions(Record, frozen=True):
    ambient: int
    sun: bool = False
    weather: Weather | None = None


@component("everyone")
class Sky(Record, frozen=True):
    now: Conditions
    forecast: tuple[tuple[int, Conditions], ...] = ()
    """Coming changes, each as a round and the conditions from that round on."""


@component("nobody")
class Glow(Record, frozen=True):
    """In a sampled world: light that the view showed, but that no known source explains."""

    at_least: tuple[tuple[int, int, int], ...] = ()
    """As `(x, y, level)`."""
    at_most: tuple[tuple[int, int, int], ...] = ()


class Pair(Record, frozen=True):
    """Two creatures that started alike, one on each side."""

    kind: str
    light: Light
    starts: tuple[Cell, ...] = ()
    """Their starting cells, in the order of the sides. Empty unless the start is symmetric."""


@component("everyone")
class Mirror(Record, frozen=True):
    """Says that the two sides started alike.

    All else in it is something that each side could work out from its own creatures.
    """

    pairs: tuple[Pair, ...]


class Wanderers(Record, frozen=True):
    table: Table
    party: str
    at: Cell
    creatures: tuple[Creature, ...]
    """One creature of each kind that the table names."""


@component("nobody")
class Plot(Record, frozen=True):
    """The scenario's secrets, such as its ambush, random encounter and loot."""

    ambushed: tuple[str, ...] = ()
    wanderers: Wanderers | None = None
    loot: Table | None = None
    define: str = ""
    """Where plug-ins are in force, the scenario's own content as JSON, for them to spawn from."""


@component("nobody")
class Dice(Record, frozen=True):
    """Each creature has its own dice, so its rolls say nothing of how often others have rolled."""

    key: int
    rolled: int = 0
