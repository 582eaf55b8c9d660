"""What an ability does: to each creature that it reaches, or once to the world."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Amount, Count, Definition
from .vocabulary import DamageKind


class TargetEffect(Definition, frozen=True, kw_only=True, tag_field="type"):
    on: Literal["target", "self"] = "target"


class Damage(TargetEffect, frozen=True, tag="damage"):
    dice: str
    kind: DamageKind = "physical"
    element: str | None = None
    penetration: Count = 0
    attack: bool = False
    """Attack Damage, which takes the dealer's bonuses; otherwise flat damage (DMG-2)."""


class Heal(TargetEffect, frozen=True, tag="heal"):
    dice: str


class Restore(TargetEffect, frozen=True, tag="restore"):
    energy: Count


class Inflict(TargetEffect, frozen=True, tag="inflict"):
    status: str
    turns: Count = 0
    """With 0, the status has its usual duration, or lasts as long as the user concentrates."""
    amount: Annotated[int, Meta(ge=1, le=1000)] = 1
    """Stacks, or points of temporary health or armor."""
    label: str = ""
    """The ability's own name for the status (STA-4)."""


class Cure(TargetEffect, frozen=True, tag="cure"):
    statuses: tuple[str, ...]
    """Names of statuses, or of whole groups."""


class Push(TargetEffect, frozen=True, tag="push"):
    cells: Amount
    """Away from the user, or toward it if negative."""


class RollTable(TargetEffect, frozen=True, tag="table"):
    table: str


class Custom(TargetEffect, frozen=True, tag="plugin"):
    """An effect that a Python plug-in defines. `name` says which."""

    name: str
    amount: Amount = 0


class WorldEffect(Definition, frozen=True, tag_field="type"):
    pass


class Conjure(WorldEffect, frozen=True, tag="light"):
    light: str
    rounds: Count = 0
    """With 0, the light lasts for the fight, or for as long as the user concentrates."""


class HandleLight(WorldEffect, frozen=True, tag="handle-light"):
    how: Literal["kindle", "douse", "place", "take", "toggle", "focus", "unfocus"]


class Reshape(WorldEffect, frozen=True, tag="ground"):
    tile: str
    """The name of the tile that plain floor in the area turns into."""


class Operate(WorldEffect, frozen=True, tag="operate"):
    pass


class ShiftCrate(WorldEffect, frozen=True, tag="shift-crate"):
    pass


class Teleport(WorldEffect, frozen=True, tag="teleport"):
    pass


class StandUp(WorldEffect, frozen=True, tag="stand-up"):
    pass


class Summon(WorldEffect, frozen=True, tag="summon"):
    kind: str
    count: Annotated[int, Meta(ge=1, le=8)] = 1


class Command(WorldEffect, frozen=True, tag="command"):
    pass


class Hide(WorldEffect, frozen=True, tag="hide"):
    pass


class Search(WorldEffect, frozen=True, tag="search"):
    pass


class Speak(WorldEffect, frozen=True, tag="speak"):
    words: str
    softly: bool = False
    """If unaimed, a whisper goes to an ally beside the speaker, or else to an object there."""


class GrantActions(WorldEffect, frozen=True, tag="grant-actions"):
    count: Annotated[int, Meta(ge=1, le=4)] = 1


class Boost(WorldEffect, frozen=True, tag="boost"):
    """Add to the roll that is waiting: `dice`, or without them the user's Luck modifier."""

    dice: str = ""
    to: Literal["roll", "damage"] = "roll"


class Negate(WorldEffect, frozen=True, tag="negate"):
    pass


class Reroll(WorldEffect, frozen=True, tag="reroll"):
    pass


class LayTrap(WorldEffect, frozen=True, tag="trap"):
    trap: str


class HandlePrize(WorldEffect, frozen=True, tag="prize"):
    how: Literal["take", "drop", "steal"]


class Equip(WorldEffect, frozen=True, tag="equip"):
    item: str
    """An item that the user has stowed."""


AnyTargetEffect = Damage | Heal | Restore | Inflict | Cure | Push | RollTable | Custom
AnyWorldEffect = (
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
    | LayTrap
    | HandlePrize
    | Equip
)
Effect = AnyTargetEffect | AnyWorldEffect
