"""`field_of_view` beside tcod's symmetric shadowcasting."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov
from timing import Pair, side_by_side

from gloam.systems.vision import field_of_view

SIZES, WALL_SHARES, RADII = (32, 64, 128, 256), (0.0, 0.05, 0.25), (None, 8)
ORIGINS = 20


def compare(seconds: float) -> Iterator[tuple[str, Pair]]:
    for size, walls, radius in product(SIZES, WALL_SHARES, RADII):
        name = f"{size}², {walls:.0%} walls, {f'radius {radius}' if radius else 'no radius'}"
        yield name, _case(size, walls, radius, seconds)


def _case(size: int, walls: float, radius: int | None, seconds: float) -> Pair:
    random = np.random.default_rng(size)
    clear = random.random((size, size)) >= walls
    origins = random.permutation(np.argwhere(clear))[:ORIGINS].tolist()

    def ours() -> int:
        for y, x in origins:
            field_of_view(clear, (x, y), radius)
        return len(origins)

    def peer() -> int:
        for y, x in origins:
            compute_fov(clear, (y, x), radius or 0, algorithm=FOV_SYMMETRIC_SHADOWCAST)
        return len(origins)

    return side_by_side(ours, peer, seconds, rounds=5)
