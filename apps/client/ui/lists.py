"""Choosing one of several values: from a scrolling list, or by turning through them in place."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from . import art, theme
from .art import box
from .scale import px
from .sheet import Sheet
from .spots import Spot
from .widgets import Ui

Value = TypeVar("Value")

_ROW, _ARROW = 28, 30


def draw_list(
    ui: Ui, rect: Rect, labels: Mapping[Value, str], chosen: Value, pick: Callable[[Value], object]
) -> None:
    values, pitch, key = list(labels), px(_ROW), tuple(rect)
    rows = max(1, (rect.height - 4) // pitch)
    place = values.index(chosen) if chosen in labels else 0
    first, last_chosen = ui.scrolls.get(key, (0, None))
    if chosen != last_chosen:
        first = min(place, max(first, place - rows + 1))
    first = max(0, min(first, len(values) - rows))
    ui.scrolls[key] = first, chosen

    def scroll(notches: int) -> None:
        ui.scrolls[key] = ui.scrolls[key][0] - 2 * notches, chosen

    def steer(_: int, down: int) -> bool:
        if moves := bool(down) and 0 <= place + down < len(values):
            pick(values[place + down])
        return moves

    ui.add(Spot(rect, scroll=scroll, steer=steer))
    box(ui.surface, rect, theme.PANEL, theme.EDGE)
    for number, value in enumerate(values[first : first + rows]):
        row = Rect(rect.x + 2, rect.y + 2 + number * pitch, rect.width - px(12), pitch)
        hovered = ui.add(Spot(row, labels[value], partial(pick, value), scroll=scroll, part=True))
        if hovered or value == chosen:
            fill = theme.EMBER if value == chosen else theme.RAISED
            pygame.draw.rect(ui.surface, fill, row, border_radius=px(4))
        color, at = theme.GOLD if value == chosen else theme.TEXT, (row.x + px(10), row.centery)
        ui.write(labels[value], color, width=row.width - px(16), midleft=at)
    if len(values) > rows:
        track = Rect(rect.right - px(9), rect.y + px(4), px(8), rect.height - px(8))

        def drag(at: tuple[int, int]) -> None:
            ui.scrolls[key] = (at[1] - track.y) * len(values) // track.height - rows // 2, chosen

        ui.add(Spot(track, drag=drag, scroll=scroll, part=True))
        top, height = (track.height * n // len(values) for n in (first, rows))
        thumb = Rect(track.x + px(2), track.y + top, px(4), max(px(8), height))
        pygame.draw.rect(ui.surface, theme.FAINT, thumb, border_radius=px(2))


def draw_picker(
    ui: Ui,
    rect: Rect,
    labels: Mapping[Value, str],
    chosen: Value,
    pick: Callable[[Value], object],
    tip: Sheet = (),
    name: str = "",
) -> None:
    values = list(labels)
    place = values.index(chosen) if chosen in labels else 0

    def turn(by: int, _: int = 0) -> bool:
        if by:
            pick(values[(place + by) % len(values)])
        return bool(by)

    back = Rect(rect.topleft, (px(_ARROW), rect.height))
    onward = Rect(back.topright, (rect.width - back.width, rect.height))
    ui.add(Spot(rect, name, steer=turn), tip)
    box(ui.surface, rect, theme.RAISED, theme.EDGE)
    for part, by, way in ((back, -1, "back"), (onward, 1, "onward")):
        hovered = ui.add(Spot(part, f"{name} {way}", partial(turn, by), part=True), tip)
        color = theme.FAINT if len(values) < 2 else theme.GOLD if hovered else theme.MUTED
        at = rect.centerx + by * (rect.width // 2 - px(12)), rect.centery
        arrow = pygame.transform.rotate(art.polygon(px(12), 3, color, color), -90 * by)
        ui.surface.blit(arrow, arrow.get_rect(center=at))
    words = labels.get(chosen, str(chosen))
    ui.write(words, width=rect.width - px(40), center=rect.center)
