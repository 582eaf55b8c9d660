"""The map data that the features need. A map seldom changes, so the arrays are cached."""

from functools import lru_cache

import numpy as np

from ...components.content.objectives import Reach, Zone
from ...engine import View
from ...engine.rules import Terrain, cast
from .kernels import FAR, IN_LINE, NO_WAY, OPAQUE, RADIUS, WALK_PLAN, Bytes, Steps, flood

SPAN = 2 * RADIUS + 1


@lru_cache(maxsize=8)
def layers_of(terrain: Terrain) -> Bytes:
    """The map's layers: opacity, walking cost, cover, hazard, and walking cost with doors open."""
    names = ("walk", "cover", "hazard", "walk-plan")
    return np.stack([(~terrain.clear).view(np.uint8), *map(terrain.layer, names)])


@lru_cache(maxsize=512)
def map_about(terrain: Terrain, x: int, y: int) -> bytes:
    """For each cell within RADIUS of (x, y): the steps to it, plus IN_LINE if it is in line."""
    left, top = max(0, x - RADIUS), max(0, y - RADIUS)
    near = np.s_[top : y + RADIUS + 1, left : x + RADIUS + 1]
    layers = layers_of(terrain)
    clear = layers[OPAQUE][near] == 0
    steps, lines = np.full(clear.shape, FAR, np.int16), np.zeros(clear.shape, np.bool_)
    steps[y - top, x - left] = 0
    flood(layers[WALK_PLAN][near].copy(), steps)
    cast(clear, x - left, y - top, 2 * RADIUS, lines)
    square = np.zeros((SPAN, SPAN), np.uint8)
    corner = square[top - y + RADIUS :, left - x + RADIUS :]
    corner[: len(steps), : len(steps[0])] = steps + IN_LINE * lines
    return square.tobytes()


def goal_of(view: View) -> Zone:
    """The place that matters most: an objective's prize or zone, or else the middle of the map."""
    placed = [one for one in view.objectives if one.zone]
    if one := min(placed, key=lambda one: (one.side != view.side, one.met), default=None):
        prize = isinstance(one.objective, Reach) and view.prizes.get(one.objective.carrying)
        return Zone(prize, prize) if prize else one.zone or Zone((0, 0), (0, 0))
    x, y = view.terrain.width // 2, view.terrain.height // 2
    return Zone((max(0, x - 2), max(0, y - 2)), (x + 2, y + 2))


@lru_cache(maxsize=8)
def steps_to(terrain: Terrain, zone: Zone) -> Steps:
    steps = np.full((terrain.height, terrain.width), NO_WAY, np.int16)
    (left, top), (right, bottom) = zone.first, zone.last
    steps[top : bottom + 1, left : right + 1] = 0
    flood(layers_of(terrain)[WALK_PLAN], steps)
    return steps
