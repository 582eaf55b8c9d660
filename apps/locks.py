"""One window at a time for each file that a window writes."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from ..engine import GloamError
from ..engine.paths import data_folder


class Lock:
    """A lock on a file. The system frees it when its holder's process ends, however it ends."""

    def __init__(self, path: Path, noun: str) -> None:
        """`noun` is what messages call the file."""
        name = sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
        self._file, self._noun = data_folder() / "locks" / name, noun
        self._lock = FileLock(self._file, thread_local=False)

    def take(self, patience: float = 0) -> None:
        """Take the lock, waiting at most `patience` seconds. Taking it again does no harm."""
        try:
            self._lock.acquire(patience)
        except Timeout:
            raise GloamError(f"{self._noun} is open in another window.") from None
        except OSError as error:
            raise GloamError(f"{self._file.parent}: cannot be written: {error.strerror}") from None

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        """Release the lock and delete its file.

        Two windows could then both hold the lock, so use this only when the locked file will never
        be written again.
        """
        self.release()
        with suppress(OSError):
            self._file.unlink()
