"""Sharing the games out among worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from pathlib import Path

from ...agents.warm_up import warm_up
from ...engine import GloamError
from ..replays import SUFFIX
from .match import install_alarm, play_game
from .schedule import Game, Result, Setup, games_of

_QUEUED_PER_WORKER = 3


def play_games(setup: Setup, workers: int, replays: Path | None = None) -> Iterator[Result]:
    """Each result as it comes. The results do not depend on the number of workers."""
    warm_up()  # so that the workers find the kernels cached, and do not all compile them
    workers, games = min(workers, setup.total_games), games_of(setup)
    # A forked worker would inherit the locks of this process's threads.
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, context, _start_worker)

    def submit(game: Game) -> Future[Result]:
        replay = replays / f"game-{game.number:05}{SUFFIX}" if replays else None
        return pool.submit(play_game, setup, game, replay)

    try:
        running = set(map(submit, islice(games, workers * _QUEUED_PER_WORKER)))
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
            running.update(map(submit, islice(games, len(done))))
    except BrokenProcessPool:
        raise GloamError("a worker process died: a bot may have crashed or ended it") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a bot prints is no part of the result
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers itself
    threading.Thread(target=_end_with_parent, daemon=True).start()
    install_alarm()
    warm_up()  # loading the kernels must not count against a bot's time


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
