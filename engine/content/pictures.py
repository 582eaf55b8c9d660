"""Users' own pictures. Each is known by the SHA-256 of its bytes, so no record names a path."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from warnings import catch_warnings
from xml.etree import ElementTree

from ...components.content.backdrop import DIGEST
from ..errors import ContentError, unknown
from ..paths import typed_path, written_path

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MAX_BYTES, MAX_SVG_BYTES, MAX_PIXELS, MAX_SIDE = 24 << 20, 1 << 20, 32 << 20, 1 << 15
"""The limits for one picture."""
MAX_PICTURES, MAX_TOTAL_BYTES, MAX_TOTAL_PIXELS = 1024, 32 << 20, 64 << 20
"""The limits for all of a fight's pictures, which must fit a replay's first line in base64."""
SVG_SIZE = (2048, 2048)
"""The largest size at which an SVG is drawn."""

ART_KEYS = {
    "creatures": {"look": "figures"},
    "tiles": {"look": "tiles"},
    "lights": {"look": "lights"},
    "statuses": {"look": "figures", "icon": "statuses"},
    "abilities": {"icon": "glyphs"},
    "items": {"icon": "glyphs"},
}
"""By section, the keys that take a picture, each with its folder of shipped art in `assets/art`."""

_SUFFIXES = (".png", ".svg", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_OUTWARD = re.compile(r"""@import|url\(\s*+["']?+\s*+(?!#)""", re.IGNORECASE)


class Pictures(dict[str, bytes]):
    """Pictures by digest. Any that would pass a limit is refused, without being decoded."""

    _bytes = _pixels = 0

    def add(self, data: bytes) -> str:
        """Add a picture, and return its digest."""
        if len(data) > MAX_BYTES:
            raise ContentError(f"it is over the limit of {MAX_BYTES >> 20} MB")
        if (digest := sha256(data).hexdigest()) in self:
            return digest
        if len(self) == MAX_PICTURES:
            raise ContentError(f"the limit is {MAX_PICTURES} pictures")
        if self._bytes + len(data) > MAX_TOTAL_BYTES:
            raise ContentError(f"together the pictures pass {MAX_TOTAL_BYTES >> 20} MB, the limit")
        width, height = size_of(data)
        pixels = 0 if is_svg(data) else width * height
        if self._pixels + pixels > MAX_TOTAL_PIXELS:
            raise ContentError(f"together the pictures pass {MAX_TOTAL_PIXELS:,} pixels, the limit")
        self[digest] = data
        self._bytes, self._pixels = self._bytes + len(data), self._pixels + pixels
        return digest

    def read(self, name: str, folder: Path) -> str:
        """Add a file that the user names, and return its digest. A damaged file is refused."""
        path = folder / typed_path(written_path(name, ContentError))
        try:
            digest = self.add(data := read_picture(path))
            _check_whole(data)
        except ContentError as error:
            raise ContentError(f"{name}: {error}") from None
        return digest


def within_limits(pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    """The untrusted pictures that are safe to decode, keyed by their recomputed digests."""
    kept = Pictures()
    for data in list(pictures.values())[:MAX_PICTURES]:
        with suppress(ContentError):
            kept.add(data)
    return dict(kept)


def is_digest(name: str) -> bool:
    return bool(re.match(DIGEST, name))


def is_local(path: Path) -> bool:
    """False for a network path: even checking that it exists would contact the computer named."""
    return not str(path).startswith(("//", "\\\\"))


def is_svg(data: bytes) -> bool:
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*<", data))


def read_picture(path: Path) -> bytes:
    """Read a file, but only as far as is needed to tell that it is over the size limits."""
    if not is_local(path):
        raise ContentError("it is on another computer; copy it to this one")
    try:
        if not path.is_file():  # reading a pipe or a device would never end
            beside = [one.name for one in path.parent.glob("*") if one.suffix.lower() in _SUFFIXES]
            raise ContentError(unknown("file", path.name, beside) if beside else "no such file")
        with path.open("rb") as file:
            return file.read(MAX_TOTAL_BYTES + 1)
    except (OSError, ValueError) as error:
        raise ContentError(f"cannot be read: {getattr(error, 'strerror', error)}") from None


def size_of(data: bytes) -> tuple[int, int]:
    """A picture's width and height. Raises `ContentError` if the picture is unsafe to decode."""
    if is_svg(data):
        _check_svg(data)
        return SVG_SIZE
    with opened(data) as image:
        return image.size


@contextmanager
def opened(data: bytes) -> Iterator[Image]:
    """Open any picture but an SVG, reading only its header. Damage raises `ContentError`."""
    from PIL import Image  # most fights have no pictures

    too_large = f"it is over the limit of {MAX_PIXELS:,} pixels, or {MAX_SIDE:,} on a side"
    try:
        with catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise ContentError(too_large) from None
    except Image.UnidentifiedImageError:
        raise ContentError("it is not a PNG, SVG, JPEG, WebP, GIF or BMP picture") from None
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, struct.error) as error:
        raise ContentError(f"the picture is damaged: {error!s:.200}") from None


@lru_cache(maxsize=64)
def _check_whole(data: bytes) -> None:
    """Decode a picture to find damage. Cached, as this is slow and each fight rereads its file."""
    if not is_svg(data):
        with opened(data) as image:
            image.load()


def _check_svg(data: bytes) -> None:
    if len(data) > MAX_SVG_BYTES:
        raise ContentError(f"it is over the limit of {MAX_SVG_BYTES >> 20} MB for an SVG")
    try:
        if "<!ENTITY" in (text := data.decode("utf-8-sig")) or "\0" in text:
            raise ValueError("XML entities are refused; save it as plain SVG")
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise ContentError(f"it cannot be read as SVG: {error!s:.200}") from None
    if root.tag.rpartition("}")[2] != "svg":
        raise ContentError("it is XML, but not SVG")
    for element in root.iter():
        links = [value for key, value in element.items() if key.endswith("href")]
        styles = " ".join([element.text or "", *element.attrib.values()])
        if any(not link.startswith("#") for link in links) or _OUTWARD.search(styles):
            raise ContentError("an SVG cannot hold or refer to another file; export it as a PNG")
