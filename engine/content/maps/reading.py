"""Opening a file that a map is made of."""

from pathlib import Path

from ...errors import ContentError
from ..files import read_text

MAX_MAP_BYTES = 32 << 20


def read_map_text(path: Path) -> str:
    # A map can name other files, and reading a pipe or a device would never end.
    if not path.is_file():
        raise ContentError(f"{path}: {'it is not a' if path.exists() else 'there is no such'} file")
    return read_text(path, MAX_MAP_BYTES)
