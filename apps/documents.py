"""The small JSON files in the user's data folder, each with a format and a version."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from ..engine import FormatError, GloamError
from ..engine.formats import Format
from ..engine.paths import write_whole
from .locks import Lock

Document = TypeVar("Document")
Stored = TypeVar("Stored", bound=msgspec.Struct)

_MOST_BYTES = 1 << 20
_PATIENCE = 2
"""The seconds to wait for another window to finish writing a document."""


def read_document(
    path: Path,
    kind: type[Document],
    stored_as: Format,
    check: Callable[[Document], object] = lambda _: None,
) -> Document | None:
    """None if there is no file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            words = stored_as.upgraded(file.read(_MOST_BYTES))
        check(document := msgspec.json.decode(words, type=kind))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, GloamError) as error:
        raise FormatError(f"{path}: {error}") from None
    return document


def write_document(path: Path, document: msgspec.Struct) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def change_document(
    path: Path, read: Callable[[], Stored], change: Callable[[Stored], Stored]
) -> None:
    """Apply `change` to the document as it is stored, since another window may have changed it.

    A file that cannot be read, such as a newer Gloam's, is left as it is.
    """
    lock = Lock(path, "The file")
    lock.take(_PATIENCE)
    try:
        if (changed := change(stored := read())) != stored:
            write_document(path, changed)
    finally:
        lock.release()
