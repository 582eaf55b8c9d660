"""The window's pictures as files for a page. Each is named by a hash, so games can share them."""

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
        """`known` names the pictures that already have files."""
        self._seen = set(known)
        self._new: dict[str, bytes] = {}

    def name(self, image: Surface) -> str:
        """The name of the image's file. The name is cached, so the image must never change."""
        if (name := _names.get(image)) is None:
            name = _names[image] = blake2b(_picture(image).tobytes(), digest_size=5).hexdigest()
        if name not in self._seen:
            self._seen.add(name)
            # Opaque pictures are ground. They get a lower quality, since a painted map has one for
            # each cell.
            quality = 88 if image.get_flags() & pygame.SRCALPHA else 78
            _picture(image).save(file := BytesIO(), "WEBP", quality=quality)
            self._new[name] = file.getvalue()
        return name

    def take_new(self) -> dict[str, bytes]:
        """The WebP files of the pictures that are new since the last call, by name."""
        new, self._new = self._new, {}
        return new


def _picture(image: Surface) -> Image.Image:
    mode = "RGBA" if image.get_flags() & pygame.SRCALPHA else "RGB"
    return Image.frombytes(mode, image.size, pygame.image.tobytes(image, mode))
