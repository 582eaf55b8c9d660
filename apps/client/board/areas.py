"""The cells that an area is drawn on, found from a scene, since a replay has no rules to ask."""

import math

import numpy as np
from pygame import Rect, Vector2

from ....components.content.abilities import Area
from ....components.record import Cell
from ....systems.movement.geometry import ray, within_radius
from .shadows import Flags, beam


def covered(walls: Flags, area: Area, user: Cell, at: Cell) -> dict[Cell, float]:
    """Each with how far along the way it is, from 0 to 1."""
    origin, aim = at if area.shape == "burst" else user, Vector2(at) - user
    if not (found := beam(walls, origin, area.size + 1, 1, Rect((0, 0), walls.shape))):
        return {}
    lit = [(x, y) for x, y in (np.argwhere(found.reached > 0.3) + found.cells.topleft).tolist()]
    if area.shape == "line":
        cells = set(lit).intersection(ray(user, at, area.size))
    else:
        cells = {cell for cell in lit if within_radius(origin, cell, area.size)}
    if area.shape == "cone":
        ways = {cell: Vector2(cell) - user for cell in cells}
        cells = {cell for cell, way in ways.items() if way.dot(aim) >= max(1, abs(way.cross(aim)))}
    far = {cell: math.dist(origin, cell) for cell in cells if not walls[cell]}
    furthest = max([1, *far.values()])
    return {cell: length / furthest for cell, length in far.items()}
