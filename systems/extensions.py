"""What Python plug-ins have added to the rules. A ruleset names the ones that are in force."""

from collections.abc import Callable
from typing import Any

from ..components.content.effects import AnyTouch, Custom
from ..components.creature import Creature
from .rules import Rules

Formula = Callable[[Rules, Creature | None, Creature, int], list[AnyTouch]]
"""From the user, if there is one, the target and the amount, to the effects that they come to."""


class Extension:
    def __init__(self, name: str) -> None:
        self.name = name
        self.components: dict[str, type] = {}
        self.effects: dict[str, Formula] = {}
        self.stages: list[tuple[str, str, str, Any]] = []
        """The phase, the stage that it goes before ("" for last), its name, and its processor."""


LOADED: dict[str, Extension] = {}


def in_force(rules: Rules) -> tuple[Extension, ...]:
    return tuple(map(LOADED.__getitem__, rules.ruleset.plugins))


def spelt_out(
    rules: Rules, effect: Custom, user: Creature | None, target: Creature
) -> list[AnyTouch]:
    """A plug-in's effect as ordinary ones. Resolution, the odds and the agents all ask here."""
    formulas = (one.effects[effect.name] for one in in_force(rules) if effect.name in one.effects)
    return next(formulas)(rules, user, target, effect.amount)
