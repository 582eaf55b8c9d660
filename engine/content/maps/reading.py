"""Opening a file that a map is made of."""

from hashlib import sha256
from pathlib import Path

from ...errors import ContentError
from ..files import read_text

MAX_MAP_BYTES = 32 << 20


def read_map_text(path: Path) -> str:
    # A map names other files, and a pipe or a device among them would never end.
    if not path.is_file():
        raise ContentError(f"{path}: {'it is not a' if path.exists() else 'there is no such'} file")
    return read_text(path, MAX_MAP_BYTES)


def picture_bytes(path: Path) -> bytes | None:
    """None where it is missing, unreadable, too big, or on another computer."""
    try:
        if str(path).startswith(("//", "\\\\")) or not path.is_file():
            return None
        with path.open("rb") as file:
            data = file.read(MAX_MAP_BYTES + 1)
    except (OSError, ValueError):
        return None
    return data if len(data) <= MAX_MAP_BYTES else None


def picture_digest(data: bytes) -> str:
    return sha256(data).hexdigest()
