"""Whether a user's Python bot can run in this process, and play as it would in one of its own."""

from contextlib import suppress
from importlib.machinery import all_suffixes
from importlib.util import find_spec
from pathlib import Path
from weakref import WeakValueDictionary

from ..base import Agent
from .failures import is_library

_playing = WeakValueDictionary[int, Agent]()  # by id, since a dataclass has no hash


def admit(agent: Agent) -> None:
    _playing[id(agent)] = agent


def release(agent: Agent) -> None:
    _playing.pop(id(agent), None)


def has_room(home: Path | None) -> bool:
    """Whether a bot can run in this process. Two bots at once cannot: they would share globals.

    `home` is the folder of the bot's own modules.
    """
    if _playing:
        return False
    with suppress(OSError):  # loading the bot will say why
        return not (home and any(map(_is_shadowed, home.iterdir())))
    return True


def _is_shadowed(path: Path) -> bool:
    """Whether importing this path by name would give another bot's module, or the caller's."""
    name, dot, suffix = path.name.partition(".")
    is_module = dot + suffix in all_suffixes()
    if name.startswith("__") or not name.isidentifier() or (dot and not is_module):
        return False
    try:
        spec = find_spec(name)
    except ValueError:  # a module of that name is loaded, and has no spec
        return True
    places = spec and (spec.submodule_search_locations or (spec.has_location and [spec.origin]))
    # Libraries are ignored, since they would shadow the module in any other process too.
    others = [p for p in (Path(str(p)).resolve() for p in places or ()) if not is_library(p)]
    if all(other.parent == path.parent for other in others):
        return False
    return is_module or any(path.glob("*.py")) or any(path.glob("*/*.py"))
