"""A map's own pictures. They may come from a stranger's replay, so nothing in them is trusted."""

import math
import zlib
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from msgspec.structs import astuple, replace
from pygame import Rect, Surface

from ....components.content import backdrop as stored
from ....components.content.backdrop import Backdrop, Decal, Picture
from ....engine import ContentError
from ....engine.content.maps.pictures import find_picture
from ....engine.content.pictures import MAX_TOTAL_PIXELS, size_of
from ..ui import art, own_art

_TONE = (200, 200, 200)
"""Tones the pictures down like Gloam's own tiles, so that light does not wash them out."""
_MOST_DECALS = 32
"""The most decals that are drawn on one cell."""


class Pile(NamedTuple):
    """The map's own art on one cell, bottom layer first."""

    tiles: tuple[tuple[int | Decal, int], ...]
    """Each is a tile's number, or a decal placed from the cell's corner, with its opacity."""
    complete: bool
    """Whether the tiles show the cell's present terrain, and not only the ground beneath it."""


class Artwork:
    def __init__(self, backdrop: Backdrop, width: int, height: int) -> None:
        self._backdrop, self._room = backdrop, MAX_TOTAL_PIXELS
        self._planes = _unpacked(backdrop, width, height)
        self._pictures: dict[int, Surface | None] = {}
        self._reaches = _reaches(backdrop.decals)
        self._halved = cache(self._halve)
        self.sprite = lru_cache(maxsize=4096)(self._sprite)

    def pile(self, x: int, y: int, symbol: str, solid: bool) -> Pile | None:
        """None where there is nothing to draw."""
        if self._planes is None:
            return None
        first_symbol, depth, *numbers = self._planes[:, y, x].tolist()
        if solid and first_symbol != ord(symbol):  # a new wall must not be hidden by old art
            return None
        pieces: list[tuple[int, int | Decal, int]] = [(*one, 255) for one in enumerate(numbers)]
        pieces += [(one.layer, one, one.opacity) for one in self._decals_on(x, y)]
        pieces = [one for one in pieces if one[0] < len(numbers) and self._crop(one[1])]
        complete = first_symbol == ord(symbol) and any(one[0] == depth for one in pieces)
        tiles = tuple(
            (piece, opacity * self._backdrop.opacities[layer] // 255)
            for layer, piece, opacity in sorted(pieces, key=lambda one: one[0])
            if complete or layer < depth
        )
        return Pile(tiles, complete) if tiles else None

    def _decals_on(self, x: int, y: int) -> list[Decal]:
        left, top, right, bottom = self._reaches
        (found,) = ((left < x + 1) & (top < y + 1) & (right > x) & (bottom > y)).nonzero()
        decals = (self._backdrop.decals[index] for index in found[:_MOST_DECALS])
        return [replace(one, corner=(one.corner[0] - x, one.corner[1] - y)) for one in decals]

    def _sprite(self, piece: int | Decal, opacity: int, size: int) -> Surface:
        image = self._part(piece, size) if isinstance(piece, Decal) else self._tile(piece, size)
        return art.tinted(image, _TONE, opacity)

    def _tile(self, number: int, size: int) -> Surface:
        image = self._crop(number) or Surface((1, 1), pygame.SRCALPHA)
        if number & stored.TRANSPOSED:
            image = pygame.transform.flip(pygame.transform.rotate(image, 90), False, True)
        flips = bool(number & stored.FLIPPED_ACROSS), bool(number & stored.FLIPPED_DOWN)
        # Pixel art stays crisp when it is enlarged.
        scale = pygame.transform.scale if size >= image.width else pygame.transform.smoothscale
        return scale(pygame.transform.flip(image, *flips), (size, size))

    def _part(self, decal: Decal, size: int) -> Surface:
        """A decal's part on one cell. Pixels are looked up, so a large picture is no slower."""
        index, box = astuple(self._backdrop.sprites[decal.sprite])
        (ax, ay), (dx, dy), (left, top, width, height) = decal.across, decal.down, box
        if abs(area := ax * dy - ay * dx) < 1e-9:
            return Surface((size, size), pygame.SRCALPHA)
        # Pixel art stays crisp when it is enlarged. What shrinks is sampled finely, and averaged.
        shrinkage = math.sqrt(width * height / abs(area)) / size
        picture = self._halved(index, halvings := max(0, int(math.log2(shrinkage))))
        fine = 2 * size if shrinkage > 1 else size
        steps = (np.arange(fine) + 0.5) / fine
        x, y = steps[:, None] - decal.corner[0], steps - decal.corner[1]
        # If the decal is not rotated, `u` stays a single column and `v` a single row.
        u = (x * dy - (y * dx if dx else 0)) / area
        v = (y * ax - (x * ay if ay else 0)) / area
        u, v = (one % 1 if again else one for one, again in zip((u, v), decal.repeat, strict=True))
        columns = ((left + u * width) / (1 << halvings)).clip(0, picture.width - 1).astype(int)
        rows = ((top + v * height) / (1 << halvings)).clip(0, picture.height - 1).astype(int)
        image = Surface((fine, fine), pygame.SRCALPHA, 32, picture.get_masks())
        inside = (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
        pixels = pygame.surfarray.pixels2d
        pixels(image)[:] = pixels(picture)[columns, rows] * inside
        return pygame.transform.smoothscale(image, (size, size)) if fine > size else image

    def _halve(self, index: int, times: int) -> Surface:
        picture = self._pictures[index] or Surface((1, 1), pygame.SRCALPHA)
        size = [math.ceil(side / (1 << times)) for side in picture.size]
        return pygame.transform.smoothscale(picture, size) if times else picture

    def _crop(self, piece: int | Decal) -> Surface | None:
        number = piece.sprite if isinstance(piece, Decal) else piece & stored.TILE_NUMBER
        sprite = self._backdrop.sprites.get(number)
        if not sprite or not 0 <= sprite.picture < len(self._backdrop.pictures):
            return None
        if sprite.picture not in self._pictures:
            self._pictures[sprite.picture] = self._load(self._backdrop.pictures[sprite.picture])
        picture, box = self._pictures[sprite.picture], Rect(sprite.box)
        return picture.subsurface(box) if picture and box and box in picture.get_rect() else None

    def _load(self, picture: Picture) -> Surface | None:
        data = own_art.files.get(picture.digest) or find_picture(picture.digest) or b""
        try:
            size = size_of(data)
        except ContentError:
            return None
        self._room -= math.prod(size)
        if self._room < 0 or not (image := own_art.decoded(data)):
            return None
        pixels = np.array(image.resize(size))  # only an SVG is not this size already
        if picture.see_through:
            pixels[(pixels[..., :3] == picture.see_through).all(axis=2)] = 0
        return pygame.image.frombytes(pixels.tobytes(), size, "RGBA")


def _reaches(decals: tuple[Decal, ...]) -> np.ndarray:
    """The left, top, right and bottom of each decal, as four rows."""
    vectors = np.array([(one.corner, one.across, one.down) for one in decals]).reshape(-1, 3, 2)
    endless = np.array([one.repeat for one in decals], bool).reshape(-1, 2)
    low = np.where(endless, -np.inf, vectors[:, 0] + vectors[:, 1:].clip(max=0).sum(axis=1))
    high = np.where(endless, np.inf, vectors[:, 0] + vectors[:, 1:].clip(min=0).sum(axis=1))
    return np.vstack([low.T, high.T])


def _unpacked(backdrop: Backdrop, width: int, height: int) -> np.ndarray | None:
    shape = 2 + len(backdrop.opacities), height, width
    if len(backdrop.opacities) * height * width > stored.MAX_LAYER_CELLS:
        return None
    try:
        data = zlib.decompressobj().decompress(backdrop.planes, 4 * shape[0] * height * width)
        return np.frombuffer(data, "<u4").reshape(shape)
    except (zlib.error, ValueError):
        return None
