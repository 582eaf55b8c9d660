"""Light levels as rows of text: a digit for each cell, or a dot where it is unseen."""

from collections.abc import Sequence

import numpy as np

from ..systems.vision.kernels import Levels

_LEVELS, _SYMBOLS = b"\xff\0\1\2\3\4\5", b".012345"
_TO_TEXT, _FROM_TEXT = bytes.maketrans(_LEVELS, _SYMBOLS), bytes.maketrans(_SYMBOLS, _LEVELS)


def levels_to_rows(levels: Levels) -> tuple[str, ...]:
    text, width = levels.tobytes().translate(_TO_TEXT).decode(), levels.shape[1]
    return tuple([text[start : start + width] for start in range(0, len(text), width)])


def rows_to_levels(rows: Sequence[str], like: Sequence[str]) -> Levels:
    """Parse rows of light levels. Raises ValueError if invalid, or not in the shape of `like`."""
    text = bytearray("".join(rows), "ascii", "replace")
    fits = text and list(map(len, rows)) == list(map(len, like))
    if not fits or text.translate(None, _SYMBOLS):
        raise ValueError("the light does not fit the map")
    cells = text.translate(_FROM_TEXT)
    return np.frombuffer(cells, np.int8).reshape(len(rows), -1)
