"""Measuring pictures, laying one under a text map, and finding those of version-1 replays."""

import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from warnings import catch_warnings

import numpy as np

from ....components.content.backdrop import Backdrop, Decal, Picture, Sprite
from ....systems.board.terrain import FLOOR, Terrain
from ...errors import ContentError
from ...paths import data_folder
from ..pictures import FORMATS, is_local, read_picture, size_of
from .grid import grid_of


def measure_picture(path: Path) -> tuple[int, int] | None:
    """A picture's width and height, read from its header alone."""
    from PIL import Image  # most fights have no pictures

    quietly = catch_warnings(action="ignore")  # size warnings do not matter: no pixel is decoded
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError), quietly:
        if is_local(path) and path.is_file():
            with Image.open(path, formats=FORMATS) as image:
                return image.size
    return None


def stretched_under(terrain: Terrain, digest: str, data: bytes) -> Backdrop | None:
    """A backdrop that stretches one picture under the whole map.

    The picture stands in for the tiles that never change. It lies beneath floor, and beneath tiles
    that can change, can move or have their own look, so that whatever comes there is drawn over it.
    """
    try:
        sprite = Sprite(0, (0, 0, *size_of(data)))
    except ContentError:
        return None
    over = [
        ord(symbol)
        for symbol, tile in terrain.tileset.by_symbol.items()
        if symbol == FLOOR or tile.becomes or tile.pushable or tile.look
    ]
    grid = grid_of("\n".join(terrain.board.rows))
    planes = np.stack([grid, np.isin(grid, over), np.zeros_like(grid)]).astype("<u4")
    decal = Decal(1, 0, (0.0, 0.0), (float(terrain.width), 0.0), (0.0, float(terrain.height)))
    return Backdrop(
        (Picture(digest),), {1: sprite}, (255,), zlib.compress(planes.data, 1), (decal,)
    )


def find_picture(digest: str) -> bytes | None:
    """Find a picture for a version-1 replay, which holds none itself.

    The release that wrote such replays noted each picture's path in the data folder.
    """
    try:
        note = (data_folder() / "pictures" / digest).read_text("utf-8", "surrogateescape")
        data = read_picture(Path(note))
    except (OSError, ContentError):
        return None
    return data if sha256(data).hexdigest() == digest else None
