"""What a side can choose. Actions name cells and abilities, never ids."""

from .content.vocabulary import Mode
from .record import Cell, Record


class Choice(Record, frozen=True, tag_field="type"):
    pass


class Move(Choice, frozen=True, tag="move"):
    to: Cell
    mode: Mode = "walk"


class Use(Choice, frozen=True, tag="use"):
    """Use an ability or, in one's own turn, prepare one that has a trigger."""

    ability: str
    at: Cell | None = None


class Release(Choice, frozen=True, tag="release"):
    """Have the creature in this cell drop its concentration."""

    at: Cell


class EndTurn(Choice, frozen=True, tag="end-turn"):
    pass


class Decline(Choice, frozen=True, tag="decline"):
    """Use none of the abilities that are offered."""


class Concede(Choice, frozen=True, tag="concede"):
    """Give the fight up. It is legal at every decision, and is never listed."""


Action = Move | Use | Release | EndTurn | Decline | Concede


class Reason(Record, frozen=True):
    """An action that an agent considered, with the agent's score and note."""

    action: Action
    score: float
    note: str = ""
