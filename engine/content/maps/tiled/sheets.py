"""A tileset's range of a map's tile numbers, and where each tile is in the tileset's picture."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..pictures import measure_picture
from .records import Pictured, Tile, Tileset

Size = tuple[int, int]

MAX_TILE_IDS = 1 << 19
_PLAIN = Tile()


class Sheet:
    def __init__(self, tileset: Tileset, file: Path, first: int) -> None:
        self.tileset, self.file, self.first = tileset, file, first
        self._tiles = {first + tile.id: tile for tile in tileset.tiles}
        self._measured = cache(lambda image: measure_picture(file.parent / image))

    def tile(self, number: int) -> Tile:
        return self._tiles.get(number, _PLAIN)

    def pictures(self) -> Iterator[Path]:
        parts = self.tileset, *self.tileset.tiles
        return (self.file.parent / part.image for part in parts if part.image)

    @property
    def count(self) -> int:
        """One more than the tileset's last id, as far as that can be told."""
        columns, rows = self._layout(self._stated(self.tileset))
        if not (count := self.tileset.tilecount or columns * rows):
            count = MAX_TILE_IDS if self.tileset.image or not self._tiles else 0
        return max([count, *(tile.id + 1 for tile in self.tileset.tiles)])

    def size(self, number: int) -> Size:
        """A tile's size in pixels. Its picture is measured only if the files state no size."""
        tile, usual = self.tile(number), (self.tileset.tilewidth, self.tileset.tileheight)
        if tile.width and tile.height:
            return tile.width, tile.height
        return (tile.image and self._stated(tile)) or usual

    def crop(self, number: int) -> tuple[Pictured, tuple[int, int, int, int]] | None:
        """The tile or tileset that names a tile's picture, and the tile's box in that picture.

        As in Tiled, the picture's true size counts, and not the size that the file states.
        """
        tile, tileset = self.tile(number), self.tileset
        if tile.image:
            if not (size := self._measured(tile.image)):
                return None
            return tile, (tile.x, tile.y, tile.width or size[0], tile.height or size[1])
        columns, rows = self._layout(self._measured(tileset.image) if tileset.image else None)
        if number - self.first >= columns * rows:
            return None
        row, column = divmod(number - self.first, columns)
        left = tileset.margin + column * (tileset.tilewidth + tileset.spacing)
        top = tileset.margin + row * (tileset.tileheight + tileset.spacing)
        return tileset, (left, top, tileset.tilewidth, tileset.tileheight)

    def _stated(self, part: Pictured) -> Size | None:
        if part.imagewidth and part.imageheight:
            return part.imagewidth, part.imageheight
        return self._measured(part.image) if part.image else None

    def _layout(self, size: Size | None) -> Size:
        """The columns and rows of tiles in a picture of that size."""
        tileset = self.tileset
        if not (size and tileset.tilewidth and tileset.tileheight):
            return 0, 0
        width, height = (max(0, side - tileset.margin + tileset.spacing) for side in size)
        return (
            width // (tileset.tilewidth + tileset.spacing),
            height // (tileset.tileheight + tileset.spacing),
        )
