"""Users' own pictures, by digest. They may be a stranger's, so one that fails is just not there."""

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
    """Make a scenario's or a replay's known, before anything that names them is drawn."""
    files.update(within_limits({d: data for d, data in pictures.items() if d not in files}))


def decoded(data: bytes, svg_size: tuple[int, int] = SVG_SIZE) -> Image.Image | None:
    """In RGBA. An SVG is as large as fits `svg_size`."""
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
    """SDL knows only ten colours by name, and a few bytes could ask it for billions of dashes."""

    def in_numbers(found: re.Match[str]) -> str:
        is_named = found[2].lower() in ImageColor.colormap
        return f"{found[1]}rgb{ImageColor.getrgb(found[2])}" if is_named else found[0]

    return _PAINT.sub(in_numbers, data.decode("utf-8-sig")).replace("dasharray", "").encode()


def fitted(digest: str, size: int, stands: bool) -> Surface | None:
    """In its own proportions, in the middle of a clear square, or at its foot if it `stands`."""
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
