"""Light and both sides' sight after a torch-bearer's step, beside the same from tcod and NumPy.

The peer recasts every light and eye, each cropped to its radius. Its "frugal" form keeps what the
step cannot have changed. Both are checked to give Gloam's arrays before anything is timed.
"""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov
from timing import Pair, Work, side_by_side

from gloam.components.content.vocabulary import DARKNESS, DIM, NORMAL, UNSEEN
from gloam.components.fight import Glow
from gloam.systems.vision.kernels import AWAKE, NONE, UNLIMITED
from gloam.systems.vision.optics import Optics

SIZE, LIGHTS, VIEWERS, WALLS = 64, 30, 16, 0.12
RADIUS, DIM_RADIUS = 4, 8
Cell = tuple[int, int]
Grid = NDArray[np.int8]


class Ours:
    def __init__(self, clear: NDArray[np.bool_], eyes: list[Cell], lamps: list[Cell]) -> None:
        torch, dark = (DIM_RADIUS, RADIUS, NORMAL, 0, 0, 0), (NONE, 0, 0, 0, 0, 0)
        rows = [
            (*at, n % 2, UNLIMITED, 0, AWAKE, *(dark if n else torch)) for n, at in enumerate(eyes)
        ]
        rows += [(*at, NONE, NONE, 0, 0, *torch) for at in lamps]
        self._optics = Optics(clear, DARKNESS, Glow(), rows)
        self._optics.set_outdated([])

    def step(self, to: Cell) -> list[Grid]:
        optics = self._optics
        optics.glide(0, [to])
        return [optics.levels(), optics.seen_by(0), optics.seen_by(1)]


class Peer:
    def __init__(
        self, clear: NDArray[np.bool_], eyes: list[Cell], lamps: list[Cell], frugal: bool
    ) -> None:
        self._clear, self._eyes, self._lamps, self._frugal = clear, eyes, lamps, frugal
        dy, dx = np.ogrid[-DIM_RADIUS : DIM_RADIUS + 1, -DIM_RADIUS : DIM_RADIUS + 1]
        within = [dx * dx + dy * dy <= r * r + r for r in (RADIUS, DIM_RADIUS)]
        self._pool = np.select(within, [NORMAL, DIM], DARKNESS).astype(np.int8)
        self._still = self._without_the_bearer()

    def step(self, to: Cell) -> list[Grid]:
        levels, lines, touch = self._still if self._frugal else self._without_the_bearer()
        levels, lines, touch = levels.copy(), lines.copy(), touch.copy()
        self._shine(levels, to)
        self._look(lines[0], touch[0], to)
        return [levels, *(self._veil(levels, lines[side], touch[side]) for side in (0, 1))]

    def _without_the_bearer(self) -> tuple[Grid, NDArray[np.bool_], NDArray[np.bool_]]:
        levels = np.full(self._clear.shape, DARKNESS, np.int8)
        lines, touch = np.zeros((2, 2, *levels.shape), np.bool_)
        for at in self._lamps:
            self._shine(levels, at)
        for number, at in enumerate(self._eyes[1:], start=1):
            self._look(lines[number % 2], touch[number % 2], at)
        return levels, lines, touch

    def _shine(self, levels: Grid, at: Cell) -> None:
        (x, y), r = at, DIM_RADIUS
        left, top = max(0, x - r), max(0, y - r)
        window = np.s_[top : y + r + 1, left : x + r + 1]
        lit = _cast(self._clear[window], (x - left, y - top))
        pool = self._pool[top - y + r :, left - x + r :][: lit.shape[0], : lit.shape[1]]
        np.maximum(levels[window], pool * lit, out=levels[window])

    def _look(self, lines: NDArray[np.bool_], touch: NDArray[np.bool_], at: Cell) -> None:
        lines |= _cast(self._clear, at)
        touch[max(0, at[1] - 1) : at[1] + 2, max(0, at[0] - 1) : at[0] + 2] = True

    def _veil(self, levels: Grid, lines: NDArray[np.bool_], touch: NDArray[np.bool_]) -> Grid:
        shown = self._clear & (lines & (levels > DARKNESS) | touch)
        floor = np.full((SIZE + 2, SIZE + 2), UNSEEN, np.int8)
        np.copyto(floor[1:-1, 1:-1], levels, where=shown)
        rows = np.maximum(np.maximum(floor[:-2], floor[1:-1]), floor[2:])
        beside = np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
        return np.where(self._clear, floor[1:-1, 1:-1], beside)


def _cast(clear: NDArray[np.bool_], at: Cell) -> NDArray[np.bool_]:
    return compute_fov(clear, at[::-1], algorithm=FOV_SYMMETRIC_SHADOWCAST)


def compare(seconds: float) -> Iterator[tuple[str, Pair]]:
    random = np.random.default_rng(64)
    clear = random.random((SIZE, SIZE)) >= WALLS
    walk = [(x, SIZE // 2) for x in (*range(8, 56), *range(56, 8, -1))]
    free = [(x, y) for y, x in random.permutation(np.argwhere(clear)).tolist() if y != SIZE // 2]
    clear[SIZE // 2] = True
    eyes, lamps = [walk[0], *free[: VIEWERS - 1]], free[-(LIGHTS - 1) :]
    ours = Ours(clear, eyes, lamps)
    for name, frugal in (("a step, all recast", False), ("a step, frugal peer", True)):
        peer = Peer(clear, eyes, lamps, frugal)
        wrong = [np.mean(np.stack(ours.step(at)) != np.stack(peer.step(at))) for at in walk]
        # tcod's slopes are floats, so it settles a few exact ties the other way.
        assert max(wrong) < 0.01, max(wrong)
        yield name, side_by_side(_walking(ours, walk), _walking(peer, walk), seconds)


def _walking(walker: Ours | Peer, walk: list[Cell]) -> Work:
    cells = cycle(walk)

    def work() -> int:
        for _ in range(8):
            walker.step(next(cells))
        return 8

    return work
