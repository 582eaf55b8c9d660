"""Running a plug-in's file, and putting what it declares in force."""

import sys
from itertools import chain
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from ...systems.rules.effects import PLUGIN_EFFECTS
from ...systems.world.hooks import LOADED
from ..errors import GloamError
from ..paths import typed_path
from .declaring import Plugin
from .guards import Spot

_files: list[Path] = []


def load(file: str | PathLike[str]) -> None:
    """Run a plug-in's file. It is in force in every fight that is loaded afterwards."""
    path = typed_path(file).resolve()
    if path in _files:
        return
    if not path.is_file():
        raise GloamError(f"{file}: there is no such file")
    found = {value for value in _run(path).values() if isinstance(value, Plugin)}
    if len(found) != 1:
        raise GloamError(f'{file} must make one Plugin("name"), not {len(found)}')
    (plugin,) = found
    declared = chain(*(other.components for other in LOADED.values()))
    taken = {
        "name": LOADED.keys() & {plugin.name},
        "component": {k.__name__ for k in plugin.components} & {k.__name__ for k in declared},
        "effect": plugin.effects.keys() & PLUGIN_EFFECTS.keys(),
    }
    for what, names in taken.items():
        if names:
            raise GloamError(f"{file}: the {what} {min(names)!r} is taken")
    LOADED[plugin.name] = plugin
    PLUGIN_EFFECTS.update(plugin.effects)
    _files.append(path)


def loaded() -> tuple[Path, ...]:
    """The files of the plug-ins, for another process to load."""
    return tuple(_files)


def unload() -> None:
    """Unload every plug-in. A fight that was loaded with one cannot go on."""
    LOADED.clear()
    PLUGIN_EFFECTS.clear()
    _files.clear()


def _run(path: Path) -> dict[str, Any]:
    # msgspec looks up a record's annotations in its module, which must stay in `sys.modules`.
    module = sys.modules[f"gloam_plugin_{len(_files)}"] = ModuleType(f"gloam_plugin_{len(_files)}")
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise Spot(str(path)).blamed_for(error) from error
    return vars(module)
