"""The cells that an area is drawn on, found from a scene, since a replay has no rules to ask."""

import math

import numpy as np
from pygame import Rect

from ....components.content.abilities import Area
from ....components.record import Cell
from ....engine.rules import in_shape
from .shadows import Flags, beam


def covered(walls: Flags, area: Area, user: Cell, at: Cell) -> dict[Cell, float]:
    """The area's cells, each with its distance from the origin, scaled from 0 to 1."""
    origin = at if area.shape == "burst" else user
    if not (found := beam(walls, origin, area.size + 1, 1, Rect((0, 0), walls.shape))):
        return {}
    lit = [(x, y) for x, y in (np.argwhere(found.reached > 0.3) + found.cells.topleft).tolist()]
    cells = [cell for cell in lit if in_shape(area, user, at, cell) and not walls[cell]]
    far = {cell: math.dist(origin, cell) for cell in cells}
    furthest = max([1, *far.values()])
    return {cell: length / furthest for cell, length in far.items()}
