"""A plan with all that decides its results. It is stored, compared on resuming, and sent out."""

import hashlib
from collections.abc import Iterable
from contextlib import chdir
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from msgspec.structs import replace

from ...components.content.rulebook import Ruleset
from ...components.content.scenario import Scenario
from ...components.record import Record
from ...engine import Encounter, GloamError, plugins
from ...engine.content import read_scenario
from .bot_files import files_of, path_at
from .plan import Plan

_PACKAGE = Path(__file__).parents[2]
_DECISIVE = ("components/**/*.py", "systems/**/*.py", "engine/**/*.py", "agents/**/*.py")


class Arena(Record, frozen=True):
    scenario: Scenario
    ruleset: Ruleset

    def load(self, seed: int, *, record: bool = False) -> Encounter:
        return Encounter.load(self.scenario, seed, self.ruleset, record=record)


class Setup(Record, frozen=True):
    plan: Plan
    arenas: dict[str, dict[str, Arena]]
    """By the scenario's name, then the ruleset's."""
    code: dict[str, str]
    """The hash of each file of the bots and plug-ins, by its path."""
    data: dict[str, str]
    """The same, for the files that they read."""
    release: str
    folder: str
    """Where paths start from, and bots run. It is not stored, so a project may move."""

    def require_same_code(self) -> None:
        for file, digest in self.code.items():
            if _hash_of(path_at(file, Path(self.folder))) != digest:
                raise GloamError(f"{file} has changed since the tournament began")


def prepare(plan: Plan, folder: Path | None = None) -> Setup:
    """Read all that a plan names, from `folder` or else from here."""
    plan.check()
    folder = (folder or Path.cwd()).resolve()
    for file in plan.plugins:
        plugins.load(path_at(file, folder))
    with chdir(folder):
        arenas = {name: _arenas_of(name, plan.rulesets) for name in plan.scenarios}
    code, data = list(plugins.loaded()), _included(plan.include, folder)
    for name in plan.agents:
        own_code, own_data = files_of(name, folder)
        code, data = code + own_code, data + own_data
    plan = replace(plan, games=plan.games_a_pair)
    return Setup(plan, arenas, _hashes(code, folder), _hashes(data, folder), release(), str(folder))


@cache
def release() -> str:
    """The version, and a hash of the rules, agents and content, which can change within one."""
    digest = hashlib.sha256()
    for pattern in (*_DECISIVE, "assets/**/*.toml"):
        for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('gloam')}+{digest.hexdigest()[:12]}"


def _arenas_of(name: str, rulesets: Iterable[str]) -> dict[str, Arena]:
    scenario, arenas = read_scenario(name), {}
    for ruleset in rulesets:
        fight = Encounter.load(name, 0, ruleset)
        if len(fight.sides) != 2:
            raise GloamError(f"a tournament needs two sides, and {name} has {len(fight.sides)}")
        arenas[ruleset] = Arena(scenario, fight.view(fight.sides[0]).rules.ruleset)
    return arenas


def _included(names: Iterable[str], folder: Path) -> list[Path]:
    files: list[Path] = []
    for path in (path_at(name, folder) for name in names):
        inside = (p for p in sorted(path.glob("**/*")) if "__pycache__" not in p.parts)
        files += filter(Path.is_file, inside) if path.is_dir() else [path]
    return files


def _hashes(paths: Iterable[Path], folder: Path) -> dict[str, str]:
    def name_of(path: Path) -> str:
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    return {name_of(path): _hash_of(path) for path in paths}


def _hash_of(path: Path) -> str:
    try:
        status = path.stat()
        return _hash_of_version(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise GloamError(f"{path}: cannot be read: {error.strerror}") from None


@lru_cache(maxsize=1024)
def _hash_of_version(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
