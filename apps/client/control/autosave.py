"""Writing a fight to its file, off the thread that draws and the one that plays."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ....engine import Encounter, GloamError

_writer = ThreadPoolExecutor(1, "autosave")
"""One thread, so that writes keep their order. The program does not exit in the middle of one."""


class Autosave:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        """Why the last write failed."""
        self._last: Future[None] | None = None

    def keep(self, checkpoint: Encounter) -> None:
        """It takes the place of one that is still waiting to be written."""
        if self._last:
            self._last.cancel()
        self._last = _writer.submit(self._write, checkpoint)

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def _write(self, checkpoint: Encounter) -> None:
        try:
            checkpoint.save(self.path)
            self.trouble = ""
        except GloamError as error:
            self.trouble = f"Not saved: {error}"
