"""The files that a Python bot opens and the folders that it lists, from Python's audit events."""

import os
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from .failures import is_library

_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_NO_FILES = ("/proc/", "/sys/", "/dev/")
_MOST_AT_ONCE = 1000


class Opened:
    """Records the files that are opened, from its creation until the process ends."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, bool]] = set()
        self._news: list[tuple[str, bool]] = []
        sys.addaudithook(self._hear)

    def take(self) -> list[tuple[str, bool]]:
        """The paths not yet returned, each with whether it was written.

        Their number is capped so that they fit in one line of the protocol.
        """
        news, self._news[:_MOST_AT_ONCE] = self._news[:_MOST_AT_ONCE], []
        return news

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.rename":
            self._note(arguments[1], is_written=True)
        elif event in ("os.listdir", "os.scandir"):
            # Imports list every folder on `sys.path`. Ignore that: what they find is opened anyway.
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self._note(arguments[0] or ".", is_written=False)
        elif event == "open":
            path, _, flags = arguments
            if flags & _WRITING or not flags & os.O_RDWR:  # "r+" could mean reading or writing
                self._note(path, is_written=bool(flags & _WRITING))

    def _note(self, name: Any, *, is_written: bool) -> None:
        with suppress(OSError, TypeError, ValueError):  # a file descriptor, or an invalid path
            path = os.path.abspath(os.fsdecode(name))  # noqa: PTH100 (it removes `..`)
            if (path, is_written) in self._seen:
                return
            self._seen.add((path, is_written))
            if "__pycache__" in path:
                if is_written:
                    return
                path = source_from_cache(path)  # an import does not open a source that is cached
            if not (path.startswith(_NO_FILES) or ".egg-info" in path or is_library(Path(path))):
                self._news.append((path, is_written))
