"""Playing each game in a forked process, so that it starts quickly and leaves nothing behind."""

import atexit
import ctypes
import gc
import io
import mmap
import os
import pickle
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import numpy as np

FORKS = sys.platform == "linux"
"""Windows has no fork, and the system's libraries on macOS do not survive one."""

_PR_SET_CHILD_SUBREAPER = 36
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_played = mmap.mmap(-1, 1)
"""A byte shared by all the forks, which is set when a game ends cleanly. An exit status could not
show that, since a bot can exit with any status."""


def fork_each_game(load: Callable[[], object]) -> None:
    """Return once for each game, each time in a new process in which `load` has run.

    If possible, `load` runs only once, before the games' processes are forked.
    """
    _fork_repeatedly()
    np.random.seed()  # `random` reseeds itself after a fork, but numpy does not
    shared, python_dice, numpy_dice = _shared(), random.getstate(), _numpy_dice()
    load()
    if _shared() != shared or _has_children():
        return
    seeded = (state := random.getstate()) != python_dice and state
    _fork_repeatedly()
    atexit._clear()  # the exit handlers from `load` would clean up what later games still need
    # A global random generator continues from where `load` left it, if `load` seeded or used it.
    # Otherwise each game gets a new seed.
    if seeded:
        random.setstate(seeded)
    if _numpy_dice() == numpy_dice:
        np.random.seed()


def end_game(last_word: Callable[[], object]) -> NoReturn:
    _tidy()
    _played[0] = 1
    last_word()
    os._exit(0)  # tearing the interpreter down would take longer than the game


def _fork_repeatedly() -> None:
    """Fork one child after another, and return in each.

    The parent exits as soon as a child fails to end its game cleanly.
    """
    heeded = {signal.SIGTERM, signal.SIGCHLD}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, heeded)
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # adopt the orphans of a game
    gc.freeze()  # or a child's first collection would copy every page
    while True:
        _played[0] = 0
        if not (child := os.fork()):
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            return
        while not (ended := os.waitpid(child, os.WNOHANG))[0]:
            if signal.sigwait(heeded) == signal.SIGTERM:
                os.kill(child, signal.SIGTERM)
        # A process that a game left running could carry data into the next game. So exit, and the
        # owner will kill the whole process group and start a new host.
        if not _played[0] or _has_children():
            _end_as(os.waitstatus_to_exitcode(ended[1]))


def _end_as(status: int) -> NoReturn:
    _tidy()
    if status < 0:
        with suppress(OSError):  # SIGKILL has no handler to remove
            signal.signal(-status, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        signal.raise_signal(-status)
    os._exit(status)


def _tidy() -> None:
    """Run the exit handlers and flush the bot's files, as an ordinary exit would."""
    atexit._run_exitfuncs()
    for found in gc.get_objects():
        if type(found) in _BUFFERED:
            with suppress(OSError, ValueError):
                found.flush()


def _shared() -> tuple[object, ...]:
    """Counts of what forks would lose or share: threads, open files and shared memory."""
    own = Path("/proc/self")
    # PyTorch on Arm leaves files in /sys open that describe the processor, and never reads on.
    files = [fd for fd in (own / "fd").iterdir() if not fd.resolve().is_relative_to("/sys")]
    return (
        len(list((own / "task").iterdir())),
        len(files),
        (own / "maps").read_bytes().count(b" rw-s "),
    )


def _has_children() -> bool:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
        return True
    return False


def _numpy_dice() -> bytes:
    return pickle.dumps(np.random.get_state())
