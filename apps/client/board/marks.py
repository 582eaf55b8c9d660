"""What is drawn on the ground to show a choice: reach, a path, an area, targets, threats."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from ....components.record import Cell
from ....engine.foresight import Relighting
from ..ui import art, text, theme
from ..ui.art import box
from ..ui.scale import points, px
from ..ui.theme import Color
from .camera import Camera

_DASH = 5
_EDGES = (
    ((0, -1), "topleft", "topright"),
    ((0, 1), "bottomleft", "bottomright"),
    ((-1, 0), "topleft", "bottomleft"),
    ((1, 0), "topright", "bottomright"),
)
"""The step to each neighbour, and the two corners shared with that neighbour."""


class Marks(NamedTuple):
    reach: Collection[Cell] = ()
    running: Collection[Cell] = ()
    """The cells beyond `reach`, which cost the turn's actions as well."""
    range: Collection[Cell] = ()
    """Where an ability can be aimed."""
    path: Sequence[Cell] = ()
    """The cells of a move, starting with the mover's own."""
    dangers: Collection[Cell] = ()
    """Where an enemy may react."""
    hazards: Collection[Cell] = ()
    chances: Sequence[tuple[Cell, str]] = ()
    """Whom the mover could hit from the end of its path, and how likely that is."""
    watchers: Collection[Cell] = ()
    """The enemies who would see the mover at the end of its path."""
    melee: Collection[Cell] = ()
    """What known enemies could strike in their next turn."""
    ranged: Collection[Cell] = ()
    """What known enemies could only shoot at."""
    area: Collection[Cell] = ()
    targets: Collection[Cell] = ()
    color: Color = theme.HARM
    """The colour of the area and the targets."""
    light: Relighting | None = None
    """Light to draw in place of the present light."""
    tags: Sequence[tuple[Cell, str]] = ()
    """Labels for the creatures that `light` would show or hide."""


def draw_marks(surface: Surface, camera: Camera, marks: Marks) -> None:
    # Marks are hatching, outlines and dots, since a wash of colour would look like light.
    for cells, crossed in ((marks.ranged, False), (marks.melee, True)):
        hatching = _hatching(camera.size, crossed)
        surface.fblits([(hatching, camera.rect(cell)) for cell in cells])
    _outline(surface, camera, marks.melee, theme.HARM)
    _outline(surface, camera, marks.running, theme.mix(theme.GOLD, theme.NIGHT, 0.5))
    _outline(surface, camera, marks.reach, theme.mix(theme.MOVE, theme.NIGHT, 0.25))
    _outline(surface, camera, marks.range, theme.FAINT)
    small = max(3, camera.size // 9)
    dotted = (
        (marks.reach, theme.MOVE, 170),
        (marks.running, theme.GOLD, 90),
        (marks.range, theme.TEXT, 80),
    )
    for cells, color, alpha in dotted:
        dot = _dot(small, color, alpha)
        surface.fblits([(dot, dot.get_rect(center=camera.rect(cell).center)) for cell in cells])
    wash = _wash(camera.size, marks.color)
    surface.fblits([(wash, camera.rect(cell)) for cell in marks.area])
    _outline(surface, camera, marks.area, marks.color, 2)
    for cell, _ in marks.chances:
        start, end = (Vector2(camera.rect(at).center) for at in (marks.path[-1], cell))
        for dash in range(0, round(start.distance_to(end)), 2 * _DASH):
            ends = start.move_towards(end, dash), start.move_towards(end, dash + _DASH)
            pygame.draw.aaline(surface, theme.NIGHT, *ends, 4)
            pygame.draw.aaline(surface, theme.TEXT, *ends, 2)
    if marks.path:
        color = theme.GOLD if marks.path[-1] in marks.running else theme.MOVE
        points = [camera.rect(cell).center for cell in marks.path]
        for ink, spread in ((theme.NIGHT, 2), (color, 0)):
            for start, end in pairwise(points):
                pygame.draw.aaline(surface, ink, start, end, max(2, camera.size // 14) + spread)
            pygame.draw.aacircle(surface, ink, points[-1], max(3, camera.size // 6) + spread // 2)


def draw_warnings(surface: Surface, camera: Camera, marks: Marks) -> None:
    """The marks that go over the figures."""
    for cell in marks.targets:
        brackets(surface, camera.rect(cell).inflate(4, 4), marks.color)
    size = max(14, camera.size // 2)
    for cells, corners, color in ((marks.hazards, 3, theme.GOLD), (marks.dangers, 4, theme.HARM)):
        sign = art.polygon(size + 4, corners, theme.NIGHT, color)
        for cell in cells:
            rect = surface.blit(sign, sign.get_rect(center=camera.rect(cell).topright))
            text.write(surface, "!", theme.NIGHT, points(size * 2 / 3), True, center=rect.center)
    for cell in marks.watchers:
        disc = art.polygon(size + 4, 24, theme.GOLD, theme.NIGHT)
        rect = surface.blit(disc, disc.get_rect(midbottom=camera.rect(cell).midtop))
        eye = art.tinted(art.icon("glyphs", "eye", size), theme.GOLD)
        surface.blit(eye, eye.get_rect(center=rect.center))
    for labels, edge in ((marks.chances, theme.HARM), (marks.tags, theme.GOLD)):
        for cell, words in labels:
            image = text.rendered(words, theme.TEXT, text.SMALL, True)
            rect = image.get_rect(midtop=camera.rect(cell).move(0, 3).midbottom)
            box(surface, rect.inflate(px(8), 0), theme.NIGHT, edge, 4)
            surface.blit(image, rect)


def brackets(surface: Surface, rect: Rect, color: Color) -> None:
    arm = max(3, rect.width // 4)
    for x, dx in ((rect.left, arm), (rect.right - 2, -arm)):
        for y, dy in ((rect.top, arm), (rect.bottom - 2, -arm)):
            corner = [(x + dx, y), (x, y), (x, y + dy)]
            # A dark edge keeps every mark legible in bright light.
            pygame.draw.lines(surface, theme.NIGHT, False, corner, px(4))
            pygame.draw.lines(surface, color, False, corner, px(2))


def _outline(
    surface: Surface, camera: Camera, cells: Collection[Cell], color: Color, width: int = 1
) -> None:
    for x, y in cells:
        for (dx, dy), start, end in _EDGES:
            if (x + dx, y + dy) not in cells:
                rect = camera.rect((x, y))
                pygame.draw.line(
                    surface, color, getattr(rect, start), getattr(rect, end), px(width)
                )


def _dot(size: int, color: Color, alpha: int) -> Surface:
    return art.tinted(
        art.polygon(size + 3, 12, theme.mix(color, theme.NIGHT, 0.7), color), (255, 255, 255), alpha
    )


@lru_cache(maxsize=8)
def _hatching(size: int, crossed: bool) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    ink, width = (*theme.HARM, 120), 1 + size // 36
    for half in range(-2, 3):
        x = half * size / 2
        pygame.draw.line(image, ink, (x, size), (x + size, 0), width)
        if crossed:
            pygame.draw.line(image, ink, (x, 0), (x + size, size), width)
    return image


@lru_cache(maxsize=16)
def _wash(size: int, color: Color) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    image.fill((*color, 56))
    return image
