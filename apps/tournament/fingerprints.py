"""Hashes that show whether Gloam, or a bot's files, have changed."""

import hashlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from ...agents.loading import require_text
from ...engine import GloamError

_PACKAGE = Path(__file__).parents[2]
_DECISIVE = ("components/**/*.py", "systems/**/*.py", "engine/**/*.py", "agents/**/*.py")


@cache
def release() -> str:
    """Gloam's version, and a hash of the rules, agents and content, which can change within it."""
    digest = hashlib.sha256()
    for pattern in (*_DECISIVE, "assets/**/*.toml"):
        for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('gloam')}+{digest.hexdigest()[:12]}"


def hashes_of(paths: Iterable[Path], folder: Path) -> dict[str, str]:
    hashes = {name_of(path, folder): hash_of(path) for path in paths}
    for name in hashes:
        require_text(name)
    return hashes


def name_of(path: Path, folder: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def change(name: str, was: str | None, now: str | None) -> str:
    """Describe how a file has changed, given its old and new hashes, which differ."""
    return f"{name} {'has changed' if was and now else 'is new' if now else 'is gone'}"


def hash_of(path: Path) -> str:
    try:
        status = path.stat()
        return _hash_of_version(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise GloamError(f"{path}: cannot be read: {error.strerror}") from None


@lru_cache(maxsize=1024)
def _hash_of_version(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
