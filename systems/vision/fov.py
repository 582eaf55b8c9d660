"""Field of view on any grid."""

from operator import index

import numpy as np
from numpy.typing import ArrayLike

from ...components.record import Cell
from .kernels import Mask, cast


def field_of_view(transparent: ArrayLike, origin: Cell, radius: int | None = None) -> Mask:
    """The cells that symmetric shadowcasting reaches from `origin`, walls included (LIT-7).

    `origin` is `(x, y)` and both arrays are indexed `[y, x]`. A radius r holds the cells with
    dx² + dy² ≤ r² + r.

    >>> field_of_view([[True, True, False, True]], (0, 0)).tolist()
    [[True, True, True, False]]
    """
    clear = np.ascontiguousarray(transparent, np.bool_)
    if clear.ndim != 2:
        raise ValueError(f"transparent must have 2 dimensions, not {clear.ndim}")
    height, width = clear.shape
    x, y = index(origin[0]), index(origin[1])
    if not (0 <= x < width and 0 <= y < height):
        raise ValueError(f"origin ({x}, {y}) is outside the {width}×{height} map")
    if radius is not None and radius < 0:
        raise ValueError(f"radius must be 0 or more, not {radius}")
    seen = np.zeros((height, width), np.bool_)
    whole = width + height
    cast(clear, x, y, whole if radius is None else min(index(radius), whole), seen)
    return seen
