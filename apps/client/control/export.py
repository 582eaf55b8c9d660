"""Exporting a replay while the window goes on."""

import pickle
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen

from ....engine import Replay
from ....engine.paths import data_folder
from ...replays import new_replay_path
from .job import Job

_COMMAND = sys.executable, "-P", "-X", "utf8", "-m", "gloam.apps.sharing"


class Export:
    def __init__(
        self, replay: Replay, viewpoint: str, suffix: str, rounds: tuple[int, int] | None = None
    ) -> None:
        """The export's file gets a new name, so it replaces nothing."""
        name = new_replay_path(replay.header.scenario).with_suffix(suffix).name
        self.path: Path = data_folder() / "exports" / name
        self._heard = ""
        self._job = Job(lambda: self._run(pickle.dumps((replay, viewpoint, self.path, rounds))))

    def _run(self, order: bytes) -> str:
        """Run the export's process, and return why it failed, or "" if it succeeded."""
        try:
            process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE)
        except OSError as error:
            return str(error)
        with process:
            assert process.stdin and process.stdout
            with suppress(OSError), process.stdin:  # an early stop shows in the exit status
                process.stdin.write(order)
            for line in process.stdout:
                self._heard = line.decode(errors="replace").strip()
        if process.returncode == 2:
            return self._heard
        return f"it stopped with status {process.returncode}" if process.returncode else ""

    @property
    def running(self) -> bool:
        return not self._job.done()

    @property
    def succeeded(self) -> bool:
        return not self.running and not self._job.result()

    @property
    def news(self) -> str:
        if self.running:
            return f"Exporting… {self._heard * self._heard.endswith('%')}".strip()
        failure = self._job.result()
        return f"The export failed: {failure}" if failure else f"Exported to {self.path}"
