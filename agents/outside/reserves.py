"""Users' bots in processes of their own, which are kept between games."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock

from ...engine import plugins
from ..base import Agent
from ..loading import is_built_in, make_agent
from .failures import ProgramError, last_words
from .process import Process
from .program import PREFIX, Limits, ProgramAgent, command_of

MOST = 8
"""How many idle processes are kept. The one that has waited longest makes room."""

# -P keeps the bot's folder from shadowing the modules that Gloam imports, and -u its prints timely.
_HOST = (sys.executable, "-P", "-u", "-m", f"{__package__}.host")
# Each worker has one core, and a thread for every core would also use up the memory cap.
_DEFAULTS = {"OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}

_idle: list[tuple[object, Process]] = []
_lock = Lock()


def engage(
    name: str,
    seed: int,
    limits: Limits,
    folder: Path,
    before_start: Callable[[], None] = lambda: None,
) -> Agent:
    """A fresh agent for one game. A built-in one plays in this process, and no other does.

    Paths in the name are from `folder`. A bot that does not get ready raises ProgramError.
    """
    if is_built_in(name):
        return make_agent(name, seed)
    key = name, limits, folder, plugins.loaded()

    def greet(process: Process) -> Agent:
        return ProgramAgent(process, seed, limits, lambda process: _keep(key, process))

    if process := _take(key):
        with suppress(ProgramError):  # what its last game left behind must not cost it this one
            return greet(process)
    before_start()
    hosted = [*_HOST, name, *map(str, plugins.loaded())]
    command = command_of(name) if name.startswith(PREFIX) else hosted
    environment = {**_DEFAULTS, **os.environ}
    process = Process(name, command, limits.memory, folder, environment, capture=True)
    try:
        return greet(process)
    except ProgramError as error:
        error.traceback = error.traceback or last_words(process.printed())
        raise


def dismiss() -> None:
    """End every idle process."""
    with _lock:
        leaving, _idle[:] = _idle[:], []
    for _, process in leaving:
        process.finish()


def _take(key: object) -> Process | None:
    with _lock:
        place = next((place for place, entry in enumerate(_idle) if entry[0] == key), None)
        return None if place is None else _idle.pop(place)[1]


def _keep(key: object, process: Process) -> None:
    with _lock:
        _idle.append((key, process))
        surplus = _idle.pop(0)[1] if len(_idle) > MOST else None
    if surplus:
        surplus.finish()
