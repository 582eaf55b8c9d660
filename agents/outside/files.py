"""The package under which users' files are imported. A module's name encodes its file's path.

Two bots may both be called bot.py, and neither may take the place of a real module. The name holds
the path because a process that `multiprocessing` starts is told only a module's name, and must be
able to import it.
"""

import os
import sys
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_loader
from pathlib import Path
from types import ModuleType
from urllib.parse import quote, unquote_to_bytes

__path__: list[str] = []

added: set[str] = set()
"""The folders that are in `sys.path` only for a bot's sake."""


def import_file(path: Path) -> ModuleType:
    module = import_module(f"{__name__}.{quote(bytes(path)).replace('.', '%2E')}")
    # Objects that a bot pickled under Gloam 0.1 refer to their module by this name.
    sys.modules[f"gloam_bot_{sha256(bytes(path)).hexdigest()[:12]}"] = module
    return module


def search_last(folder: Path | str) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
        added.add(str(folder))


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, spelt = name.rpartition(".")
        if (
            package != __name__
            or not (path := Path(os.fsdecode(unquote_to_bytes(spelt)))).is_file()
        ):
            return None
        search_last(path.parent)  # for the modules beside it
        return spec_from_loader(name, SourceFileLoader(name, str(path)))


sys.meta_path.append(_Finder())
