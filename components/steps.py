"""Unfinished work. A stack of these records is part of the state, so a fight can stop anywhere."""

from .content.abilities import Ability
from .content.vocabulary import Mode, Trigger
from .creature import Status
from .record import Cell, Record


class Step(Record, frozen=True, tag_field="type"):
    actor: int


class Turn(Step, frozen=True, tag="turn"):
    """A decision: what to do next in one's turn."""


class Offer(Step, frozen=True, tag="offer"):
    """A decision: whether to use an ability whose trigger has occurred."""

    triggers: tuple[Trigger, ...]
    at: Cell | None = None
    """The cell of the creature that caused the trigger."""
    taken: tuple[str, ...] = ()


class Pause(Step, frozen=True, tag="pause"):
    """In a sampled world, stands in for another side's decision, which the view did not show."""

    side: str


class Walk(Step, frozen=True, tag="walk"):
    mode: Mode
    start: Cell
    path: tuple[tuple[int, int, int], ...]
    """The cells still to enter, as `(x, y, cost in half cells)`."""
    provoked: bool = False
    """Reactions to its next stride have been offered."""
    just_planned: bool = False
    """Nothing has happened since the path was chosen."""


class Boosted(Record, frozen=True):
    source: str
    amount: int
    to_damage: bool = False


class Roll(Step, frozen=True, kw_only=True):
    """A roll that waits while its owner chooses what to add to it."""

    boosts: tuple[Boosted, ...] = ()


class InitiativeRoll(Roll, frozen=True, tag="initiative"):
    pass


class RollOff(Roll, frozen=True, tag="roll-off"):
    pass


class Ranking(Step, frozen=True, tag="ranking"):
    """The creatures that tied have rolled again, so the turn order can be worked out again."""


class ConcentrationSave(Roll, frozen=True, tag="concentration-save"):
    pass


class StatusSave(Roll, frozen=True, tag="status-save"):
    status: str


class StealthCheck(Roll, frozen=True, tag="stealth-check"):
    pass


class SearchCheck(Roll, frozen=True, tag="search-check"):
    pass


class ForceCheck(Roll, frozen=True, tag="force-check"):
    at: Cell
    """The cell of the held door that the actor tries to force."""


class EncounterRoll(Roll, frozen=True, tag="encounter-roll"):
    pass


class Launch(Roll, frozen=True, tag="launch"):
    """An ability that has been paid for, about to find its targets."""

    ability: Ability
    at: Cell | None


class Retry(Roll, frozen=True, tag="retry"):
    """A second hit roll, for the strike beneath this step on the agenda."""


class Strike(Step, frozen=True):
    """An ability on its way to one creature."""

    ability: Ability
    target: int
    dice: tuple[int, ...] = ()
    """Two dice, in case of advantage or disadvantage. If empty, they are rolled in `Land`."""
    boosts: tuple[Boosted, ...] = ()
    from_hiding: bool = False
    rerolled: bool = False
    spent: tuple[Status, ...] = ()
    """The attacker's statuses that this roll used up. They count for this roll alone (SUP-3)."""


class Arrive(Strike, frozen=True, tag="arrive"):
    """The target may still defend."""


class Land(Strike, frozen=True, tag="land"):
    """The roll and the miss chance decide whether the strike hits."""


class Miss(Strike, frozen=True, tag="miss"):
    """The roll failed, though its owner may yet roll again."""


class Finish(Step, frozen=True, tag="finish"):
    """Every target has been reached; what the ability does at a cell or to its user remains."""

    ability: Ability
    at: Cell | None


Decision = Turn | Offer | Pause
AnyStep = (
    Decision
    | Walk
    | InitiativeRoll
    | ConcentrationSave
    | StatusSave
    | StealthCheck
    | SearchCheck
    | ForceCheck
    | RollOff
    | Ranking
    | Retry
    | EncounterRoll
    | Launch
    | Arrive
    | Land
    | Miss
    | Finish
)
