"""A replay's length, marked with its rounds and knock-outs, under each side's health."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from ....components.scene import Figure
from ....engine.replay.history import History
from ..glossary import Glossary
from ..ui import art, scale, text, theme
from ..ui.art import meter
from ..ui.scale import px
from ..ui.sheet import note
from ..ui.spots import Spot
from ..ui.widgets import Ui
from .health import plot, x_of

_LABEL_WIDTH, _FALL, _BLEED = 26, 13, 2


def draw_timeline(
    ui: Ui,
    room: Rect,
    history: History,
    position: int,
    glossary: Glossary,
    seek: Callable[[int], None],
) -> None:
    surface = ui.surface
    track = Rect(room.x + px(8), room.bottom - px(18), room.width - px(16), px(4))
    chart = Rect(track.x, room.y, track.width, track.top - room.y - px(3))
    hovered = ui.add(
        Spot(room, "Timeline", drag=lambda at: seek(round((at[0] - track.x) / track.w * length)))
    )
    length, labelled = max(1, history.length), -px(_LABEL_WIDTH)
    surface.blit(_totals(history, length, chart.size, glossary), chart.move(0, -px(_BLEED)))
    for start, number in history.rounds:
        if (x := x_of(start, length, track)) - labelled >= px(_LABEL_WIDTH):
            labelled = x
            pygame.draw.line(surface, theme.EDGE, (x, chart.top), (x, track.bottom))
            below = x, track.bottom + px(1)
            text.write(surface, f"{number}", theme.MUTED, text.SMALL, midtop=below)
    meter(surface, track, position, length, theme.GOLD)
    for when, figure in history.falls:
        mark = art.polygon(px(_FALL), 4, theme.NIGHT, glossary.side(figure.side).color)
        rect = mark.get_rect(center=(x_of(when, length, track), track.centery))
        surface.blit(mark, rect)
        if hovered and rect.collidepoint(ui.pointer):
            ui.tip((note(fall_in_words(figure), theme.TEXT),), rect)
    x = x_of(position, length, track)
    pygame.draw.line(surface, theme.TEXT, (x, chart.top), (x, track.top))
    pygame.draw.aacircle(surface, theme.TEXT, (x, track.centery), px(6))


def fall_in_words(figure: Figure) -> str:
    return f"{figure.name} ({figure.side}) falls."


@scale.cached(2)
def _totals(history: History, length: int, size: tuple[int, int], glossary: Glossary) -> Surface:
    """Each side's health, with room above and below for the width of the lines."""
    chart = Rect((0, px(_BLEED)), size)
    image = Surface((chart.right + 1, chart.bottom + px(_BLEED)))
    image.fill(theme.PANEL)
    most = max((r.health for readings in history.totals.values() for r in readings), default=1)
    for side, readings in history.totals.items():
        plot(image, chart, readings, most, length, glossary.side(side).color)
    return image
