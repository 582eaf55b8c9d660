"""A column of styled lines: the body of every card, tooltip and dialog."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from . import art, text, theme
from .theme import Color


class Line(NamedTuple):
    words: str
    color: Color = theme.TEXT
    size: int = text.BODY
    bold: bool = False
    right: str = ""
    """Set against the right edge."""
    icon: tuple[str, str] | None = None
    """A folder and a name under assets/art."""
    gap: int = 0
    """Space above it."""


Sheet = tuple[Line, ...]


def heading(words: str, color: Color = theme.TEXT, right: str = "", gap: int = 0) -> Line:
    return Line(words, color, bold=True, right=right, gap=gap)


def note(words: str, color: Color = theme.MUTED, gap: int = 0) -> Line:
    return Line(words, color, text.SMALL, gap=gap)


@lru_cache(maxsize=256)
def typeset(sheet: Sheet, width: int) -> Surface:
    pieces: list[tuple[Surface, tuple[int, int]]] = []
    y = 0
    for line in sheet:
        if not line.words:
            continue
        y += line.gap
        left, right, pitch = 0, width, round(line.size * 1.4)
        if line.icon:
            pieces.append((art.icon(*line.icon, pitch - 2), (0, y + 1)))
            left = pitch + 4
        if line.right:
            words = text.shortened(line.right, width * 2 // 3, line.size)
            image = text.rendered(words, line.color, line.size)
            pieces.append((image, (width - image.width, y)))
            right -= image.width + 8
        for words in text.wrapped(line.words, right - left, line.size, line.bold):
            pieces.append((text.rendered(words, line.color, line.size, line.bold), (left, y)))
            y += pitch
    image = Surface((width, y + 2), pygame.SRCALPHA)
    image.fblits(pieces)
    return image


def draw_sheet(surface: Surface, sheet: Sheet, room: Rect) -> int:
    """Draw as much as fits, and give the y at which it ends."""
    image = typeset(sheet, room.width)
    surface.blit(image, room, (0, 0, room.width, max(0, room.height)))
    return room.top + min(image.height, room.height)
