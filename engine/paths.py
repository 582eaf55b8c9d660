"""Where a user's files are, and how they are replaced."""

import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from .errors import FormatError, GloamError

NAMED_INPUT = "gloam.input"
"""The audit event that declares a path as an input, even if this process never opens the file."""


def data_folder() -> Path:
    return user_data_path("gloam", appauthor=False)


def typed_path(name: str | os.PathLike[str]) -> Path:
    """A path with `~` expanded. `Path.expanduser` would raise for a `~user` who does not exist."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def written_path(name: str, error: Callable[[str], Exception]) -> str:
    """A path from a content file, with forward slashes."""
    if any(letter < " " for letter in name):  # in "art\bat.png", \b has become a backspace
        raise error("write / in a path, in place of a backslash")
    return name.strip().replace("\\", "/")


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Re-raise a failure to write, inside the block, as a Gloam error that names the file."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{path}: cannot be written: {error}") from None
    except OSError as error:
        raise GloamError(f"{path}: cannot be written: {error.strerror or error}") from None


def file_to_replace(path: Path) -> os.stat_result | None:
    """The `stat` of the file at a path, or None. Raises unless it is a writable regular file."""
    with writing(path):
        try:
            old = path.stat()
        except FileNotFoundError:
            return None
    if not stat.S_ISREG(old.st_mode):
        raise GloamError(f"{path}: it is a {'folder' if path.is_dir() else 'device or a pipe'}")
    if not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise GloamError(f"{path}: cannot be written: it is read-only")
    return old


@contextmanager
def replacing(path: Path, suffix: str = ".part") -> Iterator[Path]:
    """Yield a temporary file, which replaces `path` only once it is complete and on the disk.

    The old file's mode, owner and links are kept.
    """
    old = file_to_replace(path)
    with writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{secrets.token_hex(8)}{suffix}")
        partial.touch(0o600 if old else 0o666)
        try:
            yield partial
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            new = partial.stat()
            if old and (old.st_nlink > 1 or (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid)):
                _overwrite(target, partial.read_bytes())
            else:
                if old:
                    partial.chmod(stat.S_IMODE(old.st_mode))
                partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """Overwrite a file in place.

    It is extended first, so a full disk leaves the old bytes intact.
    """
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(data[size:])
    except OSError:
        os.truncate(path, size)
        raise
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def write_whole(path: Path, data: bytes) -> None:
    """Write a file through `replacing`, so that a failed write leaves the old file as it was."""
    with replacing(path) as partial:
        partial.write_bytes(data)
