"""Distances and directions on the grid (MOV-1, LIT-7)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from ...components.creature import Creature
from ...components.knowledge import Memory
from ...components.record import Cell

Placed = TypeVar("Placed", Creature, Memory)

STRAIGHT = 2
"""What a straight step costs. Movement is counted in half cells."""

DIAGONAL_COSTS = {"equal": 2, "alternating": 3}


def distance(a: Cell, b: Cell, diagonal: int = STRAIGHT) -> int:
    """The distance in cells, as ranges count it. A diagonal step costs `diagonal` half cells."""
    wide, high = abs(a[0] - b[0]), abs(a[1] - b[1])
    if wide < high:
        wide, high = high, wide
    return wide + high * (diagonal - STRAIGHT) // 2


def adjacent(a: Cell, b: Cell) -> bool:
    """Whether two cells touch, or are the same."""
    return -2 < a[0] - b[0] < 2 and -2 < a[1] - b[1] < 2


@lru_cache(maxsize=4096)
def neighbourhood(cell: Cell) -> frozenset[Cell]:
    """A cell and the eight that touch it."""
    return frozenset((cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def within(things: Iterable[Placed], centre: Cell, steps: int) -> list[Placed]:
    """The things that are at most `steps` cells from `centre` along each axis."""
    (left, right), (top, bottom) = ((middle - steps, middle + steps) for middle in centre)
    return [one for one in things if left <= one.at[0] <= right and top <= one.at[1] <= bottom]


def beyond(start: Cell, cell: Cell) -> Cell:
    """The cell that lies as far past `cell` as `cell` is from `start`."""
    return 2 * cell[0] - start[0], 2 * cell[1] - start[1]


def within_radius(a: Cell, b: Cell, radius: int) -> bool:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy <= radius * radius + radius


def ray(start: Cell, toward: Cell, length: int) -> Iterator[Cell]:
    """The cells nearest to a line from `start`, which is left out. It may run past `toward`."""
    dx, dy = toward[0] - start[0], toward[1] - start[1]
    along = max(abs(dx), abs(dy))
    for step in range(1, length + 1 if along else 0):
        yield start[0] + _rounded(step * dx, along), start[1] + _rounded(step * dy, along)


def _rounded(top: int, bottom: int) -> int:
    """Divide, rounding halves away from zero so that mirrored lines cross mirrored cells."""
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size
