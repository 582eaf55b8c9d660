"""What a side knows. It numbers creatures in the order it met them, so ids give nothing away."""

from typing import Any

from .content.temperaments import Temperament
from .creature import Creature, Light
from .events import AnyEvent
from .fight import Board, Clock, Outcome, Sky, TurnOrder
from .record import Cell, Record, component
from .steps import AnyStep, Decision


class Memory(Record, frozen=True):
    """Where and when a creature was last seen or heard."""

    id: int
    at: Cell
    round: int
    creature: Creature | None
    """As it was last seen; None if it has only been heard or felt."""

    @property
    def conscious(self) -> bool:
        """As far as is known. Whoever was only heard or felt was up and about."""
        return self.creature is None or self.creature.conscious


class Lamp(Record, frozen=True):
    """A light or a darkness that nobody carries."""

    at: Cell
    light: Light


class Heard(Record, frozen=True):
    speaker: int
    words: str
    round: int


class Role(Record, frozen=True, omit_defaults=True):
    """How the scenario would have one of the side's own creatures played."""

    id: int
    temperament: Temperament
    post: Cell
    """Where it began."""
    patrol: tuple[Cell, ...] = ()


@component("nobody")
class Knowledge(Record, frozen=True):
    """The component of a side. Only `met` and `seen` hold the world's own ids."""

    side: str
    met: tuple[int, ...] = ()
    """The creature that this side calls 1 comes first."""
    seen: tuple[int, ...] = ()
    memories: tuple[Memory, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    heard: tuple[Heard, ...] = ()
    outdated: tuple[tuple[Cell, str], ...] = ()
    """Tiles that changed unseen, with the symbol that the side still believes."""
    roles: tuple[Role, ...] = ()


@component("nobody")
class Witnessed(Record, frozen=True):
    """Of a side: the events since its last decision, with its own ids."""

    events: tuple[AnyEvent, ...]


@component("nobody")
class KnownTo(Record, frozen=True):
    """Of a prop: the sides that count as its own, and so see its `own-side` components."""

    sides: tuple[str, ...]


Owner = int | Cell | None
"""A creature's id, a prop's cell, or None for the fight."""


class Attached(Record, frozen=True):
    """A component that a side sees, and that has no place of its own in the observation."""

    owner: Owner
    type: str
    value: Any


class Observation(Record, frozen=True):
    """All that a side knows at one moment, but for the light. A view is made of this."""

    side: str
    sides: tuple[str, ...]
    clock: Clock
    turns: TurnOrder
    board: Board
    sky: Sky
    creatures: tuple[Creature, ...]
    memories: tuple[Memory, ...]
    lamps: tuple[Lamp, ...]
    heard: tuple[Heard, ...]
    roles: tuple[Role, ...]
    pending: tuple[AnyStep, ...]
    """The unfinished work that the side knows of, beneath its decision."""
    decision: Decision | None
    outcome: Outcome | None
    components: tuple[Attached, ...]
    events: tuple[AnyEvent, ...]
