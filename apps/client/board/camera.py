"""Which part of the map is on the screen, and how large."""

import math

from pygame import Rect, Vector2
from pygame.typing import Point

from ....components.record import Cell
from ..ui.scale import px

_SMALLEST, _LARGEST = 12, 96
_SMALLEST_FITTED, _LARGEST_FITTED, _FOLLOWING = 20, 64, 36
"""Pixels to a cell, at a scale of 100%. A map too large to fit legibly is followed instead."""
CHUNK = 4


class Camera:
    def __init__(self, columns: int, rows: int) -> None:
        self.map = Rect(0, 0, columns, rows)
        self.viewport = Rect(0, 0, 1, 1)
        self.size = _FOLLOWING
        self._zoomed = False
        self._centre = Vector2(columns, rows) / 2
        self._goal: Vector2 | None = None
        self._followed: Cell | None = None
        self._origin = (0, 0)

    def frame(self, viewport: Rect, whole: bool = False) -> None:
        is_resized, self.viewport = viewport.width != self.viewport.width, viewport
        if not self._zoomed:
            fitted = min(viewport.w // self.map.w, viewport.h // self.map.h, px(_LARGEST_FITTED))
            smallest = _SMALLEST // 2 if whole else px(_SMALLEST_FITTED)
            self.size = fitted if fitted >= smallest else px(_FOLLOWING)
        self._settle()
        if is_resized and self._followed:
            self.follow(self._followed)

    def reset(self) -> None:
        self._zoomed = False

    def zoom_to(self, size: int) -> None:
        self.size, self._zoomed = size, True

    def zoom(self, notches: int, around: Point | None = None) -> None:
        offset = Vector2(around or self.viewport.center) - self.viewport.center
        held = self._centre + offset / self.size
        self.size = max(
            _SMALLEST, min(px(_LARGEST), round(self.size * 1.15 ** max(-9, min(9, notches))))
        )
        self._centre, self._zoomed, self._goal = held - offset / self.size, True, None
        self._settle()

    def pan(self, pixels: Point) -> None:
        self._centre, self._goal = self._centre - Vector2(pixels) / self.size, None
        self._settle()

    def follow(self, cell: Cell) -> None:
        """Glide to a cell, unless it is well inside the picture already."""
        self._followed = cell
        inner = self.viewport.inflate(-self.viewport.w // 3, -self.viewport.h // 3)
        if not inner.contains(self.rect(cell)):
            self._goal = Vector2(cell) + Vector2(0.5)

    def centre_on(self, cell: Cell) -> None:
        self._centre = Vector2(cell) + Vector2(0.5)

    def update(self, seconds: float) -> None:
        if self._goal is not None:
            self._centre = self._centre.lerp(self._goal, 1 - math.exp(-7 * seconds))
            self._settle()

    def _settle(self) -> None:
        for axis in (0, 1):
            length, half = self.map.size[axis], self.viewport.size[axis] / 2 / self.size
            inside = max(half - 1, min(length - half + 1, self._centre[axis]))
            self._centre[axis] = length / 2 if length <= 2 * half else inside
        x, y = self.viewport.center - self._centre * self.size
        self._origin = round(x), round(y)

    def rect(self, at: Point) -> Rect:
        """The screen rectangle of a cell, or of a position between cells."""
        (x, y), size = self._origin, self.size
        return Rect(x + round(at[0] * size), y + round(at[1] * size), size, size)

    def cell_at(self, pixel: Point) -> Cell | None:
        cell = self._cell(pixel)
        return cell if self.viewport.collidepoint(pixel) and self.map.collidepoint(cell) else None

    def _cell(self, pixel: Point) -> Cell:
        x, y = self._origin
        return int(pixel[0] - x) // self.size, int(pixel[1] - y) // self.size

    def shown(self) -> Rect:
        """The cells to draw, in whole chunks so that a small pan redraws nothing."""
        left, top = (n // CHUNK * CHUNK for n in self._cell(self.viewport.topleft))
        width, height = ((math.ceil(n / self.size / CHUNK) + 1) * CHUNK for n in self.viewport.size)
        return Rect(left, top, width, height).clip(self.map)
