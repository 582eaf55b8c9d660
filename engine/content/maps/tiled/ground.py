"""A map's cells. Layers are laid from the bottom up, and hidden ones count too."""

from typing import Any

import numpy as np

from .....components.content.backdrop import MAX_LAYER_CELLS, MAX_LAYERS, TILE_NUMBER
from .....systems.board.terrain import Tileset
from ....errors import ContentError
from ..grid import FLOOR, WALL
from .backdrop import Collage
from .cells import Numbers, tiles_in
from .document import Leaf
from .frame import Frame
from .meanings import Meanings
from .paint import Paint
from .things import Things, blaming

MAX_DISTINCT_TILES = 1 << 16


class Ground:
    def __init__(
        self, frame: Frame, meanings: Meanings, things: Things, collage: Collage, tileset: Tileset
    ) -> None:
        self._frame, self._meanings, self._things, self._collage = frame, meanings, things, collage
        self._symbols = {name: ord(tile.symbol) for name, tile in tileset.by_name.items()}
        self._fixtures = list(tileset.fixtures)
        self._planes, self._numbers = 0, set[int]()
        self.grid = np.full((frame.height, frame.width), FLOOR, np.uint8)
        self.depths: Numbers = np.full(self.grid.shape, MAX_LAYERS, np.uint32)
        """For each cell, how many visible layers lie beneath the Tiled tile that set its terrain.
        It is `MAX_LAYERS` where no visible tile did."""
        self.paint = Paint(frame.width, frame.height)
        self._lines = np.zeros(self.grid.shape, bool)

    def lay(self, leaf: Leaf) -> None:
        if leaf.patches:
            self._lay_tiles(leaf)
        elif leaf.objects:
            self._lay_objects(leaf)
        elif leaf.layer.image and leaf.opacity > 0:
            self._count([])
            corners = self._frame.image(leaf)
            self.paint.add_image(corners, leaf.layer)
            if corners is not None:
                self._collage.add_image(leaf, corners)

    def seal(self) -> None:
        """Fill the corner where a drawn wall meets another wall only diagonally."""
        for step in (1, -1):
            grid, lines, depths = (one[:, ::step] for one in (self.grid, self._lines, self.depths))
            wall, taken = grid == WALL, np.isin(grid, [WALL, *self._fixtures])
            meet = wall[:-1, :-1] & wall[1:, 1:] & (lines[:-1, :-1] | lines[1:, 1:])
            slits = meet & ~taken[1:, :-1] & ~taken[:-1, 1:]
            grid[1:, :-1][slits], depths[1:, :-1][slits] = WALL, MAX_LAYERS

    def _lay_tiles(self, leaf: Leaf) -> None:
        x, y, gids, which = tiles = tiles_in(self._frame.plane(leaf))
        self._count(gids)
        meanings = (self._meanings.of_painted(leaf, gid) for gid in gids)
        symbols = np.array([self._symbols.get(one, 0) for one in meanings], np.uint8)[which]
        low, high = self._frame.spans(gids)
        if (large := (high - low).max(axis=1)[which] > 1).any():
            cells = np.column_stack((x[large], y[large]))
            self.paint.add_boxes(cells + low[which[large]], cells + high[which[large]])
        # A tile counts in its own cell, unless its tileset's offset moves its picture elsewhere.
        if (steps := np.clip(0, low, high - 1)).any():
            x, y = x + steps[which, 0], y + steps[which, 1]
            kept = (x >= 0) & (x < self._frame.width) & (y >= 0) & (y < self._frame.height)
            x, y, symbols = x[kept], y[kept], symbols[kept]
        meant = symbols > 0
        self._lay((y[meant], x[meant]), symbols[meant], self._collage.depth(leaf))
        self.paint.decorate(leaf, (y[~meant], x[~meant]))
        self._collage.add_tiles(leaf, tiles)

    def _lay_objects(self, leaf: Leaf) -> None:
        shown = []
        for thing in leaf.objects:
            if thing in self._things.placed:
                continue
            with blaming(leaf, thing):
                symbol = self._symbols.get(self._meanings.of_object(leaf, thing))
                pictured = bool(thing.gid & TILE_NUMBER and thing.visible)
                if not (symbol or pictured):
                    continue
                cells, is_line = self._frame.cover(leaf, thing)
                where = tuple(cells.T[::-1])
                shown += [thing] * pictured
                if symbol:
                    self._lay(where, symbol, self._collage.depth(leaf) if pictured else MAX_LAYERS)
                    self._lines[where] = is_line and not pictured
                else:
                    self.paint.decorate(leaf, where)
        if shown:
            self._count([thing.gid for thing in shown])
            self._collage.add_objects(leaf, shown)

    def _lay(self, where: Any, symbols: Any, depth: int) -> None:
        self.grid[where], self.depths[where] = symbols, depth
        self.paint.bare[where] = False

    def _count(self, gids: list[int]) -> None:
        self._planes += 1
        self._numbers.update(gid & TILE_NUMBER for gid in gids)
        cells = self._planes * self.grid.size
        if cells > MAX_LAYER_CELLS or len(self._numbers) > MAX_DISTINCT_TILES:
            limits = f"{MAX_LAYER_CELLS:,} cells in all its layers, or {MAX_DISTINCT_TILES:,} tiles"
            raise ContentError(f"the map is over the limit of {limits}")
