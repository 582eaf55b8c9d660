"""Where a point's rays fall, more finely than by cells. Arrays here are indexed `[x, y]`."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from ....components.record import Cell
from ....engine.replay.scene import Scene
from ..glossary import Glossary

Field = NDArray[np.floating]
Flags = NDArray[np.bool_]

FURTHEST = 24
"""How many cells rays are traced for. Further out, light is drawn from the cells' levels alone."""
_RAYS = 160
"""The number of rays in each quarter of the circle."""
_PENUMBRA = (-7, -5, -3, -1, 1, 3, 5, 7)
"""The neighbouring rays that a sample averages, so that a shadow softens with its length."""
_ROWS = FURTHEST + 2


class Beam(NamedTuple):
    """For each sample of some cells: how far it is from a point, and how much of it is reached."""

    cells: Rect
    distance: Field
    reached: Field


def walls_of(scene: Scene, glossary: Glossary) -> Flags:
    """The cells that stop light, as far as the viewpoint knows."""
    opaque = np.zeros(128, np.bool_)
    opaque[[ord(symbol) for symbol, tile in glossary.tiles.items() if tile.opaque]] = True
    return opaque[symbols_of(scene)]


def symbols_of(scene: Scene) -> NDArray[np.uint8]:
    return np.frombuffer("".join(scene.rows).encode(), np.uint8).reshape(scene.light.shape).T


def beam(walls: Flags, at: Cell, reach: int, fine: int, within: Rect) -> Beam | None:
    """The rays from `at`, with `fine` samples across a cell, cut to the cells `within`."""
    reach = min(reach, FURTHEST)
    square = Rect(at[0] - reach, at[1] - reach, 2 * reach + 1, 2 * reach + 1)
    if not (cells := square.clip(within)):
        return None
    around, known = np.zeros(square.size, np.bool_), square.clip((0, 0), walls.shape)
    around[part_of(square, known)] = walls[known.left : known.right, known.top : known.bottom]
    part = part_of(square, cells, fine)
    distance = _fan(fine).distance[_middle(reach, fine)]
    return Beam(cells, distance[part], _reached(around.tobytes(), reach, fine)[part])


def part_of(whole: Rect, part: Rect, fine: int = 1) -> tuple[slice, slice]:
    """The samples of `part`, in an array that covers `whole`."""
    x, y = (part.x - whole.x) * fine, (part.y - whole.y) * fine
    return np.s_[x : x + part.width * fine, y : y + part.height * fine]


@lru_cache(maxsize=128)
def _reached(walls: bytes, reach: int, fine: int) -> Field:
    fan, side = _fan(fine), 2 * reach + 1
    passed = fan.across[:, :reach] * side + fan.down[:, :reach] + side * side // 2
    blocked = np.frombuffer(walls, np.bool_).take(passed)
    ends = np.where(blocked.any(axis=1), blocked.argmax(axis=1) + 1, reach + 1)
    # Make a table by ray and row, so that each sample takes one look-up.
    spread = max(_PENUMBRA)
    ring = np.concatenate([ends[-spread:], ends, ends[:spread]])
    clear = (np.arange(_ROWS) <= ring[:, None]).view(np.uint8)
    soft = np.add.reduce([clear[spread + turn :][: len(ends)] for turn in _PENUMBRA], dtype="u1")
    # The rules light a cell whose middle is just on a shadow's edge.
    lit = np.minimum(1, soft * np.float32(2 / len(_PENUMBRA)))
    return lit.take(fan.places[_middle(reach, fine)])


def _middle(reach: int, fine: int) -> tuple[slice, slice]:
    """The samples of the fan that are within this reach."""
    span = slice((FURTHEST - reach) * fine, (FURTHEST + reach + 1) * fine)
    return span, span


class _Fan(NamedTuple):
    distance: Field
    places: NDArray[np.intp]
    """Each sample's index in a table by ray and row."""
    across: NDArray[np.intp]
    down: NDArray[np.intp]
    """The cell that each ray passes in each row."""


@lru_cache(maxsize=4)
def _fan(fine: int) -> _Fan:
    """The rays' geometry. One fan serves every reach, so a new kind of light drops no frame.

    As in the rules, a ray is stopped by the cell that it is in as it crosses the middle of a row,
    so these shadows fall on the same cells as the rules' shadows.
    """
    samples = np.arange((2 * FURTHEST + 1) * fine, dtype=np.float32)
    offsets = (samples + 0.5) / fine - 0.5 - FURTHEST
    x, y = np.meshgrid(offsets, offsets, indexing="ij")
    depth = np.maximum(np.maximum(abs(x), abs(y)), 1e-6)
    # Each sample's direction, as a distance from 0 to 8 round the edge of a square.
    way = np.where(x >= y, 2 + (x + y) / depth, 6 - (x + y) / depth)
    ray = (way * _RAYS / 2).astype(np.int32) % (4 * _RAYS)

    ways = (np.arange(4 * _RAYS) + 0.5) * 2 / _RAYS
    corners, rows = range(0, 9, 2), np.arange(1, FURTHEST + 1)
    across, down = (
        np.rint(np.outer(np.interp(ways, corners, turns), rows)).astype(np.intp)
        for turns in ((-1, 1, 1, -1, -1), (-1, -1, 1, 1, -1))
    )
    return _Fan(np.hypot(x, y), ray * _ROWS + np.ceil(depth).astype(np.intp), across, down)
