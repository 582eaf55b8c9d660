"""Smooth shapes that hold exactly the cells that the rules say. Arrays are indexed `[x, y]`."""

from functools import lru_cache

import numpy as np

from .shadows import Field, Flags


class Outliner:
    """Works on `fine` samples across a cell: an odd number, so that one is at its middle."""

    def __init__(self, walls: Flags, fine: int) -> None:
        self._fine, self._walls = fine, walls
        self._across, self._down = (_tents(count, fine) for count in walls.shape)
        self.on_wall = walls.repeat(fine, axis=0).repeat(fine, axis=1)
        near_wall = self._spread(walls)
        self._weight = 1 / np.where(self.on_wall, near_wall, 1 - near_wall)

    def smooth(self, values: Field | Flags) -> Field:
        """Blend values between cells, but never between wall and ground, so walls stay sharp."""
        walls, ground = self._spread(values * self._walls), self._spread(values * ~self._walls)
        return np.where(self.on_wall, walls, ground) * self._weight

    def outline(self, inside: Flags, guess: Field, known: Flags) -> Field:
        """The shape `guess`, from 0 to 1, bent to match `inside` at each `known` cell's middle.

        A guess comes from geometry, and has round pools and straight shadows. It misses light and
        shadow whose cause is out of sight, and there the shape follows the cells.
        """
        middle = self._fine // 2
        guessed = guess[middle :: self._fine, middle :: self._fine]
        truth = np.where(known, inside, guessed)
        bent = guess + self.smooth(truth - guessed)
        # The guess may shape a true edge, but may not add an edge far from one.
        plain = self.smooth(truth)
        return np.where(self.on_wall, plain, bent.clip(4 * plain - 3, 4 * plain).clip(0, 1))

    def _spread(self, values: Field | Flags) -> Field:
        values = values.astype(np.float32)
        return values if self._fine == 1 else self._across @ values @ self._down.T


@lru_cache(maxsize=16)
def _tents(count: int, fine: int) -> Field:
    """For each sample along a line, the weight that it gives to each cell."""
    samples = ((np.arange(count * fine) + 0.5) / fine - 0.5).clip(0, count - 1)
    return np.maximum(0, 1 - abs(samples[:, None] - np.arange(count))).astype(np.float32)
