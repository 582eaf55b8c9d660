"""Starting users' bots in processes of their own. A Python bot's host is kept between games."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

from ...engine import plugins
from ..warm_up import warm_up
from .commands import PREFIX, command_of
from .failures import ProgramError, last_words
from .forks import FORKS
from .hosted import HostedAgent
from .process import Process
from .program import Limits, ProgramAgent

MOST = 8
"""How many idle hosts are kept. Beyond that, the host that has waited longest is ended."""

# -P keeps the bot's folder from shadowing the modules that Gloam imports. -u unbuffers its output.
_HOST = (sys.executable, "-P", "-u", "-m", f"{__package__}.host")
# OMP_NUM_THREADS: a worker has one core, and a thread for every core would use up the memory cap.
_DEFAULTS = {"OMP_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}

_idle: list[tuple[object, Process]] = []
_lock = Lock()


def start(
    name: str,
    seed: int | None,
    limits: Limits,
    folder: Path,
    *,
    search: Sequence[str] = (),
    capture: bool = True,
) -> ProgramAgent:
    """Start an agent that remembers no other game. Raises ProgramError if it does not get ready.

    Paths in `name` are relative to `folder`. A Python bot may also import from the folders in
    `search`.
    """
    is_program = name.startswith(PREFIX)
    briefing = json.dumps([name, list(map(str, plugins.loaded())), search])
    # The pid is in the key because a fork of the caller lacks the threads that serve the pipes.
    key = briefing, limits, folder, capture, os.getpid()

    def greet(process: Process) -> ProgramAgent:
        if is_program:
            return ProgramAgent(process, seed, limits)
        return HostedAgent(process, seed, limits, lambda process: _keep(key, process))

    if process := _take(key):
        with suppress(ProgramError):  # if its last game spoilt this host, start a new one
            return greet(process)
    if not is_program:
        warm_up()  # or the host would compile the kernels on the bot's time
    command = command_of(name, folder) if is_program else [*_HOST, briefing]
    environment = {**_DEFAULTS, **os.environ} if capture else None
    process = Process(name, command, limits.memory, folder, environment, capture=capture)
    try:
        return greet(process)
    except ProgramError as error:
        error.traceback = error.traceback or last_words(process.printed())
        raise


def dismiss() -> None:
    """End every idle host."""
    with _lock:
        leaving, _idle[:] = _idle[:], []
    for _, process in leaving:
        process.finish()


def _take(key: object) -> Process | None:
    with _lock:
        place = next((place for place, entry in enumerate(_idle) if entry[0] == key), None)
        return None if place is None else _idle.pop(place)[1]


def _keep(key: object, process: Process) -> None:
    """Keep a host for the next game. Without fork, none is kept: a host ends with its game."""
    with _lock:
        _idle.append((key, process))
        surplus = _idle.pop(0)[1] if len(_idle) > (MOST if FORKS else 0) else None
    if surplus:
        surplus.finish()
