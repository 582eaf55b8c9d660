"""The picture of one cell, before any light falls on it."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ....engine.replay.lexicon import Entry
from ..ui import art, text
from ..ui.scale import points

ROCK = (40, 39, 42)
"""The colour of rock that no open ground touches."""

VARIANTS = ("", "", "", "-2", "", "-3", "-2")
_FLOOR_TONE, _FACE_TONE = (204, 204, 206), (132, 130, 134)
"""Terrain is toned down, so that figures stand out and light does not wash it out."""
_RIM, _GROOVE, _CAPSTONE = (150, 146, 140), (30, 28, 32), (42, 41, 38)
_SET_IN_WALLS = ("door", "gate")


@lru_cache(maxsize=1024)
def tile(
    kind: Entry, symbol: str, variant: int, solid: bool, walls: tuple[bool, ...], size: int
) -> Surface:
    """`walls` tells which neighbours are solid: N, E, S, W, NW, NE, SE and SW."""
    image = (_wall if solid else _floor)(VARIANTS[variant], walls, size)
    add_fitting(image, kind, symbol, solid, walls)
    return image


def add_fitting(
    image: Surface, kind: Entry, symbol: str, solid: bool, walls: tuple[bool, ...]
) -> None:
    """Draw what a tile adds to plain floor or wall."""
    (north, east, south, west), size = walls[:4], image.width
    if (name := art.chosen("tiles", kind.look, kind.name)) == ("wall" if solid else "floor"):
        return
    if (top := art.picture("tiles", name, size)) is None:
        top = text.rendered(symbol, (240, 232, 214), points(max(6, size * 2 // 3)), True)
    elif north + south > east + west and any(n.endswith(_SET_IN_WALLS) for n in (name, kind.name)):
        top = pygame.transform.rotate(top, 90)
    image.blit(art.tinted(top, _FLOOR_TONE), top.get_rect(center=image.get_rect().center))


def outline(image: Surface, walls: tuple[bool, ...]) -> None:
    """Outline a wall, since a map's own tiles may not show one from a hidden layer or a shape."""
    edges = _strips(image.get_rect(), max(1, image.width // 14))
    for edge, wall in zip(edges, walls, strict=False):
        if not wall:
            image.fill(_RIM, edge)


def _floor(variant: str, walls: tuple[bool, ...], size: int) -> Surface:
    image = _stone(f"floor{variant}", size, _FLOOR_TONE)
    # The ground darkens toward the foot of a wall.
    for share in (3, 5, 8, 16):
        for strip, wall in zip(_strips(image.get_rect(), size // share), walls, strict=False):
            if wall and strip:
                image.fill((228, 228, 232), strip, pygame.BLEND_RGB_MULT)
    return image


def _wall(variant: str, walls: tuple[bool, ...], size: int) -> Surface:
    """A dark top over a face of masonry. The top's pale rim outlines the map in any light."""
    north, east, south, west, north_west, north_east, south_east, south_west = walls
    image, rim = _stone("wall-top", size), max(1, size // 14)
    face = Rect(0, size - size // 2, size, size // 2)
    top = Rect(0, 0, size, size if south else face.top)
    edges = _strips(top, rim)
    rims = [edge for edge, wall in zip(edges, walls, strict=False) if not wall]
    # The rim turns inner corners, and runs down beside a neighbour's face.
    beside_face = Rect(0, face.top - rim, size, size)
    corners = (
        (north and west and not north_west, edges[3].clip(edges[0])),
        (north and east and not north_east, edges[1].clip(edges[0])),
        (south and east and not south_east, edges[1].clip(beside_face)),
        (south and west and not south_west, edges[3].clip(beside_face)),
    )
    rims += [part for needed, part in corners if needed]
    if not any(walls[:4]):  # a pillar's top is lightened, or it would look hollow
        image.fill(_CAPSTONE, top, pygame.BLEND_RGB_ADD)
    for part in rims:
        image.fill(_GROOVE, part.inflate(2, 2).clip(top))
    for part in rims:
        image.fill(_RIM, part)
    if not south:
        image.blit(_stone(f"wall{variant}", size, _FACE_TONE), face, face.move_to(top=0))
        for share in (3, 6):
            foot = _strips(face, face.height // share)[2]
            image.fill((206, 206, 212), foot, pygame.BLEND_RGB_MULT)
    return image


def _stone(name: str, size: int, tone: tuple[int, int, int] = (255, 255, 255)) -> Surface:
    image = Surface((size, size))
    image.blit(art.icon("tiles", name, size))
    image.fill(tone, special_flags=pygame.BLEND_RGB_MULT)
    return image


def _strips(rect: Rect, depth: int) -> list[Rect]:
    """Strips along the rectangle's north, east, south and west edges."""
    across, down = rect.move_to(height=depth), rect.move_to(width=depth)
    return [across, down.move_to(right=rect.right), across.move_to(bottom=rect.bottom), down]
