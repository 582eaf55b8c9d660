"""Writing down which cells' light has changed, and reading it back."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...components.content.scenario import MAX_MAP_SIDE
from ...components.scene import LightChanged, LightPacked
from ...systems.vision.kernels import Levels

AnyLightChange = LightChanged | LightPacked
_MOST_LISTED = 4096
_GAP, _BYTES_A_CELL = np.dtype("<i4"), 5


def is_vast(change: object) -> bool:
    """Whether a light change is too large to list. Version 1 replays listed even those."""
    return isinstance(change, LightPacked) or (
        isinstance(change, LightChanged) and len(change.cells) > _MOST_LISTED
    )


def differs_vastly(before: Levels, after: Levels) -> bool:
    return after.size > _MOST_LISTED and int(np.count_nonzero(after != before)) > _MOST_LISTED


def light_change(before: Levels, after: Levels) -> AnyLightChange | None:
    cells = (after != before).ravel().nonzero()[0]
    if not len(cells):
        return None
    if len(cells) <= _MOST_LISTED:
        return LightChanged(tuple(cells.tolist()), tuple(after.take(cells).tolist()))
    gaps = np.diff(cells, prepend=0).astype(_GAP)
    return LightPacked(zlib.compress(gaps.tobytes() + after.take(cells).tobytes(), level=3))


def cells_and_levels(change: AnyLightChange) -> tuple[NDArray[Any], NDArray[Any]]:
    """The flat indices of the changed cells, and their new levels. Damaged data gives no cells."""
    if isinstance(change, LightChanged):
        return np.array(change.cells), np.array(change.levels)
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(change.data, _BYTES_A_CELL * MAX_MAP_SIDE**2 + 1)
    except zlib.error:
        data = b""
    count, rest = divmod(len(data), _BYTES_A_CELL)
    count *= stream.eof and not rest
    cells = np.frombuffer(data, _GAP, count).cumsum(dtype=np.int64)
    return cells, np.frombuffer(data, np.int8, count, _GAP.itemsize * count)
