"""A map's pictures, known by their hashes.

A replay is made to be shared, so it must not name its maker's folders. Where each picture was last
found is noted in the user's data folder instead.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from warnings import catch_warnings

from ...paths import data_folder
from .reading import MAX_MAP_BYTES

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


def note_picture(path: Path) -> str | None:
    """Its hash, or None if it cannot be read."""
    if (data := _read(path)) is None:
        return None
    digest = sha256(data).hexdigest()
    with suppress(OSError):  # it is only a look, and Gloam's own art will do
        _note(digest).parent.mkdir(parents=True, exist_ok=True)
        _note(digest).write_text(str(path.absolute()), "utf-8", "surrogateescape")
    return digest


def measure_picture(path: Path) -> tuple[int, int] | None:
    """Its width and height, from its header alone."""
    from PIL import Image  # most fights have no pictures

    quietly = catch_warnings(action="ignore")  # about its size, since no pixel is unpacked
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError), quietly:
        if is_local(path) and path.is_file():
            with Image.open(path, formats=FORMATS) as image:
                return image.size
    return None


def find_picture(digest: str) -> bytes | None:
    try:
        data = _read(Path(_note(digest).read_text("utf-8", "surrogateescape")))
    except OSError:
        return None
    return data if data and sha256(data).hexdigest() == digest else None


def is_local(path: Path) -> bool:
    """Even a look at a network path would reach out to whatever computer a map names."""
    return not str(path).startswith(("//", "\\\\"))


def _note(digest: str) -> Path:
    return data_folder() / "pictures" / digest


def _read(path: Path) -> bytes | None:
    """None where it is missing, unreadable, too big, or on another computer."""
    try:
        if not is_local(path) or not path.is_file():
            return None
        with path.open("rb") as file:
            data = file.read(MAX_MAP_BYTES + 1)
    except (OSError, ValueError):
        return None
    return data if len(data) <= MAX_MAP_BYTES else None
