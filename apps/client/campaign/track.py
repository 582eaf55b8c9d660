"""The stages of a run along the top of the screen."""

import pygame
from pygame import Rect

from ....components.content.campaign import Campaign
from ...gauntlet.course import course_of
from ...gauntlet.run import Run
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.widgets import Ui
from .scenery import SKIES

_MOST = 7
_GLYPHS = {"dim": "torch", "darkness": "moon", "deeper-darkness": "eclipse"}


def draw_track(ui: Ui, room: Rect, campaign: Campaign, run: Run | None) -> None:
    """Draw the stages. If there are many, only those around the present one are drawn."""
    course, reached = course_of(campaign, run)
    first = max(0, min(reached - 2, len(course) - _MOST))
    for is_more, x in ((first, room.left), (first + _MOST < len(course), room.right)):
        text.write(ui.surface, "…" * bool(is_more), theme.MUTED, center=(x, room.y + px(17)))
    course, reached = course[first : first + _MOST], reached - first
    surface, y, pitch = ui.surface, room.y + px(21), room.width // len(course)
    for number, (stage, road) in enumerate(course):
        x, here = room.x + number * pitch + pitch // 2, number == reached
        if number:
            color = theme.GOLD if number <= reached else theme.EDGE
            pygame.draw.line(surface, color, (x - pitch + px(19), y), (x - px(19), y), px(2))
        fill = theme.mix(theme.NIGHT, SKIES[road.ambient][1], 0.5)
        is_lost = run and number < reached and not run.legs[first + number].won
        rim = theme.HARM if is_lost else theme.GOLD if number <= reached else theme.EDGE
        disc = art.polygon(px(30), 32, rim, fill)
        surface.blit(disc, disc.get_rect(center=(x, y)))
        name = "crown" if road.boss else _GLYPHS.get(road.ambient, "sun")
        glyph = art.icon("glyphs", name, px(18))
        glyph = glyph if number <= reached else art.tinted(glyph, theme.MUTED)
        surface.blit(glyph, glyph.get_rect(center=(x, y)))
        color = theme.GOLD if here else theme.MUTED
        text.write(surface, stage, color, text.SMALL - 1, here, pitch, midtop=(x, y + px(15)))
