"""The lit ground. It is made in layers, and each is redone only when its inputs change."""

from itertools import product

import numpy as np
import pygame
from pygame import Rect, Surface

from ....components.content.vocabulary import DIM
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from .camera import CHUNK, Camera
from .ground import Ground
from .lighting import LightMap
from .shadows import symbols_of, walls_of
from .sources import lighting_of
from .tiles import tile

_FLICKERS_A_SECOND = 15
_LEAST_TEXTURED = 8
_SAMPLE = 7
"""The pixels between samples of the light, roughly."""


class LitGround:
    def __init__(self, glossary: Glossary, ground: Ground) -> None:
        self._glossary, self._ground = glossary, ground
        self._made_from: list[object] = []
        self._chunks: dict[object, tuple[Surface, Surface]] = {}
        self._painted: object = None
        self._colored = self._grey = self._unlit = self._lit = Surface((0, 0))

    def draw(
        self, surface: Surface, camera: Camera, scene: Scene, viewpoint: str, clock: float
    ) -> None:
        if not (cells := camera.shown()):
            return
        levels = scene.light[cells.top : cells.bottom, cells.left : cells.right]
        lighting, size = lighting_of(scene, self._glossary, viewpoint, cells), camera.size
        if self._is_stale(0, scene.rows):
            self._walls = walls_of(scene, self._glossary)
        if self._is_stale(1, (cells, size)):
            if self._lit.size != (pixels := (cells.width * size, cells.height * size)):
                self._colored, self._grey, self._unlit, self._lit = map(Surface, [pixels] * 4)
            (self._paint if size >= _LEAST_TEXTURED else self._paint_flat)(scene, cells, size)
            self._unlit.blit(self._grey)
            self._in_color = np.zeros(levels.shape, np.bool_)
        if self._is_stale(2, (levels.tobytes(), lighting)):
            self._drain(levels >= DIM, size)
            fine = min(7, size // _SAMPLE | 1)
            self._light = LightMap(scene, self._walls, cells, fine, lighting)
        if self._is_stale(3, tick := int(clock * _FLICKERS_A_SECOND)):
            self._light.shine_on(self._unlit, tick / _FLICKERS_A_SECOND, self._lit)
        surface.blit(self._lit, camera.rect(cells.topleft))

    def _is_stale(self, layer: int, inputs: object) -> bool:
        """Whether a layer's inputs have changed. A change makes the later layers stale too."""
        stale = self._made_from[layer : layer + 1] != [inputs]
        if stale:
            self._made_from[layer:] = [inputs]
        return stale

    def _paint(self, scene: Scene, cells: Rect, size: int) -> None:
        """Paint in chunks, so that a pan or an opened door repaints only a few of them."""
        before, self._chunks = self._chunks, {}
        in_place, self._painted = self._painted == (cells, size), (cells, size)
        for x, y in product(
            range(cells.x, cells.right, CHUNK), range(cells.y, cells.bottom, CHUNK)
        ):
            rows = scene.rows[max(0, y - 1) : y + CHUNK + 1]
            key = x, y, size, *(row[max(0, x - 1) : x + CHUNK + 1] for row in rows)
            if not (pair := before.get(key)):
                image = self._ground.paint(scene, Rect(x, y, CHUNK, CHUNK).clip(cells), size)
                pair = image, pygame.transform.grayscale(image)
            self._chunks[key] = pair
            if in_place and key in before:
                continue
            for whole, chunk in zip((self._colored, self._grey), pair, strict=True):
                whole.blit(chunk, ((x - cells.x) * size, (y - cells.y) * size))

    def _paint_flat(self, scene: Scene, cells: Rect, _: int) -> None:
        """Paint each tile in its average colour, for cells too small to show more."""
        self._painted = None
        colors = np.zeros((128, 3), np.uint8)
        for symbol, kind in self._glossary.tiles.items():
            image = tile(kind, symbol, 0, kind.opaque, (kind.opaque,) * 8, _LEAST_TEXTURED)
            colors[ord(symbol)] = pygame.transform.average_color(image)[:3]
        small = pygame.surfarray.make_surface(colors[symbols_of(scene)]).subsurface(cells)
        self._colored.blit(pygame.transform.scale(small, self._colored.size))
        pygame.transform.grayscale(self._colored, self._grey)

    def _drain(self, colored: np.ndarray, size: int) -> None:
        """Turn the cells in darkness grey. Only the cells that change are copied."""
        for image, cells in (
            (self._grey, self._in_color & ~colored),
            (self._colored, colored & ~self._in_color),
        ):
            rows, edges = np.nonzero(np.diff(cells, prepend=False, append=False))
            for y, left, right in zip(rows[::2], edges[::2], edges[1::2], strict=True):
                run = Rect(left * size, y * size, (right - left) * size, size)
                self._unlit.blit(image, run, run)
        self._in_color = colored
