"""Health over time, as far as the viewpoint knew it."""

from bisect import bisect_right
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from ....engine.replay.history import History, Reading
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.theme import Color
from ..ui.widgets import Ui

_WIDTH, _ROW, _PADDING, _NAME, _NUMBER = 360, 26, 10, 132, 34


def x_of(position: int, length: int, rect: Rect) -> int:
    return rect.x + position * rect.width // max(1, length)


def plot(
    surface: Surface, rect: Rect, readings: Sequence[Reading], most: int, length: int, color: Color
) -> None:
    """A line of steps, which is faint while the health is only remembered."""
    ends = [*(reading.position for reading in readings[1:]), length]
    before = None
    for (start, health, current), end in zip(readings, ends, strict=False):
        x, y = x_of(start, length, rect), rect.bottom - rect.height * min(1, health / max(1, most))
        points = [(x, y if before is None else before), (x, y), (x_of(end, length, rect), y)]
        ink, width = (color, px(2)) if current else (theme.mix(color, theme.PANEL, 0.55), 1)
        pygame.draw.lines(surface, ink, False, points, width)
        before = y


def draw_health(ui: Ui, over: Rect, history: History, position: int, glossary: Glossary) -> None:
    """A row for each creature met so far, in the bottom left corner."""
    met = [f for f in history.figures.values() if history.health[f.id][0].position <= position]
    shown = sorted(met, key=lambda figure: figure.side)[: max(1, over.height // px(_ROW) - 2)]
    panel = Rect(0, 0, px(_WIDTH), px(_ROW) * (len(shown) + 1) + px(_PADDING))
    panel.bottomleft = over.left + px(_PADDING), over.bottom - px(_PADDING)
    ui.panel(panel)
    surface, row = ui.surface, panel.inflate(-2 * px(_PADDING), -px(6)).move_to(height=px(_ROW))
    text.write(surface, "Health", theme.GOLD, bold=True, midleft=row.midleft)
    if more := len(met) - len(shown):
        text.write(surface, f"and {more} more", theme.MUTED, text.SMALL, midright=row.midright)
    for figure in shown:
        row.y += row.height
        readings, color = history.health[figure.id], glossary.side(figure.side).color
        now = readings[bisect_right(readings, position, key=lambda r: r.position) - 1]
        surface.blit(art.icon("figures", figure.look, row.height - 2), row)
        name = row.x + px(_ROW + 2), row.centery
        ui.write(figure.name, color, text.SMALL, width=px(_NAME - 32), midleft=name)
        chart = Rect(row.x + px(_NAME), row.y + px(4), row.w - px(_NAME + _NUMBER), px(_ROW - 8))
        surface.fill(theme.RAISED, chart)
        plot(surface, chart, readings, figure.max_health, history.length, color)
        x = x_of(position, history.length, chart)
        pygame.draw.line(surface, theme.TEXT, (x, chart.top), (x, chart.bottom))
        number = f"{now.health}{'?' * (not now.current)}"
        text.write(surface, number, theme.TEXT, text.SMALL, midright=row.midright)
