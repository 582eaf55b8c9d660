"""Python plug-ins: components, processors and effects of a user's own.

Only `load` runs one, so only a program or a command line can. Data may name a plug-in that it
needs, but never a file to run.
"""

import sys
import traceback
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..components.content import effects
from ..components.record import Record
from ..systems.abilities.applying import apply_touches
from ..systems.combat.touches import Cause
from ..systems.extensions import LOADED, Extension, Formula
from ..systems.world import FIGHT, Processor, World
from .content.files import canonical
from .errors import GloamError, unknown
from .schedule import PHASES
from .soundness import COMPONENTS

__all__ = [
    "FIGHT",
    "Plugin",
    "Processor",
    "Record",
    "World",
    "affect",
    "effects",
    "load",
    "loaded",
    "unload",
]

Kind = TypeVar("Kind", bound=type)

_files: dict[Path, str] = {}


class Plugin(Extension):
    """Make one in a file, and decorate with its methods what the file adds."""

    def __init__(self, name: str) -> None:
        super().__init__(canonical(name))

    def component(self, kind: Kind) -> Kind:
        """A record that an entity may carry, and that forks, saves and digests then hold."""
        if not issubclass(kind, Record):
            raise GloamError(f"the component {kind.__name__} must be a subclass of Record")
        self.components[kind.__name__] = kind
        return kind

    def processor(self, phase: str, *, before: str = "", after: str = "") -> Callable[[Kind], Kind]:
        """A `Processor` that runs before or after a named stage, or else last in its phase."""
        if phase not in PHASES:
            raise GloamError(unknown("phase", phase, PHASES))
        stages = [*PHASES[phase], ""]
        if before and after:
            raise GloamError("place a processor before a stage or after one, not both")
        if (before or after) not in stages:
            raise GloamError(unknown(f"stage of the {phase} phase", before or after, stages[:-1]))
        following = stages[stages.index(after) + 1] if after else before

        def add(kind: Kind) -> Kind:
            if not issubclass(kind, Processor):
                raise GloamError(f"the processor {kind.__name__} must be a subclass of Processor")
            self.stages.append((phase, following, f"{self.name}/{kind.__name__}", kind()))
            return kind

        return add

    def effect(self, formula: Formula) -> Formula:
        """A function of user, target and amount, which content can then name as an effect."""
        self.effects[canonical(formula.__name__)] = formula
        return formula


def affect(world: World, entity: int, *touches: effects.AnyTouch, cause: str) -> None:
    """From a processor: damage, heal or otherwise touch a creature, with all that follows."""
    apply_touches(world, entity, touches, Cause(cause, world.active))


def load(file: str | PathLike[str]) -> None:
    """Run a plug-in's file. It is in force in every fight that is loaded afterwards."""
    path = Path(file).expanduser().resolve()
    if path in _files:
        return
    found = {value for value in _run(path).values() if isinstance(value, Plugin)}
    if len(found) != 1:
        raise GloamError(f'{file} must make one Plugin("name"), not {len(found)}')
    (plugin,) = found
    taken = {
        "name": LOADED.keys() & {plugin.name},
        "component": plugin.components.keys()
        & {*COMPONENTS, *(name for other in LOADED.values() for name in other.components)},
        "effect": plugin.effects.keys()
        & {name for other in LOADED.values() for name in other.effects},
    }
    for what, names in taken.items():
        if names:
            raise GloamError(f"{file}: the {what} {min(names)!r} is taken")
    LOADED[plugin.name], _files[path] = plugin, plugin.name


def loaded() -> tuple[Path, ...]:
    """The files of the plug-ins, for another process to load."""
    return tuple(_files)


def unload() -> None:
    """Forget them all. A fight that was loaded with one cannot go on."""
    LOADED.clear()
    _files.clear()


def _run(path: Path) -> dict[str, Any]:
    # msgspec looks a record's annotations up in its module, so that must stay in `sys.modules`.
    module = sys.modules[f"gloam_plugin_{len(_files)}"] = ModuleType(f"gloam_plugin_{len(_files)}")
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        cause = error if isinstance(error, GloamError) else f"{type(error).__name__}: {error}"
        raise GloamError(f"{path}{''.join(lines[-1:])}: {cause}") from error
    return vars(module)
