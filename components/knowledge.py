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
    """The creature as it was last seen; None if it has only been heard or felt."""

    @property
    def conscious(self) -> bool:
        """Whether the creature was conscious when last known. One only heard or felt was."""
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
    """How the scenario wants one of the side's own creatures to be played."""

    id: int
    temperament: Temperament
    post: Cell
    """The cell where the creature began."""
    patrol: tuple[Cell, ...] = ()


@component("nobody")
class Knowledge(Record, frozen=True):
    """The component of a side. Only `met` and `seen` hold the world's own ids."""

    side: str
    met: tuple[int, ...] = ()
    """The creatures in the order they were met. The side's id for each is its index plus 1.

    In a sample of a `nearby` view, NOBODY holds the place of each that was left out.
    """
    seen: tuple[int, ...] = ()
    memories: tuple[Memory, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    heard: tuple[Heard, ...] = ()
    outdated: tuple[tuple[Cell, str], ...] = ()
    """Tiles that changed unseen, with the symbol that the side still believes."""
    roles: tuple[Role, ...] = ()


@component("nobody")
class Witnessed(Record, frozen=True):
    """A side's component: the events since its last decision, with the side's own ids."""

    events: tuple[AnyEvent, ...]


@component("nobody")
class KnownTo(Record, frozen=True):
    """A prop's component: the sides that may see the prop's `own-side` components."""

    sides: tuple[str, ...]


Owner = int | Cell | None
"""A creature's id, a prop's cell, or None for the fight."""


class Attached(Record, frozen=True):
    """A component that a side sees, and that has no field of its own in `Observation`."""

    owner: Owner
    type: str
    value: Any


class Observation(Record, frozen=True):
    """All that a side knows at one moment, except for the light. A view is made from this."""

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
    """The steps beneath the decision on the agenda, as far as the side knows of them."""
    decision: Decision | None
    outcome: Outcome | None
    components: tuple[Attached, ...]
    events: tuple[AnyEvent, ...]
