"""A tile layer's numbers, which are never unpacked beyond the size that it states."""

import zlib
from base64 import b64decode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from zstandard import ZstdDecompressor

from .....components.content.backdrop import TILE_NUMBER
from ....errors import ContentError

Numbers = NDArray[np.uint32]

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Patch(NamedTuple):
    """A whole layer, or one chunk of an infinite one."""

    x: int
    y: int
    numbers: Numbers


class Tiles(NamedTuple):
    """The painted tiles of a layer."""

    x: NDArray[np.intp]
    y: NDArray[np.intp]
    gids: list[int]
    """The distinct tile numbers, with their flip bits."""
    which: NDArray[np.intp]
    """Each tile's place in `gids`."""


def tiles_in(plane: Numbers) -> Tiles:
    y, x = (plane & TILE_NUMBER).nonzero()
    gids = np.unique(painted := plane[y, x])
    return Tiles(x, y, gids.tolist(), np.searchsorted(gids, painted))


def decode(data: str | list[int], encoding: str, compression: str, count: int) -> Numbers:
    if isinstance(data, list):
        numbers = np.array(data, np.uint32) if len(data) == count else None
    elif encoding == "csv":
        data = data.removesuffix(",")
        numbers = np.array(data.split(","), np.uint32) if data.count(",") + 1 == count else None
    elif encoding == "base64":
        unpacked = _unpack(b64decode(data), compression, 4 * count)
        numbers = np.frombuffer(unpacked, "<u4") if len(unpacked) == 4 * count else None
    else:
        raise ContentError(f"its encoding is {encoding!r}, and not csv or base64")
    if numbers is None:
        raise ContentError(f"its data is not the {count} tiles that its size calls for")
    return numbers


def _unpack(packed: bytes, compression: str, size: int) -> bytes:
    """Decompress at most `size` + 1 bytes.

    For data that is too long or cut off, the result's length is not `size`, so the caller can tell.
    """
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        unpacked = stream.decompress(packed, size + 1)
        return unpacked if stream.eof else b""
    if compression == "zstd":
        return ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(size + 1)
    if compression:
        raise ContentError(f"its compression is {compression!r}, and not zlib, gzip or zstd")
    return packed
