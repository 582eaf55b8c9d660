"""A map's pictures: their sizes, the one under a typed map, and those of version-1 replays."""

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
    """Its width and height, from its header alone."""
    from PIL import Image  # most fights have no pictures

    quietly = catch_warnings(action="ignore")  # about its size, since no pixel is unpacked
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError), quietly:
        if is_local(path) and path.is_file():
            with Image.open(path, formats=FORMATS) as image:
                return image.size
    return None


def stretched_under(terrain: Terrain, digest: str, data: bytes) -> Backdrop | None:
    """The picture shows each tile that stays put. It lies beneath the others, and beneath floor,
    so that whatever comes there is drawn over it."""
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
    """A version-1 replay holds none. That release noted in the data folder where each was."""
    try:
        note = (data_folder() / "pictures" / digest).read_text("utf-8", "surrogateescape")
        data = read_picture(Path(note))
    except (OSError, ContentError):
        return None
    return data if sha256(data).hexdigest() == digest else None
