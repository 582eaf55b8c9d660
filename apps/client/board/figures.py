"""Creatures, lamps and the other props."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ....components.content.vocabulary import DIM
from ....components.creature import ON_MAP
from ....components.record import Cell
from ....components.scene import Badge, Figure
from ....engine.replay.lexicon import Entry
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.art import glow, meter
from ..ui.scale import points
from ..ui.theme import Color, Heraldry
from .sources import flicker, hue_of

_TINTS: tuple[Color, ...] = ((190, 160, 230), (176, 184, 206), (222, 208, 196))
"""A figure's tint at each light level up to dim. In more light it has its own colours."""
_MOST_BADGES = 3


def standing_order(scene: Scene) -> list[Figure]:
    """The figures in drawing order, so the last is on top."""
    shown = (figure for figure in scene.figures.values() if figure.state in ON_MAP)
    return sorted(shown, key=lambda f: (not f.ghost, f.state == "conscious", f.at[1], f.at[0]))


def figure_at(scene: Scene, cell: Cell | None) -> Figure | None:
    return next((f for f in reversed(standing_order(scene)) if f.at == cell), None)


def draw_figure(
    surface: Surface, rect: Rect, figure: Figure, level: int, glossary: Glossary
) -> None:
    size, side = rect.width, glossary.side(figure.serves)
    sprite, fallen = sprite_of(figure, level, side, size), figure.state != "conscious"
    surface.blit(sprite, sprite.get_rect(midbottom=(rect.centerx, rect.bottom + size // 16)))
    if figure.ghost:
        corner = rect.right - size // 8, rect.top + size // 8
        disc = art.polygon(max(13, size * 2 // 5), 24, side.color, theme.NIGHT)
        surface.blit(disc, disc.get_rect(center=corner))
        text.write(surface, "?", theme.TEXT, points(disc.height * 0.8), True, center=corner)
    elif not fallen:
        bar = Rect(0, 0, size * 3 // 4, max(2, size // 12))
        bar.midbottom = rect.centerx, rect.bottom + 1
        pygame.draw.rect(surface, theme.NIGHT, bar.inflate(2, 2))
        meter(surface, bar, figure.health, figure.max_health, side.color)
        small = max(9, size * 3 // 8)
        for place, status in enumerate(statuses_shown(figure)):
            corner = rect.left - small // 4, rect.top - small // 4 + place * (small - 1)
            surface.blit(art.icon(*glossary.badge(status), small), corner)


def statuses_shown(figure: Figure) -> list[str]:
    """The statuses that get a badge. Few fit, so a prize, which must be seen, comes first."""
    statuses = sorted((badge.status for badge in figure.badges), key=lambda name: name != "prize")
    return statuses[:_MOST_BADGES]


def sprite_of(figure: Figure, level: int, side: Heraldry, size: int) -> Surface:
    """A figure on its base, as it looks at this light level."""
    statuses, fallen = {badge.status for badge in figure.badges}, figure.state != "conscious"
    faded = figure.ghost or "hidden" in statuses or "invisible" in statuses
    lying = fallen or "prone" in statuses
    shade = 1 if fallen or figure.ghost else max(0, min(level, DIM + 1))
    return _sprite(figure.look if figure.kind else None, side, size, shade, lying, faded)


@lru_cache(maxsize=512)
def _sprite(
    look: str | None, side: Heraldry, size: int, shade: int, lying: bool, faded: bool
) -> Surface:
    tall = size * 9 // 8
    image = Surface((tall, tall + size // 8), pygame.SRCALPHA)
    color = theme.mix(side.color, theme.NIGHT, 0.5 * lying)
    base = art.polygon(tall, side.corners, color, (*theme.mix(color, theme.NIGHT, 0.7), 210))
    base = pygame.transform.smoothscale(base, (tall, tall * 3 // 5))
    image.blit(base, base.get_rect(bottom=image.height))
    if look is not None:
        body = art.icon("figures", look, tall)
        if shade < DIM:
            body = art.greyed(body)
        if shade <= DIM:
            body = art.tinted(body, _TINTS[shade])
        if lying:
            body = pygame.transform.rotozoom(body, 80, 0.8)
        place = body.get_rect(center=(tall // 2, tall // 2 + lying * size // 4))
        # The rim shows the side: both sides may have the same kind, and a crowd hides the base.
        image.blit(_rim(body, color), place)
        image.blit(body, place)
    return art.tinted(image, (255, 255, 255), 130) if faded else image


def _rim(body: Surface, color: Color) -> Surface:
    shape = pygame.mask.from_surface(body)
    rim = shape.copy()
    for step in ((-1, 0), (1, 0), (0, -1)):
        rim.draw(shape, step)
    rim.erase(shape, (0, 0))
    return rim.to_surface(setcolor=color, unsetcolor=(0, 0, 0, 0))


def draw_marker(surface: Surface, rect: Rect, badge: Badge, shared: bool) -> None:
    """A marker that shares its cell with a figure or lamp moves to a corner, so both show."""
    icon = art.icon("statuses", badge.status, rect.width // 2 if shared else rect.width * 2 // 3)
    place = icon.get_rect(center=rect.center)
    if shared:
        place.bottomright = rect.right + rect.width // 8, rect.bottom - rect.height // 12
    surface.blit(icon, place)


def draw_lamp(surface: Surface, rect: Rect, kind: Entry, lit: bool, clock: float | None) -> None:
    """`clock` is None for a lamp that is only remembered, which neither shines nor flickers."""
    if lit and clock is not None:
        strength = 0.3 + 0.15 * flicker(clock, rect.x + 0.37 * rect.y)
        flame = rect.centerx, rect.centery - rect.height // 6
        glow(surface, flame, rect.width, halo_of(kind), strength)
    surface.blit(lamp_picture(kind, lit, clock is None, rect.width), rect)


def halo_of(kind: Entry) -> Color:
    return theme.MAGIC if kind.darkens else hue_of(kind.name)


@lru_cache(maxsize=128)
def lamp_picture(kind: Entry, lit: bool, remembered: bool, size: int) -> Surface:
    name = art.chosen("lights", kind.look, kind.name)
    image = None if lit else art.picture("lights", f"{name}-out", size)
    if image is None:
        stand_in = "gloom" if kind.darkens else "witchlight"
        image = art.picture("lights", name, size) or art.icon("lights", stand_in, size)
        if not lit:
            image = art.greyed(image)
    return art.tinted(image, _TINTS[1], 110) if remembered else image
