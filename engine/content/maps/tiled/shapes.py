"""The outline of an object, and the points and cells that an outline covers."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .records import Object

Points = NDArray[np.float64]
Mask = NDArray[np.bool_]

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_CIRCLE = np.array([(math.cos(math.tau * n / 32), math.sin(math.tau * n / 32)) for n in range(32)])
_TRIM = 1e-4
"""Lines are shortened by this much, so that one ending on the grid does not enter the next cell."""
_NUDGE = (1e-6, 1.618e-6)
"""Lines are shifted by this much. A line along the grid then takes the cells to its right or below
it, and a line through a corner also takes a cell beside the corner, leaving no diagonal gap."""


def outline_of(thing: Object, corners: Points | None = None) -> Points:
    """An object's outline in pixels, rotated about its position. For a tile, pass its `corners`."""
    size = np.array([thing.width, thing.height])
    if corners is not None:
        points = corners
    elif path := thing.polygon or thing.polyline:
        points = np.array([(point.x, point.y) for point in path])
    elif thing.ellipse:
        points = (1 + _CIRCLE) * size / 2
    elif thing.capsule:
        radius = size.min() / 2
        points = (1 + _CIRCLE) * radius + (_CIRCLE > 0) * (size - 2 * radius)
    else:
        points = SQUARE * size
    cos, sin = (round(f(math.radians(thing.rotation)), 12) for f in (math.cos, math.sin))
    return points[:, :1] * (cos, sin) + points[:, 1:] * (-sin, cos) + (thing.x, thing.y)


def inside(outline: Points, x: Points, y: Points) -> Mask:
    covered = np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in pairwise([*outline, outline[0]]):
        if ay != by:
            covered ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return covered


def crossed(outline: Points, x: Points, y: Points, closed: bool) -> Mask:
    """Which cells an outline runs through. `x` and `y` are the middles of the cells."""
    if closed:
        low, high = outline.min(axis=0), outline.max(axis=0)
        trim = np.minimum(_TRIM, (high - low) / 2)
        path = np.vstack([outline, outline[0]]).clip(low + trim, high - trim)
    else:
        path = outline.copy() if len(outline) > 1 else outline[[0, 0]]
        if (path[0] != path[-1]).any():
            path[[0, -1]] += _TRIM * np.sign(path[[1, -2]] - path[[0, -1]])
    covered = np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in pairwise(path + _NUDGE):
        reached = (np.abs(x - (ax + bx) / 2) <= (abs(bx - ax) + 1) / 2) & (
            np.abs(y - (ay + by) / 2) <= (abs(by - ay) + 1) / 2
        )
        aside = np.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax))
        covered |= reached & (aside <= (abs(bx - ax) + abs(by - ay)) / 2)
    return covered
