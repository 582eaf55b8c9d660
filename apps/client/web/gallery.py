"""The window's own pictures, as files for a page. Their pixels name them, so games share them."""

from collections.abc import Iterable
from hashlib import blake2b
from io import BytesIO
from weakref import WeakKeyDictionary

import pygame
from PIL import Image
from pygame import Surface

SIZE = 64
"""Pixels to a cell."""
_names = WeakKeyDictionary[Surface, str]()


class Gallery:
    def __init__(self, known: Iterable[str] = ()) -> None:
        """Those that are `known` have their files already."""
        self._seen = set(known)
        self._new: dict[str, bytes] = {}

    def name(self, image: Surface) -> str:
        """The image must never change afterwards."""
        if (name := _names.get(image)) is None:
            name = _names[image] = blake2b(_picture(image).tobytes(), digest_size=5).hexdigest()
        if name not in self._seen:
            self._seen.add(name)
            # The ground is opaque, and on a painted map each cell has a picture of its own.
            quality = 88 if image.get_flags() & pygame.SRCALPHA else 78
            _picture(image).save(file := BytesIO(), "WEBP", quality=quality)
            self._new[name] = file.getvalue()
        return name

    def take_new(self) -> dict[str, bytes]:
        """By name, the WebP files of those that were named since the last call."""
        new, self._new = self._new, {}
        return new


def _picture(image: Surface) -> Image.Image:
    mode = "RGBA" if image.get_flags() & pygame.SRCALPHA else "RGB"
    return Image.frombytes(mode, image.size, pygame.image.tobytes(image, mode))
