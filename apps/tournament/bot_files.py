"""The files that a bot is made of, found without running any of them."""

import ast
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ...agents.loading import is_built_in
from ...agents.outside.classes import installed
from ...agents.outside.commands import PREFIX, join, split
from ...engine.options import options_in, split_options
from ...engine.paths import typed_path

_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".lua", ".sh", ".jar")
_IN_QUOTES = re.compile(rb"""(?<=["'`/\\])[^"'`/\\\n]+(?=["'`/\\])""")
"""Matches a quoted string in a source file, or one component of a quoted path."""
_BARE = re.compile(rb"[\w.-]+")


def with_words(name: str, change: Callable[[str], str]) -> str:
    """An agent's name, with `change` made to each word of it that could be a path."""
    if name.startswith(PREFIX):
        changed = list(map(change, words := split(name)))
        return name if changed == words else join(changed)
    head, options = split_options(name)
    place, colon, last = head.rpartition(":")
    head = change(place) + colon + last
    changed = ",".join(f"{key}={change(value)}" for key, value in options_in(options).items())
    return f"{head}:{changed}" if changed else head


def words_of(name: str) -> list[str]:
    words: list[str] = []
    with_words(name, lambda word: words.append(word) or word)
    return words


def files_of(name: str, folder: Path) -> tuple[list[Path], list[Path]]:
    """A bot's code files, and the other files that its name mentions."""
    if is_built_in(name):
        return [], []
    words = words_of(name)
    paths = [path_at(word, folder) for word in words]
    files = [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (never raises)
    code = [path for path in files if path == paths[0] or path.suffix in _SCRIPTS]
    data = [path for path in files if path not in code]
    found: dict[Path, None] = dict.fromkeys(code)
    for path in code:
        if path.suffix == ".py":
            _add_imports(path, path.resolve().parent, "", found)
    if paths[0] not in code and not name.startswith(PREFIX):
        point = installed().get(split_options(name)[0].strip().lower())
        _add_module(point.module if point else words[0], folder, found)
    return list(found), data


def files_named_by(name: str, folder: Path) -> list[Path]:
    """The files beside a bot's code, or in `folder`, whose names appear in that code."""
    code = files_of(name, folder)[0]
    sources = [path for path in code if path.suffix in _SCRIPTS] or code  # not an interpreter
    found: dict[Path, None] = {}
    for source in sources:  # the list grows, as scripts name other scripts
        words, places = _words_in(source), [source.parent, folder]
        for place in places:  # this list grows too, with the folders that are named
            for path in _listed(place):
                is_script = path.suffix == source.suffix != ".py" and path.suffix in _SCRIPTS
                if not (path.name in words or (is_script and path.stem in words)):
                    continue
                if os.path.isdir(path) and not path.is_symlink():  # noqa: PTH112 (never raises)
                    places.append(path)
                elif os.path.isfile(path) and path not in found:  # noqa: PTH113
                    found[path] = None
                    sources += [path] * is_script
    return list(found)


def _words_in(source: Path) -> set[str]:
    with suppress(OSError):
        text = source.read_bytes()
        is_bare = b"\0" in text or source.suffix in ("", ".sh")
        words = (_BARE if is_bare else _IN_QUOTES).findall(text)
        return {word.decode(errors="replace") for word in words}
    return set()


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def path_at(word: str, folder: Path) -> Path:
    return Path(os.path.normpath(folder / typed_path(word)))


def _add_module(module: str, folder: Path, found: dict[Path, None]) -> None:
    root, package = folder, ""
    with suppress(ImportError, ValueError):
        spec = find_spec(top := module.partition(".")[0])
        if spec and spec.origin:  # an installed module: follow imports only within its package
            root, package = Path(spec.origin).parents[spec.parent != ""], top
    _add(root, module.split("."), root, package, found)


def _add(base: Path, parts: list[str], root: Path, package: str, found: dict[Path, None]) -> None:
    """Add to `found` the files that importing `parts` from `base` would run, recursively."""
    for depth in range(1, len(parts) + 1):
        stem = base.joinpath(*parts[:depth])
        for path in (stem / "__init__.py", Path(f"{stem}.py")):
            if path not in found and os.path.isfile(path):  # noqa: PTH113
                found[path] = None
                _add_imports(path, root, package, found)


def _add_imports(path: Path, root: Path, package: str, found: dict[Path, None]) -> None:
    for level, parts in _imports_in(path):
        if level:
            _add(path_at("../" * level, path), parts, root, package, found)
        elif package in ("", parts[0]):
            _add(root, parts, root, package, found)


def _imports_in(path: Path) -> Iterator[tuple[int, list[str]]]:
    with suppress(SyntaxError, ValueError, OSError, RecursionError):  # loading the bot reports it
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((0, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                above = node.module.split(".") if node.module else []
                yield from ((node.level, [*above, alias.name]) for alias in node.names)
