"""The SVG pictures under assets/art, and shapes with smooth edges."""

import math
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame import Surface

from ....engine.content.files import ASSETS
from . import theme
from .theme import Color, Heraldry

_OVERSAMPLING = 4


@cache
def _files(folder: str) -> dict[str, Path]:
    """Looked up in a listing, since a name from a user's file must never become a path."""
    return {path.stem: path for path in (ASSETS / "art" / folder).glob("*.svg")}


@lru_cache(maxsize=1024)
def picture(folder: str, name: str, size: int) -> Surface | None:
    """It is shared, so copy it before changing it."""
    path = _files(folder).get(name)
    return pygame.image.load_sized_svg(path, (size, size)) if path else None


def icon(folder: str, name: str, size: int) -> Surface:
    """A picture, or a stand-in for content that has none."""
    found = picture(folder, name, size) or picture(folder, "unknown", size)
    return found or polygon(size, 4, theme.GOLD, (*theme.EMBER, 255))


@lru_cache(maxsize=512)
def polygon(size: int, corners: int, edge: Color, fill: tuple[int, ...]) -> Surface:
    """A regular one. With many corners it is a circle."""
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
    # On ARM, pygame's own loses the alpha of every other pixel.
    pygame.surfarray.pixels_alpha(grey)[:] = pygame.surfarray.pixels_alpha(image)
    return grey


@lru_cache(maxsize=128)
def halo(radius: int, color: Color) -> Surface:
    """A soft spot on black, to be added to what lies beneath."""
    image = Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        shade = theme.mix((0, 0, 0), color, (1 - ring / radius) ** 2)
        pygame.draw.circle(image, shade, (radius, radius), ring)
    return image
