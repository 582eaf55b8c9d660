"""Finding the pictures of a map's tiles. Those that are missing are left out."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from .....components.content.backdrop import TILE_NUMBER, Backdrop, Picture, Sprite
from ..grid import Grid
from ..pictures import note_picture
from .cells import Numbers
from .document import Document


def backdrop_of(
    document: Document, grid: Grid, depths: Numbers, layers: list[tuple[Numbers, int]]
) -> Backdrop | None:
    """The layers are the visible ones, each with its opacity."""
    pictures: list[Picture] = []

    @cache
    def index_of(path: Path, see_through: tuple[int, int, int] | None) -> int | None:
        if (digest := note_picture(path)) is None:
            return None
        pictures.append(Picture(digest, see_through))
        return len(pictures) - 1

    sprites = {}
    for number in sorted({n for plane, _ in layers for n in numbers_in(plane)}):
        (tileset, folder), own_id, tile = document.tile(number)
        if tile and tile.image:
            image, box = tile.image, (tile.x, tile.y, tile.width, tile.height)
        elif tileset.image and tileset.columns > 0 and own_id < tileset.tile_count:
            row, column = divmod(own_id, tileset.columns)
            width, height = tileset.tile_width, tileset.tile_height
            left = tileset.margin + column * (width + tileset.spacing)
            top = tileset.margin + row * (height + tileset.spacing)
            image, box = tileset.image, (left, top, width, height)
        else:
            continue
        see_through = tileset.transparent_color[:3] if tileset.transparent_color else None
        index = index_of((folder / image).resolve(), see_through)
        if index is not None and all(type(n) is int and 0 <= n <= 1 << 16 for n in box):
            sprites[number] = Sprite(index, box)
    if not sprites:
        return None
    planes = np.stack([grid, depths, *(plane for plane, _ in layers)]).astype("<u4", copy=False)
    opacities = tuple(opacity for _, opacity in layers)
    return Backdrop(tuple(pictures), sprites, opacities, zlib.compress(planes.data, 1))


def numbers_in(plane: Numbers) -> list[int]:
    """Of its tiles, without their flips."""
    return [number for number in np.unique(plane & TILE_NUMBER).tolist() if number]
