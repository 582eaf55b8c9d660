"""The terrain in its own colours, before any light falls on it."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ....components.content.vocabulary import DIM
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui import art, text

_VARIANTS = ("", "", "", "-2", "", "-3", "-2")
_ROCK = (44, 44, 44)
_FLOOR_TONE, _WALL_TONE = (200, 200, 204), (150, 150, 158)
"""Terrain is toned down, so that figures stand out and light does not wash it out."""
_SET_IN_WALLS = ("door", "gate")
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_AROUND = (*_SIDES, (-1, -1), (1, -1), (1, 1), (-1, 1))

Look = tuple[str, str, bool, tuple[bool, ...]]
"""A tile's symbol, its variant, whether it is solid, and which of its sides touch a wall."""


class Ground:
    def __init__(self, glossary: Glossary) -> None:
        self._tiles = glossary.tiles
        self._walls = {s for s, tile in self._tiles.items() if tile.opaque and not tile.operated_by}
        self._rows: tuple[str, ...] = ()
        self._looks: dict[tuple[int, int], Look | None] = {}

    def paint(self, scene: Scene, cells: Rect, size: int) -> Surface:
        if scene.rows != self._rows:
            self._rows, self._looks = scene.rows, {}
        images: dict[tuple[Look, bool], Surface] = {}
        pieces = []
        for y in range(cells.top, cells.bottom):
            lit = (scene.light[y, cells.left : cells.right] >= DIM).tolist()
            for column, colored in enumerate(lit):
                at = cells.left + column, y
                if at not in self._looks:
                    self._looks[at] = self._look(*at)
                if look := self._looks[at]:
                    if (look, colored) not in images:
                        images[look, colored] = _tile(
                            self._tiles[look[0]].name, look, size, colored
                        )
                    pieces.append((images[look, colored], (column * size, (y - cells.top) * size)))
        surface = Surface((cells.width * size, cells.height * size))
        surface.fill(_ROCK)
        surface.fblits(pieces)
        return surface

    def _look(self, x: int, y: int) -> Look | None:
        """None for rock that no open ground touches."""
        walls = tuple(self._is_wall(x + dx, y + dy) for dx, dy in _AROUND)
        solid = self._is_wall(x, y)
        if solid and all(walls):
            return None
        variant = _VARIANTS[(x * 7919 ^ y * 104729) // 3 % len(_VARIANTS)]
        return self._rows[y][x], variant, solid, walls[: len(_SIDES)]

    def _is_wall(self, x: int, y: int) -> bool:
        inside = 0 <= y < len(self._rows) and 0 <= x < len(self._rows[0])
        return not inside or self._rows[y][x] in self._walls


@lru_cache(maxsize=1024)
def _tile(name: str, look: Look, size: int, colored: bool) -> Surface:
    if not colored:
        return pygame.transform.grayscale(_tile(name, look, size, True))
    symbol, variant, solid, walls = look
    base = "wall" if solid else "floor"
    image = Surface((size, size))
    image.fill((110, 108, 104))
    if stone := art.picture("tiles", base + variant, size) or art.picture("tiles", base, size):
        image.blit(stone)
    image.fill(_WALL_TONE if solid else _FLOOR_TONE, special_flags=pygame.BLEND_RGB_MULT)
    if solid:
        _edge(image, walls)
    else:
        _shade(image, walls)
    if name != base:
        north, east, south, west = walls
        if (top := art.picture("tiles", name, size)) is None:
            top = text.rendered(symbol, (240, 232, 214), max(6, size * 2 // 3), True)
        elif name.endswith(_SET_IN_WALLS) and north + south > east + west:
            top = pygame.transform.rotate(top, 90)
        top = art.tinted(top, _FLOOR_TONE)
        image.blit(top, top.get_rect(center=image.get_rect().center))
    return image


def _strips(size: int, depth: int) -> list[Rect]:
    """Along each of _SIDES."""
    far = size - depth
    return [
        Rect(0, 0, size, depth),
        Rect(far, 0, depth, size),
        Rect(0, far, size, depth),
        Rect(0, 0, depth, size),
    ]


def _edge(image: Surface, walls: tuple[bool, ...]) -> None:
    """A bright rim toward open ground, which is what outlines the map where it is dark."""
    for strip, wall in zip(_strips(image.width, max(1, image.width // 16)), walls, strict=True):
        if not wall:
            image.fill((150, 147, 142), strip)


def _shade(image: Surface, walls: tuple[bool, ...]) -> None:
    """The ground darkens toward the foot of a wall."""
    for share in (4, 7, 14):
        for strip, wall in zip(_strips(image.width, image.width // share), walls, strict=True):
            if wall and strip:
                image.fill((214, 214, 218), strip, pygame.BLEND_RGB_MULT)
