"""The terrain in its own colours, before any light falls on it."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from ....components.content.backdrop import Backdrop
from ....engine.replay.lexicon import Entry
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from . import tiles
from .backdrop import Artwork, Pile

_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1))


class Look(NamedTuple):
    symbol: str
    variant: int
    solid: bool
    walls: tuple[bool, ...]
    """Which of the cells around are solid."""
    pile: Pile | None
    """The map's own tiles."""


class Ground:
    def __init__(self, glossary: Glossary, backdrop: Backdrop | None = None) -> None:
        self._tiles, self._backdrop = glossary.tiles, backdrop
        self._walls = {s for s, tile in self._tiles.items() if tile.opaque and not tile.operated_by}
        self._artwork: Artwork | None = None
        self._rows: tuple[str, ...] = ()
        self._looks: dict[tuple[int, int], Look | None] = {}
        self._image = lru_cache(maxsize=4096)(self._draw)

    def paint(self, scene: Scene, cells: Rect, size: int) -> Surface:
        surface = Surface((cells.width * size, cells.height * size))
        surface.fill(tiles.ROCK)
        surface.fblits(
            [
                (image, ((x - cells.left) * size, (y - cells.top) * size))
                for y in range(cells.top, cells.bottom)
                for x in range(cells.left, cells.right)
                if (image := self.picture(scene.rows, x, y, size))
            ]
        )
        return surface

    def picture(self, rows: tuple[str, ...], x: int, y: int, size: int) -> Surface | None:
        """A cell's picture, or None for bare rock. Cells that look alike share one picture."""
        if rows is not self._rows and rows != self._rows:
            self._looks = {}
        self._rows = rows
        if self._backdrop and not self._artwork:
            self._artwork = Artwork(self._backdrop, len(rows[0]), len(rows))
        if (x, y) not in self._looks:
            self._looks[x, y] = self._look(x, y)
        return (look := self._looks[x, y]) and self._image(look, size)

    def _look(self, x: int, y: int) -> Look | None:
        """None for bare rock that no open ground touches."""
        symbol, solid = self._rows[y][x], self._is_wall(x, y)
        walls = tuple(self._is_wall(x + dx, y + dy) for dx, dy in _AROUND)
        pile = self._artwork.pile(x, y, symbol, solid) if self._artwork else None
        if solid and all(walls) and not pile:
            return None
        variant = tiles.VARIANTS[(x * 7919 ^ y * 104729) // 3 % len(tiles.VARIANTS)]
        # VARIANTS has repeats. Use the first index, so that cells which look alike are drawn once.
        return Look(symbol, tiles.VARIANTS.index(variant), solid, walls, pile)

    def _is_wall(self, x: int, y: int) -> bool:
        inside = 0 <= y < len(self._rows) and 0 <= x < len(self._rows[0])
        return not inside or self._rows[y][x] in self._walls

    def _draw(self, look: Look, size: int) -> Surface:
        symbol, variant, solid, walls, pile = look
        kind, plain = self._tiles[symbol], Entry("wall" if solid else "floor")
        if not (pile and self._artwork):
            return tiles.tile(kind, symbol, variant, solid, walls, size)
        image = tiles.tile(plain, symbol, variant, solid, walls, size).copy()
        image.fblits([(self._artwork.sprite(*one, size), (0, 0)) for one in pile.tiles])
        if not pile.complete:
            tiles.add_fitting(image, kind, symbol, solid, walls)
            if solid:
                tiles.outline(image, walls)
        return image
