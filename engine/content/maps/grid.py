"""A map as an array of its symbols' codes, and the connected regions of its ground."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....components.content.scenario import MAX_MAP_SIDE
from ....components.record import Cell
from ....systems.board.kernels import WALL as SOLID
from ....systems.board.terrain import Tileset
from ....systems.vision.kernels import Mask
from ...errors import ContentError

Grid = NDArray[np.uint8]
"""Indexed `[y, x]`."""

FLOOR, WALL = b".#"


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1 or max(width, height) > MAX_MAP_SIDE:
        limit = f"{MAX_MAP_SIDE}×{MAX_MAP_SIDE}"
        raise ContentError(f"the map is {width}×{height}, and the limits are 1×1 and {limit}")


def text_of(grid: Grid) -> str:
    return b"\n".join(row.tobytes() for row in grid).decode("ascii")


def grid_of(text: str) -> Grid:
    rows = text.encode("ascii").split(b"\n")
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def walkable(grid: Grid, tileset: Tileset) -> Mask:
    """The cells that can be walked on. Doors count, since anyone can open them."""
    costs = np.frombuffer(tileset.tables["walk-plan"], np.uint8)[grid]
    return (costs > 0) & (costs != SOLID)


class Flood:
    """A flood fill by orthogonal steps, which no rule about corners can forbid.

    It reaches each cell once. For speed, cells are flat indices into a grid with a closed border.
    """

    def __init__(self, passable: Mask) -> None:
        self._stride = passable.shape[1] + 2
        self._dry = bytearray(np.pad(passable, 1).tobytes())

    def rings(self, start: Cell) -> Iterator[list[Cell]]:
        """The cells at each number of steps from the start."""
        for ring in self._rings((start[1] + 1) * self._stride + start[0] + 1):
            yield [(at % self._stride - 1, at // self._stride - 1) for at in ring]

    def regions(self) -> Iterator[NDArray[np.int64]]:
        """Each connected region, as an array whose rows are `x, y`."""
        start = 0
        while (start := self._dry.find(1, start)) >= 0:
            y, x = np.divmod([at for ring in self._rings(start) for at in ring], self._stride)
            yield np.column_stack((x, y)) - 1

    def _rings(self, start: int) -> Iterator[list[int]]:
        dry, stride, ring = self._dry, self._stride, [start]
        dry[start] = 0
        while ring:
            yield ring
            inner, ring = ring, []
            for at in inner:
                for near in (at - 1, at + 1, at - stride, at + stride):
                    if dry[near]:
                        dry[near] = 0
                        ring.append(near)


def nearest(cells: NDArray[np.int64], goal: Cell) -> Cell:
    x, y = cells[np.abs(cells - goal).sum(axis=1).argmin()].tolist()
    return x, y
