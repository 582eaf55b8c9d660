"""Writing a file so that a kill or a full disk leaves the old one whole."""

import os
from pathlib import Path

from ..engine import GloamError


def write_whole(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise GloamError(f"{path}: cannot be written: {error.strerror}") from None
