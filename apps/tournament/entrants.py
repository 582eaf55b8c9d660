"""Who is entered: the agents that a plan names, and a folder of submissions."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import field
from msgspec.structs import replace

from ...agents.loading import is_built_in, require_text
from ...agents.outside.classes import ONLY
from ...agents.outside.commands import PREFIX
from ...components.record import Record
from ...engine import GloamError
from ...engine.content.files import read_text
from .bot_files import files_of, path_at
from .fingerprints import hashes_of, name_of
from .plan import Plan

MAIN, COMMAND = "bot.py", "command.txt"


class Entrant(Record, frozen=True):
    """One agent in a tournament. `home`, `code` and `data` are relative to `Setup.folder`."""

    agent: str
    """The agent as it was typed, without any `NAME=`. For a submission, its path."""
    name: str = ""
    spec: str = ""
    """The agent name that is loaded, such as `bot.py:Bot` or `cmd:PROGRAM`."""
    home: str = ""
    """The folder that a submission runs in. It is empty for other entrants."""
    code: dict[str, str] = field(default_factory=dict)
    """The hash of each of the bot's code files, by path."""
    data: dict[str, str] = field(default_factory=dict)
    """The hash of each file that the bot may read, by path."""
    folders: tuple[str, ...] = ()
    """The empty folders within `home`, which a copy needs too."""
    version: int = 1
    fault: str = ""
    """Why the entrant cannot play, or "" if it can."""
    is_lone_file: bool = False
    """Whether this is a single-file submission, which runs from a scratch folder."""
    root: str = ""
    """The scratch folder, if the bot runs from a copy of its files."""
    is_named: bool = False
    """Whether `name` was typed in this command, and so replaces the name in the stored results."""


def entrants_of(plan: Plan, folder: Path) -> list[Entrant]:
    """The plan's agents, followed by the remaining submissions in order of name."""
    submitted = {name_of(path, folder): path for path in _submissions(plan, folder)}
    included = hashes_of(_files_in(path_at(name, folder) for name in plan.include), folder)
    entrants: list[Entrant] = []
    for name, agent in (_named(typed, folder) for typed in plan.agents):
        if path := submitted.get(name_of(path_at(agent, folder), folder)):
            entrants.append(_submission(path, name, folder))
        else:
            code, data = (hashes_of(files, folder) for files in files_of(agent, folder))
            data |= {} if is_built_in(agent) else included
            entrants.append(Entrant(agent, name or agent, agent, "", code, data))
        entrants[-1] = replace(entrants[-1], is_named=bool(name))
    named = {entrant.agent for entrant in entrants}
    return entrants + [_submission(p, "", folder) for a, p in submitted.items() if a not in named]


def _named(typed: str, folder: Path) -> tuple[str, str]:
    """Split `NAME=AGENT`. An `=` after a colon (an option's) or in a real path does not count."""
    require_text(typed)
    name, equals, agent = typed.partition("=")
    place = typed.partition(":")[0]
    if not equals or ":" in name or os.path.exists(path_at(place, folder)):  # noqa: PTH110
        return "", typed
    if not (name.strip() and agent.strip()):
        raise GloamError(f"write a name and an agent as NAME=AGENT, not as {typed!r}")
    return name.strip(), agent.strip()


def _submissions(plan: Plan, folder: Path) -> list[Path]:
    if not plan.submissions:
        return []
    try:
        paths = list(filter(_counts, path_at(plan.submissions, folder).iterdir()))
    except OSError as error:
        raise GloamError(f"{plan.submissions}: cannot be listed: {error.strerror}") from None
    if not paths:
        raise GloamError(f"{plan.submissions} holds no submissions")
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def _submission(path: Path, name: str, folder: Path) -> Entrant:
    is_folder = os.path.isdir(path)  # noqa: PTH112 (never raises)
    agent, own_name = name_of(path, folder), path.name if is_folder else path.stem
    home = path if is_folder else path.parent
    texts = (text.encode(errors="replace").decode() for text in (agent, name or own_name))
    entrant = Entrant(*texts, home=name_of(home, folder), is_lone_file=not is_folder)
    try:
        if is_folder:
            spec = _spec_in(path)
            code = files_of(spec, path)[0] + [path / COMMAND] * spec.startswith(PREFIX)
            inside = (p for p in _files_in([path]) if p not in code)
            data = [p for p in inside if all(map(_counts, map(Path, p.relative_to(path).parts)))]
            empty = (Path(at) for at, *held in os.walk(path) if not any(held))
            entrant = replace(entrant, folders=tuple(name_of(at, path) for at in sorted(empty)))
        elif path.suffix == ".py":
            spec, code, data = f"{path.name}:{ONLY}", [path], []
        else:
            raise GloamError("it is neither a .py file nor a folder")
        hashes = {"code": hashes_of(code, folder), "data": hashes_of(data, folder)}
        return replace(entrant, spec=spec, **hashes)
    except (GloamError, OSError) as error:
        return replace(entrant, fault=str(error))


def _spec_in(home: Path) -> str:
    if (home / COMMAND).exists():
        return PREFIX + read_text(home / COMMAND).strip()
    scripts = [path.name for path in home.glob("*.py") if _counts(path)]
    if MAIN not in scripts and len(scripts) != 1:
        raise GloamError(f"it needs a {MAIN}, or only one .py file, or a {COMMAND}")
    return f"{MAIN if MAIN in scripts else scripts[0]}:{ONLY}"


def _counts(path: Path) -> bool:
    """False for what git, Python or an archiver leaves behind, such as `.git` and `__MACOSX`."""
    return not path.name.startswith((".", "__pycache__", "__MACOSX"))


def _files_in(paths: Iterable[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        inside = (p for p in sorted(path.glob("**/*")) if "__pycache__" not in p.parts)
        files += filter(Path.is_file, inside) if path.is_dir() else [path]
    return files
