"""What a run keeps on a Dask worker. The worker outlives the run, and may serve other runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any, NamedTuple

from distributed import get_worker

from ...agents.outside import pool
from ...agents.warm_up import warm_up
from ...engine import plugins
from .base import Reply, attempt

IDLE_SECONDS = 10
"""A worker clears up after this long without work, as it is not told if its client is killed."""


class Job(NamedTuple):
    work: Callable[[Any, Any], Any]
    shared: Any
    plugins: list[bytes]


@dataclass
class Task:
    """A callable object, since Dask would take apart any tuples among a function's arguments."""

    run: str
    item: Any
    job: Job | None

    def __call__(self) -> Reply | str:
        """A worker that has yet to be sent the job answers with its address."""
        visit = _visits.get(self.run) or (self.job and _Visit(self.run, self.job))
        return attempt(_Visit.do, visit, self.item) if visit else get_worker().address


class _Visit:
    def __init__(self, run: str, job: Job) -> None:
        self._run, self._job, self._folder = run, job, TemporaryDirectory(prefix="gloam-")
        self.plugins = tuple(
            Path(self._folder.name, f"plugin_{n}.py").resolve() for n in range(len(job.plugins))
        )
        for path, source in zip(self.plugins, job.plugins, strict=True):
            path.write_bytes(source)
        self.timer = Timer(IDLE_SECONDS, leave, [run])

    def do(self, item: Any) -> Any:
        self.timer.cancel()
        try:
            warm_up()
            if plugins.loaded() != self.plugins:
                plugins.unload()
                for path in self.plugins:
                    plugins.load(path)
            return self._job.work(self._job.shared, item)
        finally:
            _visits[self._run], self.timer = self, Timer(IDLE_SECONDS, leave, [self._run])
            self.timer.daemon = True
            self.timer.start()


_visits: dict[str, _Visit] = {}


def leave(run: str) -> None:
    """End the bots that wait for a game. The run's files go with the last reference to them."""
    pool.dismiss()
    if visit := _visits.pop(run, None):
        visit.timer.cancel()
