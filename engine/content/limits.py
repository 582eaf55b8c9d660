"""The limits that keep content from making a fight crawl, or fill the memory."""

from collections.abc import Sequence

from ...components.content import effects as fx
from ...components.content.rulebook import Table
from ...systems.rules import dice
from .faults import Place, Spoiled
from .library import Library

MAX_REACH = 100
"""The largest range, area or light radius, in cells."""
MAX_OUTCOMES = 20_000
MAX_TIER = 100
MAX_MODIFIERS = 200
MAX_SUMMON_DEPTH = 3
MAX_SUMMON_KINDS = 32
MAX_ROSTER_BYTES = 32 << 20


def check_outcomes(library: Library, effects: Sequence[fx.Effect], place: Place) -> None:
    """Limit the work of exact odds, which try each total of a roll with each total before it."""
    if _outcomes(library, effects, 1)[0] > MAX_OUTCOMES:
        raise place.error(
            f"its rolls have over {MAX_OUTCOMES:,} outcomes together; use fewer or smaller dice"
        )


def _outcomes(
    library: Library, effects: Sequence[fx.Effect], open_ends: int, in_row: bool = False
) -> tuple[int, int]:
    """How many outcomes the odds must try, and how many distinct outcomes remain at the end."""
    tried = 0
    for effect in effects:
        if isinstance(effect, fx.Damage | fx.Heal):
            try:
                count, sides, _ = dice.parse(effect.dice)
            except ValueError:
                raise Spoiled from None
            tried += open_ends * (count * (sides - 1) + 1)
            open_ends += count * (sides - 1)
        elif isinstance(effect, fx.RollTable) and not in_row:
            rows = library.get(Table, effect.table).rows
            each = [_outcomes(library, row.effects, open_ends, in_row=True) for row in rows]
            tried, open_ends = tried + sum(n for n, _ in each), sum(ends for _, ends in each)
        else:
            tried += open_ends
    return tried, open_ends
