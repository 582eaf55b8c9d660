"""From an agent's name to an agent."""

import inspect
import os
import sys
from pathlib import Path

from ..engine.errors import GloamError, UnknownNameError, unknown
from ..engine.options import split_options
from ..engine.paths import typed_path
from .base import Agent
from .built_in import BUILT_IN
from .options import read_options
from .outside import files, pool, tenancy
from .outside.classes import class_at, class_in, installed, is_module
from .outside.commands import PREFIX
from .outside.failures import ProgramError, describe_failure
from .outside.program import Limits


def make_agent(name: str, seed: int | None = None, *, limits: Limits | None = None) -> Agent:
    """Make an agent from its name.

    The name is a built-in or installed agent's, `file.py:Class`, `module:Class` or `cmd:PROGRAM`.
    Options follow a name or a class, and go to its constructor: `search:simulations=2000`. Any name
    that is not built in runs outside code, so pass only names that the user gave.

    A Python bot runs in this process, unless it would share globals or modules with another bot
    here. `limits` apply to a bot that runs in a process of its own.
    """
    return make_from(current_folder(), name, seed, limits)


def current_folder() -> Path:
    try:
        return Path.cwd()
    except FileNotFoundError:  # the folder has been deleted, but most agents do not need it
        return Path()


def make_from(folder: Path, name: str, seed: int | None, limits: Limits | None) -> Agent:
    if not isinstance(name, str):
        raise GloamError(
            f"an agent is named by text, such as 'greedy' or 'bot.py:Bot', not {name!r}"
        )
    require_text(name)
    if is_built_in(name):
        return make_here(name, seed)
    search: list[str] = []
    if not name.startswith(PREFIX):
        place = split_options(name)[0].rpartition(":")[0]
        is_file = bool(place) and not is_module(place)
        home = Path(os.path.realpath(folder / typed_path(place))).parent if is_file else folder
        # No other process could import the caller's script.
        if place == "__main__" or tenancy.has_room(home if place else None):
            tenancy.admit(agent := make_here(name, seed))
            return agent
        search = [str(home)] * is_file + [str(p) for p in sys.path if p not in files.added]
    try:
        return pool.start(name, seed, limits or Limits(), folder, search=search, capture=False)
    except ProgramError as error:
        raise GloamError(f"{name} {error}") from None


def engage(name: str, seed: int, limits: Limits, folder: Path) -> Agent:
    """An agent for one game of many. Only built-in agents run in this process."""
    if is_built_in(name):
        return make_here(name, seed)
    return pool.start(name, seed, limits, folder)


def require_text(name: str) -> None:
    """Refuse a name that is not UTF-8 text, as names go into replays, results and reports."""
    if "\0" in name or name.encode(errors="replace").decode() != name:
        raise GloamError(f"{name!r} is not a name in UTF-8 text")


def make_here(name: str, seed: int | None, kind: type[Agent] | None = None) -> Agent:
    """Make the named agent in this process. `kind` is its class, if the caller already has it."""
    head, text = split_options(name)
    kind = kind or agent_class(head)
    try:
        options = read_options(text, kind)
    except GloamError as error:
        raise type(error)(f"{name}: {error}") from None
    if "seed" in inspect.signature(kind).parameters:
        options["seed"] = seed
    try:
        agent = kind(**options)
    except (Exception, SystemExit) as error:
        raise GloamError(f"{name} could not be made: {describe_failure(error)}") from error
    agent.seed = seed
    return agent


def is_built_in(name: str) -> bool:
    return split_options(name)[0].strip().lower() in BUILT_IN


def agent_class(name: str) -> type[Agent]:
    """The class that a name without options stands for."""
    place, _, last = name.rpartition(":")
    if name.endswith(".py"):
        raise UnknownNameError(f"name the class too, as in {name}:MyBot")
    if place.lower() in BUILT_IN or ".py:" in place:
        raise UnknownNameError(f"{name}: write an option as name=value, not as {last!r}")
    if place:
        return class_in(place, last)
    if (key := name.strip().lower()) in BUILT_IN:
        return BUILT_IN[key]
    if key in (points := installed()):
        return class_at(points[key])
    forms = f"a bot is file.py:Class, module:Class or {PREFIX}PROGRAM"
    raise UnknownNameError(f"{unknown('agent', name, {*BUILT_IN, *points})} ({forms})")
