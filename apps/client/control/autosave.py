"""Writing a fight to its file, off the thread that draws and the one that plays."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ....engine import Encounter, GloamError
from ...locks import Lock

_writer = ThreadPoolExecutor(1, "autosave")
"""One thread, so that writes keep their order. The program does not exit in the middle of one."""


class Autosave:
    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, Lock(path, "This fight")
        self.stored: Encounter | None = None
        """The checkpoint that the file holds, which is not written again."""
        self.trouble = ""
        """Why the last write failed."""
        self._last: Future[None] | None = None

    def keep(self, checkpoint: Encounter) -> None:
        """Queue a checkpoint to be written, in place of any that is still waiting."""
        if self._last:
            self._last.cancel()
        self._last = _writer.submit(self._write, checkpoint)

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def close(self) -> None:
        """Wait for the last write, and then release the file to other windows."""
        self.wait()
        if self.stored and self.stored.is_over:
            self.lock.discard()
        else:
            self.lock.release()

    def _write(self, checkpoint: Encounter) -> None:
        try:
            if checkpoint is not self.stored:
                self.lock.take()
                checkpoint.save(self.path)
                self.stored = checkpoint
            self.trouble = ""
        except GloamError as error:
            self.trouble = f"Not saved: {error}"
