"""The one rule for a file that a command is told to write.

Unless it is forced, a command replaces only an empty file or its own kind of output, and never
one that it reads.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ..engine import GloamError
from ..engine.paths import NAMED_INPUT, file_to_replace, typed_path, writing


class Output:
    def __init__(self, name: Path, objection: Callable[[Path], str], *, force: bool) -> None:
        """Create an `Output` before the inputs are read, and call `check` once they are.

        `objection` returns why a file is not the command's own kind of output, or "" if it is.
        """
        self.name, self._objection, self._force = name, objection, force
        self.path = typed_path(name).absolute()
        """The path is absolute, so that it holds if a bot changes the current folder."""
        self.is_input = False
        if old := file_to_replace(self.path):
            _watched()[self] = old

    def check(self) -> None:
        """Raise if the file may not be replaced.

        Call this before the slow work, and again afterwards if the work may have read more files.
        """
        if (old := file_to_replace(self.path)) is None or self._force:
            return
        if self.is_input:
            reason = "it is one of this command's inputs"
        else:
            with writing(self.name):
                reason = self._objection(self.path) if old.st_size else ""
            self.is_input = False  # opening the file just now does not make it an input
        if reason:
            raise GloamError(f"{self.name}: {reason}, so it is left as it is; --force replaces it")


@cache
def _watched() -> WeakKeyDictionary[Output, os.stat_result]:
    """The outputs to watch. An audit hook sees every file opened, even by a map or a bot."""
    watched = WeakKeyDictionary[Output, os.stat_result]()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", NAMED_INPUT):
            for output, old in list(watched.items()):
                with suppress(OSError, ValueError):
                    output.is_input |= os.path.samestat(os.stat(arguments[0]), old)  # noqa: PTH116

    sys.addaudithook(note)
    return watched
