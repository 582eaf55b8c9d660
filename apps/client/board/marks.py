"""What is drawn on the ground to show a choice: reach, a path, an area, targets."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ....components.record import Cell
from ..ui import art, text, theme
from ..ui.theme import Color
from .camera import Camera

_EDGES = (
    ((0, -1), "topleft", "topright"),
    ((0, 1), "bottomleft", "bottomright"),
    ((-1, 0), "topleft", "bottomleft"),
    ((1, 0), "topright", "bottomright"),
)
"""The step to each neighbour, and the corners that it shares."""


class Marks(NamedTuple):
    reach: Collection[Cell] = ()
    running: Collection[Cell] = ()
    """The part of `reach` that takes the turn's actions as well."""
    range: Collection[Cell] = ()
    """Where an ability can be aimed."""
    path: Sequence[Cell] = ()
    """From the mover's own cell on."""
    dangers: Collection[Cell] = ()
    area: Collection[Cell] = ()
    targets: Collection[Cell] = ()
    color: Color = theme.HARM
    """Of the area and the targets."""


def draw_marks(surface: Surface, camera: Camera, marks: Marks) -> None:
    # An outline and dots, since a wash of colour would pass for light.
    _outline(surface, camera, marks.reach, theme.mix(theme.MOVE, theme.NIGHT, 0.35))
    _outline(surface, camera, marks.range, theme.MUTED)
    small = max(3, camera.size // 9)
    near, far = _dot(small, theme.MOVE, 150), _dot(small, theme.GOLD, 90)
    for cell in marks.reach:
        dot = far if cell in marks.running else near
        surface.blit(dot, dot.get_rect(center=camera.rect(cell).center))
    wash = _wash(camera.size, marks.color)
    surface.fblits([(wash, camera.rect(cell)) for cell in marks.area])
    _outline(surface, camera, marks.area, marks.color, 2)
    if marks.path:
        color = theme.GOLD if marks.path[-1] in marks.running else theme.MOVE
        points = [camera.rect(cell).center for cell in marks.path]
        for start, end in pairwise(points):
            pygame.draw.aaline(surface, color, start, end, max(2, camera.size // 14))
        pygame.draw.aacircle(surface, color, points[-1], max(3, camera.size // 6))


def draw_warnings(surface: Surface, camera: Camera, marks: Marks) -> None:
    """The marks that go over the figures."""
    for cell in marks.targets:
        brackets(surface, camera.rect(cell).inflate(4, 4), marks.color)
    size = max(14, camera.size // 2)
    for cell in marks.dangers:
        sign = art.polygon(size, 4, theme.NIGHT, theme.HARM)
        rect = sign.get_rect(center=camera.rect(cell).topright)
        surface.blit(sign, rect)
        text.write(surface, "!", theme.NIGHT, size * 2 // 3, True, center=rect.center)


def brackets(surface: Surface, rect: Rect, color: Color) -> None:
    arm = max(3, rect.width // 4)
    for x, dx in ((rect.left, arm), (rect.right - 2, -arm)):
        for y, dy in ((rect.top, arm), (rect.bottom - 2, -arm)):
            pygame.draw.lines(surface, color, False, [(x + dx, y), (x, y), (x, y + dy)], 2)


def _outline(
    surface: Surface, camera: Camera, cells: Collection[Cell], color: Color, width: int = 1
) -> None:
    for x, y in cells:
        for (dx, dy), start, end in _EDGES:
            if (x + dx, y + dy) not in cells:
                rect = camera.rect((x, y))
                pygame.draw.line(surface, color, getattr(rect, start), getattr(rect, end), width)


def _dot(size: int, color: Color, alpha: int) -> Surface:
    return art.tinted(art.polygon(size, 12, color, color), (255, 255, 255), alpha)


@lru_cache(maxsize=16)
def _wash(size: int, color: Color) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    image.fill((*color, 56))
    return image
