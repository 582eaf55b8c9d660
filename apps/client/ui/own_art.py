"""Users' own pictures, by digest. They may be a stranger's, so a broken one counts as missing."""

import re
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO

import pygame
from PIL import Image, ImageColor
from pygame import Surface

from ....engine import ContentError
from ....engine.content.pictures import SVG_SIZE, is_svg, opened, size_of, within_limits

_FINEST = (512, 512)
"""No figure or icon is drawn larger."""
_PAINT = re.compile(r"""((?:fill|stroke|color)\s*+[:=][\s"']*+)(\w+)""")

files: dict[str, bytes] = {}
"""A digest means the same in every fight, so one store serves them all."""


def admit(pictures: Mapping[str, bytes]) -> None:
    """Add a scenario's or a replay's pictures. Call this before drawing anything that uses them."""
    files.update(within_limits({d: data for d, data in pictures.items() if d not in files}))


def decoded(data: bytes, svg_size: tuple[int, int] = SVG_SIZE) -> Image.Image | None:
    """The picture in RGBA, or None if it is broken. An SVG is scaled to fit `svg_size`."""
    try:
        if not is_svg(data):
            with opened(data) as image:
                return image.convert("RGBA")
        size_of(data)
        drawn = pygame.image.load_sized_svg(BytesIO(_plain_svg(data)), svg_size)
    except (ContentError, pygame.error):
        return None
    pixels = pygame.image.tobytes(drawn, "RGBA")
    return Image.frombytes("RGBA", drawn.size, pixels) if pixels else None


def _plain_svg(data: bytes) -> bytes:
    """The SVG with named colours as numbers, and without dashes.

    SDL knows only ten colours by name, and a few bytes could ask it for billions of dashes.
    """

    def in_numbers(found: re.Match[str]) -> str:
        is_named = found[2].lower() in ImageColor.colormap
        return f"{found[1]}rgb{ImageColor.getrgb(found[2])}" if is_named else found[0]

    return _PAINT.sub(in_numbers, data.decode("utf-8-sig")).replace("dasharray", "").encode()


def fitted(digest: str, size: int, stands: bool) -> Surface | None:
    """A picture scaled into a clear square: centred, or at the bottom if it `stands`."""
    if (image := _reduced(digest)) is None or size < 1:
        return None
    longest = max(image.size)
    # Pixel art stays crisp when it is enlarged.
    how = Image.Resampling.NEAREST if longest <= min(size, 64) else Image.Resampling.LANCZOS
    width, height = (max(1, round(side * size / longest)) for side in image.size)
    square = Image.new("RGBA", (size, size))
    top = size - height if stands else (size - height) // 2
    square.paste(image.resize((width, height), how), ((size - width) // 2, top))
    return pygame.image.frombytes(square.tobytes(), square.size, "RGBA")


@lru_cache(maxsize=128)
def _reduced(digest: str) -> Image.Image | None:
    if image := decoded(files[digest], _FINEST):
        image.thumbnail(_FINEST)
    return image
