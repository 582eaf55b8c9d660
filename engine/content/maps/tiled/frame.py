"""From Tiled's pixels, chunks and shapes to the map's cells."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....components.content.backdrop import MAX_LAYER_CELLS, MAX_REACH, TILE_NUMBER, TRANSPOSED
from .....components.record import Cell
from ....errors import ContentError
from ..grid import check_size
from ..pictures import measure_picture
from .cells import Numbers, Patch
from .document import Document, Leaf
from .records import Object
from .shapes import SQUARE, Points, crossed, inside, outline_of

_MAX_WORK = 8 * MAX_LAYER_CELLS
_LEAST_WORK = 1000
"""The least work that is counted for one edge of a shape, in cells, however small the shape."""
_PROBES = (np.mgrid[:16, :16] + 0.5) / 16
_FULL = 0.75
"""Collision shapes fill a tile if they cover more than this share of it, as a circle does."""
_SNAP = 1 / 32
"""A line that was drawn by hand this near to the grid was meant to be on it."""


class Cover(NamedTuple):
    cells: NDArray[np.int64]
    """As rows of `x, y`."""
    is_line: bool


class Frame:
    """The map's rectangle of cells. For an infinite map, the smallest that holds all its tiles."""

    def __init__(self, document: Document) -> None:
        self._document, root = document, document.map
        self._grid = np.array([root.tilewidth, root.tileheight], float)
        self._work = 0
        self.left, self.top, self.width, self.height = 0, 0, root.width, root.height
        self._box, self.is_solid = cache(self._tile_box), cache(self._is_solid)
        corners = [
            (x + int(along(columns)), y + int(along(rows)))
            for leaf in (document.leaves if root.infinite else ())
            for x, y, numbers in self._shifted(leaf)
            if numbers.any()
            for rows, columns in [numbers.nonzero()]
            for along in (np.min, np.max)
        ]
        if corners:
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

    def tile_boxes(self, gids: list[int]) -> Points:
        """A painted tile's left, top, width and height, in cells from its own cell's corner."""
        return np.array(list(map(self._box, gids))).reshape(-1, 4)

    def spans(self, gids: list[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each tile, the first cell that it covers and the one past the last, as offsets."""
        corners, sizes = np.hsplit(self.tile_boxes(gids).clip(-MAX_REACH, MAX_REACH), 2)
        spare = np.maximum(0, 1 - sizes) / 2  # a small tile counts as filling a cell
        low = np.ceil(corners - spare - 0.5).astype(int)
        return low, np.maximum(low + 1, np.ceil(corners + sizes + spare - 0.5).astype(int))

    def slip(self, leaf: Leaf) -> Points:
        """What is left of a layer's offset, once its tiles have moved by whole cells."""
        offset = leaf.offset / self._grid
        return offset - offset.round()

    def cell(self, leaf: Leaf, thing: Object) -> Cell:
        """The cell under an object's middle."""
        outline = self.outline(leaf, thing)
        x, y = map(math.floor, (outline.min(axis=0) + outline.max(axis=0)) / 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ContentError("it is off the map")
        return x, y

    def cover(self, leaf: Leaf, thing: Object) -> Cover:
        """The cells whose middles an object covers and, if it is thin, those it runs through."""
        outline, size = self.outline(leaf, thing), (self.width, self.height)
        if thing.polyline:
            outline = np.where(np.abs(outline - outline.round()) < _SNAP, outline.round(), outline)
        least, most = outline.min(axis=0).clip(0, size), outline.max(axis=0).clip(0, size)
        low, high = least.astype(int), np.minimum(most + 1, size).astype(int)
        self._spend(len(outline), math.prod(high - low))
        y, x = np.mgrid[low[1] : high[1], low[0] : high[0]] + 0.5
        covered = np.zeros(x.shape, bool) if thing.polyline else inside(outline, x, y)
        # A shape that covers fewer cells than this must have gaps, so it is treated as a line.
        if is_line := covered.sum() < max(1, np.floor(most - least).sum() - 2):
            covered |= crossed(outline, x, y, closed=not thing.polyline)
        return Cover(np.argwhere(covered)[:, ::-1] + low, bool(is_line))

    def outline(self, leaf: Leaf, thing: Object) -> Points:
        """An object's outline in cells.

        A tile's corners go clockwise from the top left of its picture.
        """
        corners = None
        if number := thing.gid & TILE_NUMBER:
            size = np.array([thing.width, thing.height])
            size = np.where(size, size, self._size(number))
            way = self._document.sheet(number).tileset.objectalignment
            way = "bottomleft" if way == "unspecified" else way
            across = 0 if "left" in way else 1 if "right" in way else 0.5
            down = 0 if "top" in way else 1 if "bottom" in way else 0.5
            corner, shown = self._fitted(number, size)
            corners = corner - size * (across, down) + SQUARE * shown
        return self._in_cells(leaf, outline_of(thing, corners))

    def image(self, leaf: Leaf) -> Points | None:
        """The corners of an image layer's picture, or None if nothing tells its size."""
        layer = leaf.layer
        size = layer.imagewidth, layer.imageheight
        size = size if all(size) else measure_picture(self._document.path.parent / layer.image)
        return self._in_cells(leaf, SQUARE * size) if size else None

    def _tile_box(self, gid: int) -> Points:
        number = gid & TILE_NUMBER
        on_grid = self._document.sheet(number).tileset.tilerendersize == "grid"
        size = self._grid if on_grid else self._size(number)
        corner, shown = self._fitted(number, size)
        corner[1] += self._grid[1] - size[1]  # a tile is anchored at its cell's bottom left
        if gid & TRANSPOSED:
            corner += (shown - shown[::-1] + size[1] - size[0]) / 2
            shown = shown[::-1]
        return np.concatenate([corner / self._grid, shown / self._grid])

    def _is_solid(self, number: int) -> bool:
        """Whether the tile's collision shapes fill it."""
        if not (collision := self._document.tile(number).objectgroup):
            return False
        (y, x), covered = _PROBES, np.zeros(_PROBES[0].shape, bool)
        for shape in collision.objects:
            if not shape.polyline or shape.polyline[0] == shape.polyline[-1]:
                self._spend(len(outline := outline_of(shape) / self._size(number)), x.size)
                covered |= inside(outline, x, y)
        return bool(covered.mean() > _FULL)

    def _size(self, number: int) -> Points:
        size = self._document.sheet(number).size(number)
        return np.array(size, float) if all(size) else self._grid

    def _fitted(self, number: int, size: Points) -> tuple[Points, Points]:
        """Where a tile's picture is in a box of that size, and how large."""
        tileset, own = self._document.sheet(number).tileset, self._size(number)
        scale = (size / own).min() if tileset.fillmode == "preserve-aspect-fit" else size / own
        offset = np.array([tileset.tileoffset.x, tileset.tileoffset.y])
        return (size - own * scale) / 2 + offset * scale, own * scale

    def _in_cells(self, leaf: Leaf, pixels: Points) -> Points:
        outline = (pixels + leaf.offset) / self._grid
        if not (np.abs(outline) < 1e12).all():
            raise ContentError("it is off the map")
        return outline - (self.left, self.top)

    def _shifted(self, leaf: Leaf) -> list[Patch]:
        across, down = map(round, (leaf.offset / self._grid).tolist())
        return [Patch(x + across - self.left, y + down - self.top, n) for x, y, n in leaf.patches]

    def _spend(self, edges: int, cells: int) -> None:
        self._work += edges * max(_LEAST_WORK, cells)
        if self._work > _MAX_WORK:
            raise ContentError("the map's shapes are over the limit; paint some of them as tiles")
