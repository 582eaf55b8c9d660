"""Where a user's files are, and how they are replaced."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from .errors import GloamError


def data_folder() -> Path:
    return user_data_path("gloam", appauthor=False)


def typed_path(name: str | os.PathLike[str]) -> Path:
    """With `~` spelt out. `Path.expanduser` would raise for a `~user` who does not exist."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


@contextmanager
def replacing(path: Path, suffix: str = ".part") -> Iterator[Path]:
    """A file to fill, which takes the place of `path` only once it is whole and on the disk."""
    partial = path.parent / f".{secrets.token_hex(8)}{suffix}"
    try:
        if path.is_dir():
            raise GloamError(f"{path}: it is a folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        try:
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise GloamError(f"{path}: cannot be written: {error.strerror or error}") from None


def write_whole(path: Path, data: bytes) -> None:
    """A kill or a full disk leaves the old file as it was."""
    with replacing(path) as partial:
        partial.write_bytes(data)
