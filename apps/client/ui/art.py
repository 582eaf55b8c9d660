"""The SVG pictures under assets/art, users' own, and the shapes that are drawn in code."""

import math
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from ....engine.content.files import ASSETS
from . import own_art, theme
from .scale import px
from .theme import Color, Heraldry

_OVERSAMPLING = 4


@cache
def _files(folder: str) -> dict[str, Path]:
    """A folder's pictures by name. Names from users' files are looked up, never used as paths."""
    return {path.stem: path for path in (ASSETS / "art" / folder).glob("*.svg")}


def picture(folder: str, name: str, size: int) -> Surface | None:
    """A picture by name or by digest. The surface is shared, so copy it before changing it."""
    return _picture(folder, name, size, name in own_art.files)


@lru_cache(maxsize=1024)
def _picture(folder: str, name: str, size: int, is_own: bool) -> Surface | None:
    if is_own:
        return own_art.fitted(name, size, stands=folder == "figures")
    path = _files(folder).get(name)
    return pygame.image.load_sized_svg(path, (size, size)) if path else None


def chosen(folder: str, wanted: str, usual: str) -> str:
    """`wanted` if that picture can be drawn, or else `usual`."""
    return wanted if wanted and picture(folder, wanted, 16) else usual


def icon(folder: str, name: str, size: int) -> Surface:
    """A picture, or a stand-in for content that has none."""
    found = picture(folder, name, size) or picture(folder, "unknown", size)
    return found or polygon(size, 4, theme.GOLD, (*theme.EMBER, 255))


@lru_cache(maxsize=512)
def polygon(size: int, corners: int, edge: Color, fill: tuple[int, ...]) -> Surface:
    """A regular polygon. With many corners it is a circle."""
    big = size * _OVERSAMPLING
    image = Surface((big, big), pygame.SRCALPHA)
    image.fill((*edge, 0))
    angles = [math.tau * corner / corners for corner in range(corners)]
    rim = max(1.4, size / 13) * _OVERSAMPLING / math.cos(math.pi / corners)
    for radius, color in ((big / 2, edge), (max(0, big / 2 - rim), fill)):
        points = [(big / 2 + radius * math.sin(a), big / 2 - radius * math.cos(a)) for a in angles]
        pygame.draw.polygon(image, color, points)
    return pygame.transform.smoothscale(image, (size, size))


def emblem(side: Heraldry, size: int) -> Surface:
    return polygon(size, side.corners, side.color, side.color)


def tinted(image: Surface, color: Color, alpha: int = 255) -> Surface:
    copy = image.copy()
    copy.fill((*color, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def greyed(image: Surface) -> Surface:
    grey = pygame.transform.grayscale(image)
    # On ARM, pygame's `grayscale` loses the alpha of every other pixel.
    pygame.surfarray.pixels_alpha(grey)[:] = pygame.surfarray.pixels_alpha(image)
    return grey


def dimmed(image: Surface) -> Surface:
    """A darkened grey copy, for something that is disabled, idle or dead."""
    return tinted(greyed(image), (104, 106, 122))


def glow(surface: Surface, centre: Point, radius: int, color: Color, strength: float = 1) -> None:
    # The strength is rounded to steps, so that there are few halos to cache.
    halo = _halo(max(1, radius), theme.mix((0, 0, 0), color, round(strength * 12) / 12))
    surface.blit(halo, halo.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=128)
def _halo(radius: int, color: Color) -> Surface:
    image = Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        shade = theme.mix((0, 0, 0), color, (1 - ring / radius) ** 2)
        pygame.draw.circle(image, shade, (radius, radius), ring)
    return image


def box(surface: Surface, rect: Rect, fill: Color, edge: Color, radius: int = 5) -> None:
    pygame.draw.rect(surface, fill, rect, border_radius=px(radius))
    pygame.draw.rect(surface, edge, rect, 1, border_radius=px(radius))


def meter(surface: Surface, rect: Rect, part: int, whole: int, color: Color) -> None:
    pygame.draw.rect(surface, theme.mix(theme.NIGHT, color, 0.2), rect)
    if part > 0:
        filled = max(1, round(rect.width * part / max(part, whole)))
        pygame.draw.rect(surface, color, (*rect.topleft, filled, rect.height))
