"""The ground that a generator works on."""

from collections.abc import Iterator, Sequence
from hashlib import shake_256
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .....components.content.objectives import Zone
from .....components.content.scenario import PlacedLight
from .....components.record import Cell
from .....systems.board.terrain import Tileset
from .....systems.rules.dice import derive_seed
from .....systems.vision.kernels import Mask
from ..grid import FLOOR, WALL, Flood, Grid, nearest, walkable

T = TypeVar("T")

DOOR, OPEN_DOOR, CRATE, LOW_WALL, RUBBLE, MIRE, WATER, CHASM, THORNS, SHELTER = b"+/xo,;~_%:"
_REACH = 13, 7
"""How far a camp lies from the middle at most, so that sides meet on a map of any size."""
_MOST_LIGHTS = 1000
_POCKET = 6
"""Cut-off ground smaller than this is filled in."""


class Site:
    """On a mirrored site, whatever is put on a cell is put on its twin across the middle too.

    Chance comes from standard hashes, and the arithmetic is in whole numbers, so that a seed gives
    one map on every machine and with every version of Python and numpy.
    """

    def __init__(self, width: int, height: int, mirror: bool, key: int) -> None:
        self.width, self.height, self.mirror = width, height, mirror
        self.grid: Grid = np.full((height, width), WALL, np.uint8)
        self.lights: dict[Cell, str] = {}
        self._key, self._draws = key, 0
        self.middle = width // 2, height // 2
        across, down = min(_REACH[0], width // 2 - 3), min(_REACH[1], height // 2 - 3)
        camp = self.middle[0] - across, self.middle[1] + down * self.pick((-1, 1))
        self.camps = camp, self.twin(camp)

    def between(self, least: int, most: int) -> int:
        self._draws += 1
        return least + derive_seed(self._key, self._draws) % (most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def some(self, choices: Sequence[T], count: int) -> list[T]:
        """Pick `count` of the choices at random, each at most once."""
        left = list(choices)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]

    def patches(self, percent: int, smoothing: int = 0) -> Mask:
        """A mask of about `percent` of the cells. More smoothing gives larger patches."""
        stream = shake_256(str(self.between(0, 1 << 60)).encode()).digest(self.grid.size * 2)
        noise = np.frombuffer(stream, "<u2").astype(np.int64)
        if self.mirror:
            noise = noise + noise[::-1]
        noise = noise.reshape(self.grid.shape)
        for _ in range(smoothing):
            noise = sum_around(noise)
        rank = noise.size * percent // 100
        return noise < np.partition(noise, rank, axis=None)[rank]

    def spots(self, cells_each: int) -> Iterator[Cell]:
        """Random cells away from the edge: one per `cells_each` cells, counting mirrored twins."""
        for _ in range(max(1, self.grid.size // cells_each // (1 + self.mirror))):
            yield self.between(2, self.width - 3), self.between(2, self.height - 3)

    def twin(self, cell: Cell) -> Cell:
        return self.width - 1 - cell[0], self.height - 1 - cell[1]

    def __getitem__(self, cell: Cell) -> int:
        return self.grid.item(cell[1], cell[0])

    def put(self, cell: Cell, tile: int) -> None:
        for x, y in self._with_twin(cell):
            self.grid[y, x] = tile

    def fill(self, corner: Cell, opposite: Cell, tile: int) -> None:
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        for grid in (self.grid, self.grid[::-1, ::-1])[: 1 + self.mirror]:
            grid[max(0, top) : bottom + 1, max(0, left) : right + 1] = tile

    def cover(self, where: Mask, tile: int) -> None:
        """Put a tile on the cells in `where` that are floor."""
        self.grid[where & (self.grid == FLOOR)] = tile

    def clear(self, cell: Cell) -> None:
        """Make a cell passable. Water becomes a ford."""
        self.put(cell, MIRE if self[cell] in (WATER, MIRE) else FLOOR)

    def clear_camps(self, radius: int) -> None:
        for x, y in self.camps:
            self.fill((x - radius, y - radius), (x + radius, y + radius), FLOOR)

    def clear_middle(self) -> Zone:
        """Clear and light a symmetric zone in the middle, with one cell of floor all round it."""
        x, y = self.twin(self.middle)
        self.fill((x - 2, y - 2), self.twin((x - 2, y - 2)), FLOOR)
        near = Zone((x - 4, y - 4), self.twin((x - 4, y - 4)))
        self.lights = {at: kind for at, kind in self.lights.items() if at not in near}
        # Nobody can put out a witchlight or carry it off.
        self.lights |= dict.fromkeys(self._with_twin(self.middle), "witchlight")
        return Zone((x - 1, y - 1), self.twin((x - 1, y - 1)))

    def light(self, near: Cell, kind: str) -> None:
        """Put a light on nearby floor, unless it would light up a camp or crowd another light."""
        left, top = max(0, near[0] - 3), max(0, near[1] - 3)
        floor = np.argwhere(self.grid[top : near[1] + 4, left : near[0] + 4] == FLOOR)
        if not len(floor) or len(self.lights) >= _MOST_LIGHTS:
            return
        x, y = nearest(floor[:, ::-1] + (left, top), near)
        crowded = any((x + i, y + j) in self.lights for i in range(-4, 5) for j in range(-4, 5))
        if not crowded and all(max(abs(x - i), abs(y - j)) > 4 for i, j in self.camps):
            self.lights |= dict.fromkeys(self._with_twin((x, y)), kind)

    def placed_lights(self) -> tuple[PlacedLight, ...]:
        return tuple(PlacedLight(kind, at) for at, kind in self.lights.items() if self[at] == FLOOR)

    def wander(self, start: Cell, goal: Cell) -> Iterator[Cell]:
        """A random path of orthogonal steps, each of which comes nearer to the goal."""
        (x, y), (goal_x, goal_y) = start, goal
        while (x, y) != goal:
            if self.between(1, abs(goal_x - x) + abs(goal_y - y)) <= abs(goal_x - x):
                x += 1 if goal_x > x else -1
            else:
                y += 1 if goal_y > y else -1
            yield x, y

    def connect(self, tileset: Tileset) -> None:
        """Join all the ground. Each region digs toward the first camp until it meets other ground.

        That ground is nearer to the camp and digs too, so in the end every region leads there.
        """
        passable, regions = walkable(self.grid, tileset), []
        for region in Flood(passable).regions():
            if len(region) < _POCKET:
                self.grid[region[:, 1], region[:, 0]] = WALL
                passable[region[:, 1], region[:, 0]] = False
            else:
                regions.append(region)
        for region in regions:
            for x, y in self.wander(nearest(region, self.camps[0]), self.camps[0]):
                if passable[y, x]:
                    break
                self.clear((x, y))

    def _with_twin(self, cell: Cell) -> tuple[Cell, ...]:
        return (cell, self.twin(cell)) if self.mirror else (cell,)


def sum_around(values: NDArray[np.int64] | Mask) -> NDArray[np.int64]:
    """The sum of each cell and its eight neighbours."""
    padded = np.pad(values.astype(np.int64), 1, mode="reflect")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
