"""Which cells a map has drawn anything on, and whether it means the rest to be empty."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .....components.record import Cell
from ...files import canonical
from ..grid import WALL, Flood, Grid
from .document import Leaf
from .records import Layer
from .shapes import Points

_GROUND = {"ground", "floor", "floors"}
_SMALLEST_ROOM = 4


class Paint:
    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self.bare = np.ones((height, width), bool)
        self._decorated = np.zeros((height, width), bool)
        """The cells covered by tiles or pictures that have no meaning to Gloam."""
        self._names_its_ground = False

    def decorate(self, leaf: Leaf, where: tuple[NDArray, ...]) -> None:
        self.bare[where], self._decorated[where] = False, True
        if leaf.patches and len(where[0]):
            names = (name for layer in leaf.lineage for name in (layer.name, layer.class_))
            self._names_its_ground |= not _GROUND.isdisjoint(map(canonical, names))

    def add_image(self, corners: Points | None, layer: Layer) -> None:
        """Mark the cells under an image. An image of unknown size is taken to cover the map."""
        endless = np.array([layer.repeatx, layer.repeaty]) | (corners is None)
        low, high = np.zeros((2, 2)) if corners is None else np.ceil(corners[[0, 2]] - 0.5)
        low, high = np.where(endless, 0, low), np.where(endless, self._size, high)
        self.add_boxes(low[None], high[None])

    def is_the_ground(self, grid: Grid, occupied: Iterable[Cell]) -> bool:
        """Whether the painted cells are all of the ground, so that bare cells are not floor.

        The alternative is a map that leaves its floor unpainted, and has only a few decorations.
        """
        bare, decorated = self.bare & (grid != WALL), self._decorated & (grid != WALL)
        if not (bare.any() and decorated.any()) or any(bare[y, x] for x, y in occupied):
            return False
        if self._names_its_ground:
            return True
        rooms = (cells.T[::-1] for cells in Flood(grid != WALL).regions())
        most, rest = max((decorated[y, x].sum(), bare[y, x].sum()) for y, x in rooms)
        return bool(most >= _SMALLEST_ROOM and most > rest)

    def add_boxes(self, low: NDArray, high: NDArray) -> None:
        """Mark as decorated the boxes that run from each `low` to just before its `high`.

        Each box adds ±1 at its corners, and cumulative sums then give the union of the boxes.
        """
        (left, top), (right, bottom) = (
            one.clip(0, self._size).astype(int).T for one in (low, high)
        )
        marks = np.zeros((self._size[1] + 1, self._size[0] + 1), np.int64)
        for y, x, sign in (
            (top, left, 1),
            (top, right, -1),
            (bottom, left, -1),
            (bottom, right, 1),
        ):
            np.add.at(marks.ravel(), y * marks.shape[1] + x, sign)
        covered = marks.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0
        self.bare[covered], self._decorated[covered] = False, True
