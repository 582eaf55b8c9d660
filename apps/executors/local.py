"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any

from ...agents.outside import pool
from ...agents.outside.process import GRACE
from ...agents.warm_up import warm_up
from ...engine import plugins
from ..loading import loading_for_good
from .base import MOST_DEATHS, Item, Reply, Shared, Value, attempt, deadly

_SPAWN = multiprocessing.get_context("spawn")  # a fork would inherit other threads' locks
_MOST_WAITED, _GLANCE = 60, 0.005


class Local:
    remote = False

    def __init__(self, workers: int) -> None:
        self._workers = workers

    def map(
        self, work: Callable[[Shared, Item], Value], shared: Shared, items: Iterable[Item]
    ) -> Generator[Value]:
        warm_up()  # so that the workers find the kernels cached, and do not all compile them
        items, busy, idle = iter(items), list[_Worker](), list[_Worker]()
        try:
            first = list(islice(items, self._workers))
            busy.extend(_Worker((work, shared, plugins.loaded())) for _ in first)
            for worker, item in zip(busy, first, strict=True):
                worker.give(item)
            while busy:
                ready = ready_among([worker.pipe for worker in busy])
                for worker in [worker for worker in busy if worker.pipe in ready]:
                    if (reply := worker.take()) is None:
                        continue
                    try:
                        worker.give(next(items))
                    except StopIteration:
                        busy.remove(worker)
                        idle.append(worker)
                        worker.pipe.close()  # this tells the worker to dismiss its bots and exit
                    yield reply.opened()
        finally:
            for worker in busy:
                worker.end(patience=0)
            for worker in idle:
                worker.end(patience=pool.MOST * GRACE)


def ready_among(pipes: list[Connection]) -> list[Any]:
    """Wait for readable pipes. Windows can wait on only so many, so they are polled in groups."""
    groups = [pipes[first : first + _MOST_WAITED] for first in range(0, len(pipes), _MOST_WAITED)]
    while not (ready := [pipe for group in groups for pipe in wait(group, 0)]):
        wait(groups[0], _GLANCE if groups[1:] else None)
    return ready


class _Worker:
    """A worker gets one item at a time, so that it is known which item a death interrupted."""

    def __init__(self, job: tuple[Any, ...]) -> None:
        self._job, self._deaths = job, 0
        self._start()

    def _start(self) -> None:
        self.pipe, theirs = _SPAWN.Pipe()
        self._process, self._briefed = _SPAWN.Process(target=_serve, args=(theirs,)), False
        with theirs, suppress(BrokenPipeError):
            self._process.start()

    def give(self, item: object) -> None:
        self._item = item
        with suppress(OSError):  # if the worker has died, `take` will notice
            if not self._briefed:
                self.pipe.send(self._job)
                self._briefed = True
            self.pipe.send(item)

    def take(self) -> Reply | None:
        """The reply, or None if the worker has died, in which case a new process gets the item."""
        try:
            reply, self._deaths = self.pipe.recv(), 0
        except (EOFError, OSError):
            self._deaths += 1
            if self._deaths == MOST_DEATHS:
                raise deadly(self._item) from None
            self.end(patience=0)
            self._start()
            self.give(self._item)
            return None
        return reply

    def end(self, patience: float) -> None:
        if self._process.pid:
            self._process.join(patience)
            self._process.kill()
            self._process.join()
        self.pipe.close()


def _serve(pipe: Connection) -> None:
    os.dup2(2, 1)  # standard output is for the parent's result alone
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers itself
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with loading_for_good():
        warm_up()  # loading the kernels must not count against an agent's time
    with suppress(EOFError, OSError):
        work, shared, plugin_files = pipe.recv()
        for file in plugin_files:
            plugins.load(file)
        while True:
            pipe.send(attempt(work, shared, pipe.recv()))
    pool.dismiss()
    os._exit(0)  # tearing the interpreter down would keep the parent waiting


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
