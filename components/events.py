"""What happened, for logs and animation. A side witnesses an event if it sees everyone it names."""

from typing import Annotated, Literal

from msgspec import Meta

from .content.abilities import Area
from .content.scenario import MAX_MAP_SIDE
from .creature import Creature, State
from .fight import Outcome
from .record import NOBODY, Record

# Bounded, so that whatever a file holds can be added up and drawn.
Number = Annotated[int, Meta(ge=-(10**15), le=10**15)]
Level = Annotated[int, Meta(ge=0, le=5)]
Coordinate = Annotated[int, Meta(ge=0, lt=MAX_MAP_SIDE)]
Cell = tuple[Coordinate, Coordinate]

Term = tuple[str, Number]
"""A named part of a sum."""


class Event(Record, frozen=True, omit_defaults=True, tag_field="type"):
    creature: int
    """The creature that the event is about. If it is NOBODY, every side witnesses the event."""


class RoundBegan(Event, frozen=True, tag="round"):
    round: Number


class SkyChanged(Event, frozen=True, tag="sky"):
    ambient: Level
    sun: bool
    weather: str


class TurnBegan(Event, frozen=True, tag="turn"):
    pass


class Moved(Event, frozen=True, tag="moved"):
    to: Cell
    how: Literal["walk", "fly", "swim", "pushed", "teleport"]


class Stopped(Event, frozen=True, tag="stopped"):
    """Only the mover's side is told, since the reason reveals what that side sees."""

    reason: Literal["enemy-in-view", "way-blocked"]


class Used(Event, frozen=True, tag="used"):
    ability: str
    at: Cell | None
    prepared: bool = False
    tags: tuple[str, ...] = ()
    area: Area | None = None


class Rolled(Event, frozen=True, tag="rolled"):
    purpose: str
    sides: int
    dice: tuple[int, ...]
    kept: Number
    modifiers: tuple[Term, ...] = ()
    needed: tuple[Term, ...] = ()
    """The terms of the number that the roll must reach, if there is one and it may be known."""
    result: str = ""
    target: int = NOBODY
    others: tuple[int, ...] = ()
    """Bystanders who account for a modifier."""


class Missed(Event, frozen=True, tag="missed"):
    ability: str
    reason: Literal["roll", "concealment", "blind", "defended"]


class Damaged(Event, frozen=True, tag="damaged"):
    source: str
    lost: Number
    steps: tuple[Term, ...]
    """The terms that add up to `lost`."""
    critical: bool = False
    dice: tuple[int, ...] = ()
    by: int = NOBODY
    """Who dealt the damage. A side is told only if it sees that creature."""


class Healed(Event, frozen=True, tag="healed"):
    source: str
    gained: Number


class StatusChanged(Event, frozen=True, tag="status"):
    status: str
    change: Literal["gained", "ended", "resisted"]
    label: str = ""


class StateChanged(Event, frozen=True, tag="state"):
    state: State


class FocusEnded(Event, frozen=True, tag="focus-ended"):
    ability: str


class Appeared(Event, frozen=True, tag="appeared"):
    pass


class Spoke(Event, frozen=True, tag="spoke"):
    """Witnessed by the sides that hear it."""

    words: str


class Said(Event, frozen=True, tag="said"):
    """A line for the log."""

    text: str


class TrapChanged(Event, frozen=True, tag="trap"):
    """Witnessed by the sides that know of the trap afterwards."""

    trap: str
    at: Cell
    change: Literal["found", "sprung"]


class PrizeChanged(Event, frozen=True, tag="prize"):
    prize: str
    change: Literal["taken", "dropped", "stolen"]


class Scored(Event, frozen=True, tag="scored"):
    side: str
    zone: str
    points: Number
    """The total so far."""


class FightEnded(Event, frozen=True, tag="ended"):
    outcome: Outcome


AnyEvent = (
    RoundBegan
    | SkyChanged
    | TurnBegan
    | Moved
    | Stopped
    | Used
    | Rolled
    | Missed
    | Damaged
    | Healed
    | StatusChanged
    | StateChanged
    | FocusEnded
    | Appeared
    | Spoke
    | Said
    | TrapChanged
    | PrizeChanged
    | Scored
    | FightEnded
)


# The events below reach only listeners. No side witnesses them, and no replay holds them.


class Hit(Event, frozen=True):
    """A hostile ability has hit the creature, and has had its effects."""

    by: int
    ability: str


class Hurt(Event, frozen=True):
    """An ability has cost the creature health, by one `Damaged` or by several."""

    by: int


class Fell(Event, frozen=True):
    by: int
    """The creature whose damage felled this one, or NOBODY."""
    before: Creature


class Entered(Event, frozen=True):
    """The creature has come into a cell that holds a prop. A walk waits there for the listeners."""

    at: Cell
    flying: bool


class Searched(Event, frozen=True):
    total: int


class Stirred(Event, frozen=True):
    """A creature has moved or changed. Announced only in a fight with an aura or a script."""
