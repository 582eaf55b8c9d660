"""A Tiled map's own tiles. It may come from a stranger's replay, so nothing in it is trusted."""

import zlib
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image
from pygame import Rect, Surface

from ....components.content import backdrop as stored
from ....components.content.backdrop import Backdrop, Picture
from ....engine.content.maps.pictures import find_picture
from ..ui import art

_TONE = (200, 200, 200)
"""As Gloam's own tiles are toned down, so that light does not wash them out."""
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_MOST_PIXELS = 32 << 20
"""Of all a map's pictures together."""


class Pile(NamedTuple):
    """The tiles on a cell, from the bottom, each as its number and its opacity."""

    tiles: tuple[tuple[int, int], ...]
    complete: bool
    """Whether they show what the cell is now, and not only the ground that it stands on."""


class Artwork:
    def __init__(self, backdrop: Backdrop, width: int, height: int) -> None:
        self._backdrop, self._room = backdrop, _MOST_PIXELS
        self._planes = _unpacked(backdrop, width, height)
        self._pictures: dict[int, Surface | None] = {}
        self.sprite = lru_cache(maxsize=4096)(self._sprite)

    def pile(self, x: int, y: int, symbol: str) -> Pile | None:
        """None where there is nothing to draw."""
        if self._planes is None:
            return None
        first_symbol, depth, *numbers = self._planes[:, y, x].tolist()
        unchanged = first_symbol == ord(symbol)
        complete = unchanged and any(map(self._crop, numbers[depth : depth + 1]))
        layers = list(zip(numbers, self._backdrop.opacities, strict=True))
        tiles = tuple(one for one in (layers if complete else layers[:depth]) if self._crop(one[0]))
        return Pile(tiles, complete) if tiles else None

    def _sprite(self, number: int, opacity: int, size: int) -> Surface:
        image = self._crop(number) or Surface((1, 1), pygame.SRCALPHA)
        if number & stored.TRANSPOSED:
            image = pygame.transform.flip(pygame.transform.rotate(image, 90), False, True)
        flips = bool(number & stored.FLIPPED_ACROSS), bool(number & stored.FLIPPED_DOWN)
        # Pixel art stays crisp when it is enlarged.
        scale = pygame.transform.scale if size >= image.width else pygame.transform.smoothscale
        return art.tinted(scale(pygame.transform.flip(image, *flips), (size, size)), _TONE, opacity)

    def _crop(self, number: int) -> Surface | None:
        sprite = self._backdrop.sprites.get(number & stored.TILE_NUMBER)
        if not sprite or not 0 <= sprite.picture < len(self._backdrop.pictures):
            return None
        if sprite.picture not in self._pictures:
            self._pictures[sprite.picture] = self._load(self._backdrop.pictures[sprite.picture])
        picture, box = self._pictures[sprite.picture], Rect(sprite.box)
        return picture.subsurface(box) if picture and box and box in picture.get_rect() else None

    def _load(self, picture: Picture) -> Surface | None:
        if (data := find_picture(picture.digest)) is None:
            return None
        try:
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > self._room:
                return None
            self._room -= image.width * image.height
            pixels = np.array(image.convert("RGBA"))
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return None
        if picture.see_through:
            pixels[(pixels[..., :3] == picture.see_through).all(axis=2)] = 0
        return pygame.image.frombytes(pixels.tobytes(), image.size, "RGBA")


def _unpacked(backdrop: Backdrop, width: int, height: int) -> np.ndarray | None:
    shape = 2 + len(backdrop.opacities), height, width
    if len(backdrop.opacities) * height * width > stored.MAX_LAYER_CELLS:
        return None
    try:
        data = zlib.decompressobj().decompress(backdrop.planes, 4 * shape[0] * height * width)
        return np.frombuffer(data, "<u4").reshape(shape)
    except (zlib.error, ValueError):
        return None
