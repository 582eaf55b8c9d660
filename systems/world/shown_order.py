"""The turn order as one side sees it."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import count

from ...components.fight import TurnOrder
from ...components.record import NOBODY


class ShownOrder:
    """It follows the creatures that come into or out of sight, since a crowd is slow to sift."""

    __slots__ = ("_numbers", "_place_of", "_places", "order")

    def __init__(self, order: tuple[int, ...], numbers: Mapping[int, int]) -> None:
        """`numbers` has the side's own id for each creature in sight."""
        self.order, self._place_of = order, dict(zip(order, count()))
        self._places = [place for place, entity in enumerate(order) if entity in numbers]
        self._numbers = [numbers[order[place]] for place in self._places]

    def follow(self, entity: int, number: int | None) -> None:
        """Add a creature that has come into sight, or drop one that no longer has a `number`."""
        if (place := self._place_of.get(entity)) is not None:
            index = bisect_left(self._places, place)
            if number:
                self._places.insert(index, place)
                self._numbers.insert(index, number)
            else:
                del self._places[index], self._numbers[index]

    def of(self, true: TurnOrder, numbers: Mapping[int, int]) -> TurnOrder:
        shown, first = tuple(self._numbers), len(true.order) - len(true.waiting)
        if true.order[first:] == true.waiting:
            waiting = shown[bisect_left(self._places, first) :]
        else:  # a newcomer at the end has to sit this round out
            waiting = tuple(filter(None, map(numbers.get, true.waiting)))
        return TurnOrder(shown, waiting, numbers.get(true.active, NOBODY))
