"""A status is one declaration: how it stacks, what it changes, and what ends it."""

from typing import Literal

from ..record import Amount, Count, Definition
from .effects import AnyTargetEffect
from .vocabulary import Attribute, DamageKind, Flag, Stat


class Modifier(Definition, frozen=True):
    stat: Stat
    amount: Amount = 0
    per_potency: Count = 0
    """The amount grows by one, away from zero, for every `per_potency` points of Potency."""
    attribute: Attribute | None = None
    """Adds this attribute of the bearer."""


class OverTime(Definition, frozen=True):
    """Damage or healing at the start of the bearer's turn."""

    amount: Count
    kind: Literal[DamageKind, "healing"]
    per_potency: Count = 0


class Save(Definition, frozen=True):
    """A d20 check as each of the bearer's turns ends."""

    difficulty: Count
    attribute: Attribute | None = None


Group = Literal["condition", "debilitating", "harmful", "supportive", "other"]


class StatusKind(Definition, frozen=True):
    name: str
    text: str = ""
    rule: str = ""
    group: Group = "other"

    turns: Count = 1
    until: Literal["expired", "turn-starts", "round-ends", "removed", "saved"] = "expired"
    save: Save | None = None
    keep: Literal["first", "longer", "potency", "amount", "stack", "stack-by-ability"] = "longer"
    """Which stays when a creature gets a status that it already has (STA-2)."""
    max_stacks: Count = 5
    spent_by: Literal["damage", "own-hit-roll", "hit-roll-at-it"] | None = None
    cancels: tuple[str, ...] = ()
    """If the target has any of these statuses, they are cured and this one is not applied."""
    blocked_by: Flag | None = None

    flags: tuple[Flag, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    abilities: tuple[str, ...] = ()
    look: str = ""
    absorbs: Literal["physical", "magical", "health", "half"] | None = None

    over_time: OverTime | None = None
    doubles: tuple[str, ...] = ()
    """Once, this status doubles the lowest damage over time among the statuses named here."""
    spreads: bool = False
    each_turn: tuple[AnyTargetEffect, ...] = ()
    icon: str = ""
    """The picture on the status's badge, whereas `look` is the figure that its bearer takes."""
