"""Scoring every cell in reach at once."""

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import DARKNESS, DIM
from ...engine.rules import SLOTS, kernel

Rows = NDArray[np.float64]

# The columns of `others`, which has a row for each creature and each cell that a candidate aims at.
X, Y, DAMAGE, REACH, SPEED, DARKVISION, PARTING_BLOW, ALLY = range(8)
# The columns of `candidates`.
OTHER, RANGE, WORTH, SLOT = range(4)
_SLOT_COUNT = len(SLOTS)


@kernel
def score_cells(
    cells: NDArray[np.int64],
    levels: NDArray[np.int8],
    cover: NDArray[np.uint8],
    lines: NDArray[np.bool_],
    others: Rows,
    candidates: Rows,
    least_level: int,
    prices: tuple[float, float, float, float, float],
) -> tuple[Rows, Rows]:
    """The offence and the safety of each flat index in `cells`. The actor stands in `cells[0]`.

    `lines[n]` marks the cells with a line of sight to `others[n]`. Allies have no entry in `lines`.
    """
    height, width = levels.shape
    danger, distant_danger, parting, loneliness, crowding = prices
    offence, safety, best = np.zeros(len(cells)), np.zeros(len(cells)), np.empty(_SLOT_COUNT)
    from_y, from_x = divmod(cells[0], width)
    for place, cell in enumerate(cells):
        y, x = divmod(cell, width)
        level, nearest_ally = max(levels[y, x], least_level), 0.0
        for number, other in enumerate(others):
            dx, dy = other[X] - x, other[Y] - y
            gap = max(abs(dx), abs(dy))
            if other[ALLY]:
                nearest_ally = gap if not nearest_ally else min(nearest_ally, gap)
                safety[place] -= crowding * (gap <= 2)
                continue
            was_near = max(abs(other[X] - from_x), abs(other[Y] - from_y)) <= other[REACH]
            safety[place] -= parting * other[PARTING_BLOW] * (was_near and gap > other[REACH])
            if gap <= other[REACH] and lines[number, y, x]:
                share = 1.0
            elif gap <= other[REACH] + other[SPEED]:
                share = (
                    distant_danger
                    if other[REACH] < 3 or lines[number, y, x]
                    else distant_danger / 2
                )
            else:
                continue
            if level <= DIM and gap > other[DARKVISION]:
                share *= 0.8 if level > DARKNESS else 0.35
            between_x, between_y = x + int(np.sign(dx)), y + int(np.sign(dy))
            if (
                other[REACH] > 2
                and gap > 1
                and 0 <= between_y < height
                and cover[between_y, between_x]
            ):
                share *= 0.85
            safety[place] -= danger * share * other[DAMAGE]
        safety[place] -= loneliness * max(0.0, nearest_ally - 3)

        best[:] = 0
        for candidate in candidates:
            number, slot = int(candidate[OTHER]), int(candidate[SLOT])
            gap = max(abs(others[number, X] - x), abs(others[number, Y] - y))
            if gap <= candidate[RANGE] and lines[number, y, x]:
                best[slot] = max(best[slot], candidate[WORTH])
        offence[place] = best.sum()
    return offence, safety


@kernel
def gaps_to(cells: NDArray[np.int64], width: int, x: int, y: int) -> NDArray[np.float64]:
    """The Euclidean distance from each flat index in `cells` to (x, y)."""
    gaps = np.empty(len(cells))
    for place, cell in enumerate(cells):
        gaps[place] = np.sqrt((cell % width - x) ** 2 + (cell // width - y) ** 2)
    return gaps
