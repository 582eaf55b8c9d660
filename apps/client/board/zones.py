"""Zones, staked out with a dashed border, since a wash of colour would pass for light."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ....components.record import Cell
from ....engine.replay.narration import title
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.theme import Color
from .camera import Camera

_DASHES = 2
"""The number of dashes along one cell."""


class Plot(NamedTuple):
    name: str
    corners: tuple[Cell, Cell]
    color: Color = theme.MUTED


def plots_of(scene: Scene, glossary: Glossary) -> list[Plot]:
    """The objectives' zones: in a side's colour, or in gold where several sides are after it."""
    sides = defaultdict[tuple[str, tuple[Cell, Cell]], set[str]](set)
    for goal in scene.goals:
        if goal.zone:
            sides[goal.zone_name, goal.zone].add(goal.side)
    return [
        Plot(*zone, theme.GOLD if others else glossary.side(first).color)
        for zone, (first, *others) in sides.items()
    ]


def draw_zones(surface: Surface, camera: Camera, plots: Iterable[Plot]) -> None:
    for name, (first, last), color in plots:
        rect = camera.rect(first).union(camera.rect(last)).inflate(-4, -4)
        if not rect.colliderect(camera.viewport):
            continue
        for dash in _dashes(rect, camera):
            pygame.draw.rect(surface, theme.NIGHT, dash.inflate(2, 2))
            pygame.draw.rect(surface, color, dash)
        stake = art.polygon(max(7, camera.size // 3), 4, theme.NIGHT, color)
        for corner in (rect.topleft, rect.topright, rect.bottomleft, rect.bottomright):
            surface.blit(stake, stake.get_rect(center=corner))
        words = text.shortened(title(name), max(rect.width, 3 * camera.size), text.SMALL, True)
        label = text.rendered(words, color, text.SMALL, True)
        place = label.get_rect(midbottom=(rect.centerx, rect.top - 2))
        place.top = max(place.top, camera.viewport.top + 2)
        art.box(surface, place.inflate(10, 0), theme.NIGHT, theme.mix(color, theme.NIGHT, 0.5), 4)
        surface.blit(label, place)


def _dashes(rect: Rect, camera: Camera) -> list[Rect]:
    """The dashes of the border that is on the screen, as a zone can be as large as the map."""
    pitch, shown = max(6, camera.size // _DASHES), rect.clip(camera.viewport)
    long, thick = pitch // 2, 2 + camera.size // 56
    xs = range(shown.left - (shown.left - rect.left) % pitch, shown.right - long, pitch)
    ys = range(shown.top - (shown.top - rect.top) % pitch, shown.bottom - long, pitch)
    across = [Rect(x, y - 1, long, thick) for x in xs for y in (rect.top, rect.bottom)]
    return across + [Rect(x - 1, y, thick, long) for y in ys for x in (rect.left, rect.right)]
