"""From an agent's name to an agent."""

import inspect

from ..engine.errors import GloamError, UnknownNameError, unknown
from ..engine.options import split_options
from .base import Agent
from .built_in import BUILT_IN
from .options import read_options
from .outside.classes import class_at, class_in, installed
from .outside.failures import ProgramError, describe_failure
from .outside.process import Process
from .outside.program import PREFIX, Limits, ProgramAgent, command_of


def make_agent(name: str, seed: int | None = None, *, limits: Limits | None = None) -> Agent:
    """A built-in or installed agent's name, `file.py:Class`, `module:Class` or `cmd:PROGRAM`.

    Options follow a name or a class, and go to its constructor: `search:simulations=2000`.
    `limits` bind a program. Any but a built-in name runs outside code, so pass only a user's own.
    """
    if not isinstance(name, str):
        raise GloamError(
            f"an agent is named by text, such as 'greedy' or 'bot.py:Bot', not {name!r}"
        )
    if name.startswith(PREFIX):
        limits = limits or Limits()
        try:
            return ProgramAgent(Process(name, command_of(name), limits.memory), seed, limits)
        except ProgramError as error:
            raise GloamError(f"{name} {error}") from None
    head, text = split_options(name)
    kind = agent_class(head)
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
