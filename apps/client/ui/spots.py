"""The parts of a frame that take input, and how the keyboard finds its way between them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from .sheet import Sheet

Press = Callable[[], object]
Pixel = tuple[int, int]

ARROWS = {
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
}
ENTERS = pygame.K_RETURN, pygame.K_KP_ENTER
_SIDEWAYS = 4
"""When an arrow looks for the nearest spot, sideways distance counts this many times over."""


class Spot(NamedTuple):
    """A part of the screen that takes the pointer from whatever is under it."""

    rect: Rect
    label: str = ""
    press: Press | None = None
    drag: Callable[[Pixel], object] | None = None
    scroll: Callable[[int], object] | None = None
    steer: Callable[[int, int], bool] | None = None
    """Called with each arrow while the spot has the focus. Returns whether it used the arrow."""
    tip: Sheet = ()
    part: bool = False
    """Whether this is part of the spot beneath, which then takes the focus instead."""


def spot_at(spots: Sequence[Spot], pixel: Pixel, *, parts: bool = True) -> Spot | None:
    found = (s for s in reversed(spots) if s.rect.collidepoint(pixel) and (parts or not s.part))
    return next(found, None)


def stops(spots: Sequence[Spot]) -> list[Spot]:
    """The spots that can have the focus, in drawing order."""
    wanted = (spot for spot in spots if spot.press or spot.steer or spot.tip)
    return [spot for spot in wanted if spot_at(spots, spot.rect.center, parts=False) is spot]


def nearest(spots: Sequence[Spot], start: Spot, direction: Pixel) -> Spot:
    """The spot that an arrow leads to from `start`, or else `start` itself."""
    axis, sign = (0, direction[0]) if direction[0] else (1, direction[1])

    def gap(spot: Spot, axis: int) -> int:
        apart = abs(spot.rect.center[axis] - start.rect.center[axis])
        return apart - (spot.rect.size[axis] + start.rect.size[axis]) // 2

    ahead = [
        spot
        for spot in spots
        if (spot.rect.center[axis] - start.rect.center[axis]) * sign > 0 and gap(spot, axis) >= -1
    ]
    return min(
        ahead, key=lambda s: gap(s, axis) + _SIDEWAYS * max(0, gap(s, 1 - axis)), default=start
    )
