"""The components of objectives, prizes and a scenario's events."""

from .content.objectives import AnyObjective, Zone
from .content.rulebook import Weather
from .content.scenario import ScenarioEvent
from .content.temperaments import Temperament
from .creature import Creature, Light
from .record import NOBODY, Cell, Record, component


class Goal(Record, frozen=True):
    """An objective of one side."""

    side: str
    objective: AnyObjective
    zone: Zone | None = None
    points: int = 0


@component("everyone")
class Goals(Record, frozen=True):
    goals: tuple[Goal, ...]


class Progress(Record, frozen=True):
    """How a goal stands, as far as one viewpoint knows."""

    side: str
    objective: AnyObjective
    zone: Zone | None
    text: str
    done: int
    needed: int
    """The points, rounds or lamps that the objective needs; 1 for other objectives."""
    met: bool


@component("everyone")
class Prize(Record, frozen=True):
    """The component of a prop that is a prize lying on the ground."""

    name: str

    @property
    def badge(self) -> str:
        return self.name


@component("everyone")
class Prizes(Record, frozen=True):
    """All the fight's prizes. They are public, as everyone saw them on the ground at the start."""

    names: tuple[str, ...]


class Cue(Record, frozen=True):
    """A scenario's event that has yet to happen, with all that it names looked up."""

    event: ScenarioEvent
    zones: tuple[tuple[str, Zone], ...]
    newcomers: tuple[tuple[Creature, Temperament | None], ...]
    lamps: tuple[tuple[Cell, Light], ...]
    weather: Weather | None
    becomes: Creature | None
    due: int = 0
    """The round in which the event happens; 0 until that is known."""
    subject: int = NOBODY
    """The creature that set off the earlier event, if this event comes `after` another."""


@component("nobody")
class Script(Record, frozen=True):
    cues: tuple[Cue, ...]
