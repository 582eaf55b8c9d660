"""Finding a user's Python class: in a file, in a module, or through a package's entry point."""

import importlib
import inspect
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

from ...engine.errors import GloamError, UnknownNameError, unknown
from ...engine.paths import typed_path
from ..base import Agent
from .failures import describe_failure
from .files import import_file, search_last

ENTRY_POINT_GROUP = "gloam.agents"
ONLY = "*"
"""Given in place of a class's name, to ask for the only bot in the file."""


def installed() -> dict[str, EntryPoint]:
    """The agents that installed packages offer, by name. Listing them runs none of their code."""
    return {point.name.lower(): point for point in entry_points(group=ENTRY_POINT_GROUP)}


def class_at(point: EntryPoint) -> type[Agent]:
    where = f"{point.name} ({point.value})"
    with _running(where):
        found = point.load()
    return _checked(found, where)


def class_in(place: str, name: str) -> type[Agent]:
    """`place` is a file's path, or a module's dotted name."""
    path = typed_path(place)
    if is_module(place):
        module = _import(place)
    elif os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        with _running(str(path := path.resolve())):
            module = import_file(path)
    else:
        raise UnknownNameError(f"{place}: there is no such Python file")
    if name == ONLY:
        name = _only_bot_in(module, place)
    if name not in vars(module):
        bots = [key for key, value in vars(module).items() if _is_bot(value)]
        raise UnknownNameError(f"{place}: {unknown('agent class', name, bots)}")
    return _checked(vars(module)[name], f"{place}: {name}")


def is_module(place: str) -> bool:
    return not place.endswith(".py") and all(map(str.isidentifier, place.split(".")))


def _only_bot_in(module: ModuleType, place: str) -> str:
    """The module's own classes are preferred to imported ones, and a subclass to its bases."""
    bots = {value: key for key, value in vars(module).items() if _is_bot(value)}
    found = [bot for bot in bots if bot.__module__ == module.__name__] or list(bots)
    names = [bots[bot] for bot in found if not any(bot in other.__mro__[1:] for other in found)]
    if len(names) != 1:
        has = " and ".join(names) or "none"
        raise UnknownNameError(f"{place} needs one subclass of gloam.agents.Agent, and has {has}")
    return names[0]


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Agent) and value is not Agent


def _checked(found: type[Agent], where: str) -> type[Agent]:
    if not _is_bot(found):
        raise UnknownNameError(f"{where} must be a subclass of gloam.agents.Agent")
    if inspect.isabstract(found):
        raise UnknownNameError(f"{where} must define choose(self, view)")
    return found


def _import(name: str) -> ModuleType:
    search_last(Path.cwd())
    with _running(name):
        return importlib.import_module(name)


@contextmanager
def _running(what: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise GloamError(f"{what} could not be loaded: {describe_failure(error)}") from error
