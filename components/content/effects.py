"""What an ability does. A touch changes each creature reached; an act happens once."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Amount, Count, Definition
from .vocabulary import DamageKind, Element


class Touch(Definition, frozen=True, kw_only=True, tag_field="type"):
    on: Literal["target", "self"] = "target"


class Damage(Touch, frozen=True, tag="damage"):
    dice: str
    kind: DamageKind = "physical"
    element: Element | None = None
    penetration: Count = 0
    attack: bool = False
    """Attack Damage, which takes the dealer's bonuses; otherwise flat damage (DMG-2)."""


class Heal(Touch, frozen=True, tag="heal"):
    dice: str


class Restore(Touch, frozen=True, tag="restore"):
    energy: Count


class Inflict(Touch, frozen=True, tag="inflict"):
    status: str
    turns: Count = 0
    """0 takes the status's own duration, or lasts as long as the user concentrates."""
    amount: Annotated[int, Meta(ge=1, le=1000)] = 1
    """Stacks, or points of temporary health or armor."""
    label: str = ""
    """The ability's own name for the status (STA-4)."""


class Cure(Touch, frozen=True, tag="cure"):
    statuses: tuple[str, ...]
    """Names of statuses, or of whole groups."""


class Push(Touch, frozen=True, tag="push"):
    cells: Amount
    """Away from the user, or toward it if negative."""


class RollTable(Touch, frozen=True, tag="table"):
    table: str


class Custom(Touch, frozen=True, tag="plugin"):
    """One that a Python plug-in works out."""

    name: str
    amount: Amount = 0


class Act(Definition, frozen=True, tag_field="type"):
    pass


class Conjure(Act, frozen=True, tag="light"):
    light: str
    rounds: Count = 0
    """0 lasts for the fight, or for as long as the user concentrates."""


class HandleLight(Act, frozen=True, tag="handle-light"):
    how: Literal["kindle", "douse", "place", "take", "toggle", "focus", "unfocus"]


class Reshape(Act, frozen=True, tag="ground"):
    tile: str
    """The name of the tile that plain floor in the area turns into."""


class Operate(Act, frozen=True, tag="operate"):
    pass


class ShiftCrate(Act, frozen=True, tag="shift-crate"):
    pass


class Teleport(Act, frozen=True, tag="teleport"):
    pass


class StandUp(Act, frozen=True, tag="stand-up"):
    pass


class Summon(Act, frozen=True, tag="summon"):
    kind: str
    count: Annotated[int, Meta(ge=1, le=8)] = 1


class Command(Act, frozen=True, tag="command"):
    pass


class Hide(Act, frozen=True, tag="hide"):
    pass


class Search(Act, frozen=True, tag="search"):
    pass


class Speak(Act, frozen=True, tag="speak"):
    words: str


class GrantActions(Act, frozen=True, tag="grant-actions"):
    count: Annotated[int, Meta(ge=1, le=4)] = 1


class Boost(Act, frozen=True, tag="boost"):
    """Add to the roll that is waiting: `dice`, or without them the user's Luck modifier."""

    dice: str = ""
    to: Literal["roll", "damage"] = "roll"


class Negate(Act, frozen=True, tag="negate"):
    pass


class Reroll(Act, frozen=True, tag="reroll"):
    pass


AnyTouch = Damage | Heal | Restore | Inflict | Cure | Push | RollTable | Custom
AnyAct = (
    Conjure
    | HandleLight
    | Reshape
    | Operate
    | ShiftCrate
    | Teleport
    | StandUp
    | Summon
    | Command
    | Hide
    | Search
    | Speak
    | GrantActions
    | Boost
    | Negate
    | Reroll
)
Effect = AnyTouch | AnyAct
