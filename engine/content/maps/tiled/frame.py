"""From Tiled's pixels, chunks and shapes to the map's cells."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import tiled_object as shapes
from pytiled_parser.tiled_object import TiledObject

from .....components.content.backdrop import MAX_LAYER_CELLS
from .....components.record import Cell
from ....errors import ContentError
from ..grid import check_size
from .cells import Numbers, Patch
from .document import Document, Leaf

Points = NDArray[np.float64]

_ROUND = [(1 + math.cos(math.tau * n / 32), 1 + math.sin(math.tau * n / 32)) for n in range(32)]
_MAX_WORK = 8 * MAX_LAYER_CELLS
_LEAST_WORK = 1000
"""What one edge of a shape costs, in cells, however small the shape."""


class Frame:
    """An infinite map is the smallest rectangle that holds its tiles."""

    def __init__(self, document: Document) -> None:
        self._tile_size = document.tile_size
        self._work = 0
        self.left = self.top = 0
        if document.size:
            self.width, self.height = document.size
            return
        corners = [
            (x + int(along(columns)), y + int(along(rows)))
            for leaf in document.leaves
            for x, y, numbers in self._shifted(leaf)
            if numbers.any()
            for rows, columns in [numbers.nonzero()]
            for along in (np.min, np.max)
        ]
        if not corners:
            raise ContentError("the map is infinite and has no tiles, so it has no size")
        xs, ys = zip(*corners, strict=True)
        self.left, self.top = min(xs), min(ys)
        self.width, self.height = max(xs) - self.left + 1, max(ys) - self.top + 1
        check_size(self.width, self.height)

    def plane(self, leaf: Leaf) -> Numbers:
        plane = np.zeros((self.height, self.width), np.uint32)
        for x, y, numbers in self._shifted(leaf):
            if x < self.width and y < self.height:
                part = numbers[max(0, -y) : self.height - y, max(0, -x) : self.width - x]
                plane[max(0, y) :, max(0, x) :][: len(part), : part.shape[1]] = part
        return plane

    def cell(self, leaf: Leaf, thing: TiledObject) -> Cell:
        """The one under its middle."""
        outline = self._outline(leaf, thing)
        x, y = map(math.floor, (outline.min(axis=0) + outline.max(axis=0)) / 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ContentError("it is off the map")
        return x, y

    def cells(self, leaf: Leaf, thing: TiledObject) -> NDArray[np.int64]:
        """As rows of `x, y`: those whose middles it covers, or else those that it runs through."""
        outline, size = self._outline(leaf, thing), (self.width, self.height)
        low = np.floor(outline.min(axis=0)).clip(0, size).astype(int)
        high = np.floor(outline.max(axis=0) + 1).clip(0, size).astype(int)
        self._work += len(outline) * max(_LEAST_WORK, math.prod(high - low))
        if self._work > _MAX_WORK:
            raise ContentError("the map's shapes are over the limit; paint some of them as tiles")
        y, x = np.mgrid[low[1] : high[1], low[0] : high[0]] + 0.5
        covered = np.zeros(x.shape, bool)
        if not isinstance(thing, shapes.Polyline):
            for (ax, ay), (bx, by) in pairwise([*outline, outline[0]]):
                if ay != by:
                    covered ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
        if not covered.any():
            for (ax, ay), (bx, by) in pairwise([*outline, outline[-1]]):
                reached = (np.abs(x - (ax + bx) / 2) <= (abs(bx - ax) + 1) / 2) & (
                    np.abs(y - (ay + by) / 2) <= (abs(by - ay) + 1) / 2
                )
                aside = np.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax))
                covered |= reached & (aside <= (abs(bx - ax) + abs(by - ay)) / 2)
        return np.argwhere(covered)[:, ::-1] + low

    def _shifted(self, leaf: Leaf) -> list[Patch]:
        across, down = (round(o / s) for o, s in zip(leaf.offset, self._tile_size, strict=True))
        return [Patch(x + across - self.left, y + down - self.top, n) for x, y, n in leaf.patches]

    def _outline(self, leaf: Leaf, thing: TiledObject) -> Points:
        """Its corners, in cells."""
        if isinstance(thing, shapes.Polygon | shapes.Polyline):
            points = np.array(thing.points, float)
        elif isinstance(thing, shapes.Ellipse):
            points = np.array(_ROUND) * thing.size / 2
        else:
            points = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
            if isinstance(thing, shapes.Tile):  # it stands on its bottom left corner
                points[:, 1] -= 1
            points *= thing.size
        cos, sin = (round(f(math.radians(thing.rotation)), 12) for f in (math.cos, math.sin))
        turned = points[:, :1] * (cos, sin) + points[:, 1:] * (-sin, cos)
        outline = (turned + thing.coordinates + leaf.offset) / self._tile_size
        if not (np.abs(outline) < 1e12).all():
            raise ContentError("it is off the map")
        return outline - (self.left, self.top)
