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


class Gallery:
    def __init__(self, known: Iterable[str] = ()) -> None:
        """Those that are `known` have their files already."""
        self._names = WeakKeyDictionary[Surface, str]()
        self._seen = set(known)
        self._new: dict[str, bytes] = {}

    def name(self, image: Surface) -> str:
        """The image must never change afterwards."""
        if (name := self._names.get(image)) is None:
            mode = "RGBA" if image.get_flags() & pygame.SRCALPHA else "RGB"
            pixels = pygame.image.tobytes(image, mode)
            name = self._names[image] = blake2b(pixels, digest_size=5).hexdigest()
            if name not in self._seen:
                self._seen.add(name)
                # The ground is opaque, and on a painted map each cell has a picture of its own.
                file, quality = BytesIO(), 88 if mode == "RGBA" else 78
                Image.frombytes(mode, image.size, pixels).save(file, "WEBP", quality=quality)
                self._new[name] = file.getvalue()
        return name

    def take_new(self) -> dict[str, bytes]:
        """By name, the WebP files of those that were named since the last call."""
        new, self._new = self._new, {}
        return new
