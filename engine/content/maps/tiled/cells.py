"""A tile layer's numbers. pytiled-parser would unpack them without a bound, and byte by byte."""

import zlib
from base64 import b64decode
from typing import NamedTuple

import numpy as np
import zstd
from numpy.typing import NDArray

from ....errors import ContentError

Numbers = NDArray[np.uint32]

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Patch(NamedTuple):
    """A whole layer, or one chunk of an infinite one."""

    x: int
    y: int
    numbers: Numbers


def decode(data: str | list[int], encoding: str, compression: str, count: int) -> Numbers:
    if isinstance(data, list):
        numbers = np.array(data, np.uint32) if len(data) == count else None
    elif encoding == "csv":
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
    """Never much more than the size. What would be more, or is cut off, gives nothing."""
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        unpacked = stream.decompress(packed, size + 1)
        return unpacked if stream.eof else b""
    if compression == "zstd":
        return zstd.decompress(packed) if _is_zstd_frame_of(size, packed) else b""
    if compression:
        raise ContentError(f"its compression is {compression!r}, and not zlib, gzip or zstd")
    return packed


def _is_zstd_frame_of(size: int, packed: bytes) -> bool:
    """The zstd package takes no bound but the sizes that frames declare (RFC 8878, 3.1.1)."""
    if packed[:4] != b"\x28\xb5\x2f\xfd":
        return False
    flags = packed[4]
    single_segment, checksum = flags >> 5 & 1, flags >> 2 & 1
    at = 6 - single_segment + (0, 1, 2, 4)[flags & 3]
    digits = (single_segment, 2, 4, 8)[flags >> 6]
    declared = int.from_bytes(packed[at : at + digits], "little") + 256 * (digits == 2)
    at, last = at + digits, False
    while not last and at < len(packed):
        block = int.from_bytes(packed[at : at + 3], "little")
        last, is_run = block & 1, block >> 1 & 3 == 1
        at += 3 + (1 if is_run else block >> 3)
    return declared == size and at + 4 * checksum == len(packed)
