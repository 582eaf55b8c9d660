"""Luck on d20 and percentile rolls (LCK-2, LCK-3, LCK-5)."""

from collections.abc import Iterable

from ...components.content.abilities import Ability
from ...components.content.rulebook import Row, Table
from ...components.creature import Creature
from ...components.events import Term
from ...components.steps import Boosted
from .stats import attribute

BAD_LUCK = "bad luck"


def bad_luck(creature: Creature) -> list[Term]:
    """The penalty to a creature's next d20 roll, while its pool of negative luck lasts."""
    luck = attribute(creature, "luck")
    return [(BAD_LUCK, luck)] if luck < 0 and creature.luck.points else []


def shifted_chance(owner: Creature, percent: int) -> int:
    """A percent chance in the owner's favour, shifted by its luck. A chance of 0 stays 0."""
    return min(100, max(0, percent + attribute(owner, "luck"))) if percent > 0 else 0


def row_for(table: Table, result: int) -> Row:
    return next((row for row in table.rows if result <= row.up_to), table.rows[-1])


def boosts_on_reroll(
    abilities: Iterable[Ability], first: Iterable[Boosted], second: Iterable[Boosted]
) -> tuple[Boosted, ...]:
    """Luck counts for the first roll only. Other boosts carry over, and count once (LCK-9)."""
    by_luck = {BAD_LUCK, *(ability.name for ability in abilities if ability.luck)}
    kept = [boost for boost in first if boost.to_damage or boost.source not in by_luck]
    return (*kept, *(boost for boost in second if boost.source not in {k.source for k in kept}))
