"""Rows of icons, each with a tooltip."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Rect

from . import art, text, theme
from .scale import px
from .sheet import Icon, Sheet, drawn
from .spots import Press, Spot
from .widgets import Ui

_GAP = 4


class Tile(NamedTuple):
    label: str
    icon: Icon
    tip: Sheet
    press: Press | None = None
    lit: bool = False
    dim: bool = False
    corner: str = ""


def draw_tiles(ui: Ui, room: Rect, tiles: Sequence[Tile], size: int) -> Tile | None:
    """Draw tiles in rows, shrunk to fit if need be. Returns the tile that is pointed at."""
    pitch, pointed = px(size + _GAP), None
    while pitch > 8 and (room.width // pitch) * ((room.height + px(_GAP)) // pitch) < len(tiles):
        pitch -= 1
    for place, tile in enumerate(tiles):
        row, column = divmod(place, max(1, room.width // pitch))
        side = pitch - px(_GAP)
        rect = Rect(room.x + column * pitch, room.y + row * pitch, side, side)
        if rect.bottom > room.bottom:
            break
        hovered = ui.add(Spot(rect, tile.label, tile.press), tile.tip)
        image = drawn(tile.icon, rect.width)
        ui.surface.blit(art.dimmed(image) if tile.dim else image, rect)
        if tile.lit or (hovered and tile.press):
            color = theme.GOLD if tile.lit else theme.MUTED
            pygame.draw.rect(ui.surface, color, rect.inflate(px(4), px(4)), px(2), px(7))
        if tile.corner:
            corner = rect.right - px(2), rect.bottom
            text.write(ui.surface, tile.corner, theme.TEXT, text.SMALL, True, bottomright=corner)
        pointed = tile if hovered else pointed
    return pointed


def tiles_height(count: int, width: int, size: int, most_rows: int) -> int:
    pitch = px(size + _GAP)
    return max(1, min(most_rows, ceil(count / max(1, width // pitch)))) * pitch - px(_GAP)
