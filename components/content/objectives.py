"""What a scenario's sides fight for, and where."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from ..record import Cell, Definition

Round = Annotated[int, Meta(ge=1, le=10_000)]


class Zone(Definition, frozen=True):
    """A rectangle. Both corners are inside."""

    first: Cell = field(name="from")
    last: Cell = field(name="to")

    def __contains__(self, cell: Cell) -> bool:
        (left, top), (right, bottom) = self.first, self.last
        return left <= cell[0] <= right and top <= cell[1] <= bottom

    def cells(self) -> Iterator[Cell]:
        (left, top), (right, bottom) = self.first, self.last
        return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


class PlacedPrize(Definition, frozen=True):
    name: str
    at: Cell


class Objective(Definition, frozen=True, kw_only=True, tag_field="type"):
    side: str = ""
    """If this is empty, every side has the objective."""
    text: str = ""


class Hold(Objective, frozen=True, tag="hold"):
    zone: str
    rounds: Round


class Reach(Objective, frozen=True, tag="reach"):
    zone: str
    who: str = ""
    carrying: str = ""


class Survive(Objective, frozen=True, tag="survive"):
    rounds: Round


class Defeat(Objective, frozen=True, tag="defeat"):
    who: str


class Illuminate(Objective, frozen=True, tag="light"):
    zone: str
    lit: bool = True


class Protect(Objective, frozen=True, tag="protect"):
    who: str


AnyObjective = Hold | Reach | Survive | Defeat | Illuminate | Protect
