"""A column of styled lines: the body of every card, tooltip and dialog."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ....components.content.abilities import Ability
from ....components.content.kinds import Item
from ....components.scene import ItemNote
from . import art, scale, text, theme
from .icons import icon_of
from .scale import px
from .theme import Color

Icon = tuple[str, str] | Ability | Item | ItemNote | str
"""A folder and a name under assets/art, an ability, or an item or its name."""


class Line(NamedTuple):
    words: str
    color: Color = theme.TEXT
    size: int = text.BODY
    bold: bool = False
    right: str = ""
    """Words to set against the right edge."""
    icon: Icon | None = None
    gap: int = 0
    """Space above it."""


Sheet = tuple[Line, ...]


def heading(words: str, color: Color = theme.TEXT, right: str = "", gap: int = 0) -> Line:
    return Line(words, color, bold=True, right=right, gap=gap)


def note(words: str, color: Color = theme.MUTED, gap: int = 0, right: str = "") -> Line:
    return Line(words, color, text.SMALL, right=right, gap=gap)


def drawn(icon: Icon, size: int) -> Surface:
    return art.icon(*icon, size) if isinstance(icon, tuple) else icon_of(icon, size)


@scale.cached(256)
def typeset(sheet: Sheet, width: int, height: float = math.inf) -> Surface:
    """A line that would be cut by `height` is left out, with all that follow it."""
    pieces: list[tuple[Surface, tuple[int, int]]] = []
    y = 0
    for line in sheet:
        if not line.words:
            continue
        y += px(line.gap)
        left, right, pitch = 0, width, px(line.size * 1.3)
        if y + pitch > height:
            break
        if line.icon:
            pieces.append((drawn(line.icon, pitch), (0, y)))
            left = pitch + px(5)
        if line.right:
            words = text.shortened(line.right, width * 2 // 3, line.size)
            image = text.rendered(words, line.color, line.size)
            pieces.append((image, (width - image.width, y)))
            right -= image.width + px(8)
        for words in text.wrapped(line.words, right - left, line.size, line.bold):
            if y + pitch > height:
                height = 0
                break
            pieces.append((text.rendered(words, line.color, line.size, line.bold), (left, y)))
            y += pitch
    image = Surface((width, y + 2), pygame.SRCALPHA)
    image.fblits(pieces)
    return image


def snug(sheet: Sheet, width: int) -> Surface:
    """The sheet typeset and cropped to the width of its words."""
    image = typeset(sheet, width)
    return image.subsurface(0, 0, image.get_bounding_rect().right, image.height)


def draw_sheet(surface: Surface, sheet: Sheet, room: Rect) -> int:
    """Draw as much as fits, and give the y at which it ends."""
    if (image := typeset(sheet, room.width)).height > room.height:
        image = typeset(sheet, room.width, room.height)
    surface.blit(image, room, (0, 0, room.width, max(0, room.height)))
    return room.top + min(image.height, room.height)
