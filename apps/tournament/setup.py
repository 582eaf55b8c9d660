"""A plan with all that decides its results: stored, compared on resuming, and sent to workers."""

from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace

from ...components.content.rulebook import Ruleset
from ...components.content.scenario import Scenario
from ...components.record import Record
from ...engine import Encounter, GloamError, plugins
from ...engine.content.scenarios import read_scenario, ruleset_for
from .bot_files import path_at
from .entrants import Entrant, entrants_of
from .fingerprints import hash_of, hashes_of, release
from .opening import unpacked_opening
from .plan import Plan


class Arena(Record, frozen=True):
    scenario: Scenario
    ruleset: Ruleset
    opening: bytes = b""
    """A packed opening stored by an earlier release. If set, games start from it instead."""

    def load(self, seed: int, *, record: bool = False) -> Encounter:
        if self.opening:
            opening = replace(unpacked_opening(self.opening), pictures=self.scenario.pictures)
            return opening.start(seed, record=record)
        return Encounter.load(self.scenario, seed, self.ruleset, record=record)


class Setup(Record, frozen=True):
    plan: Plan
    arenas: dict[str, dict[str, Arena]]
    """Keyed by the scenario's name, then by the ruleset's."""
    entrants: tuple[Entrant, ...]
    """One for each of the plan's agents."""
    plugins: dict[str, str]
    """The hash of each plug-in's file, by path."""
    release: str
    folder: str
    """The folder that paths are relative to and bots run in. Not stored, so a project may move."""
    record: bool = False
    """Whether games come back with their replays."""
    begun_by: str = ""
    """The release that began the tournament, if it stored format version 1; otherwise ""."""

    @property
    def code(self) -> dict[str, str]:
        """The hash of each file of the bots and plug-ins, by its path."""
        return self.plugins | {f: h for entrant in self.entrants for f, h in entrant.code.items()}

    @property
    def data(self) -> dict[str, str]:
        """The hash of each file that the bots may read, by its path."""
        return {f: h for entrant in self.entrants for f, h in entrant.data.items()}

    @property
    def stored_arenas(self) -> dict[str, dict[str, Arena]]:
        """The arenas without their pictures' bytes, which are stored apart. The digests remain."""
        return {
            name: {r: replace(a, scenario=replace(a.scenario, pictures={})) for r, a in row.items()}
            for name, row in self.arenas.items()
        }

    def with_entrants(self, entrants: Sequence[Entrant]) -> "Setup":
        plan = replace(
            self.plan,
            agents=tuple(entrant.agent for entrant in entrants),
            names=tuple(entrant.name for entrant in entrants),
            versions=tuple(entrant.version for entrant in entrants),
        )
        plan.check()
        return replace(self, plan=plan, entrants=tuple(entrants))

    def require_same_code(self) -> None:
        for file, digest in self.code.items():
            if hash_of(path_at(file, Path(self.folder))) != digest:
                raise GloamError(f"{file} has changed since the tournament began")


def prepare(plan: Plan, folder: Path | None = None) -> Setup:
    """Read all that a plan names, relative to `folder` or else to the working directory."""
    folder = (folder or Path.cwd()).resolve()
    setup = Setup(replace(plan, games=plan.games_a_pair), {}, (), {}, release(), str(folder))
    setup = setup.with_entrants(entrants_of(plan, folder))
    for file in plan.plugins:
        plugins.load(path_at(file, folder))
    with chdir(folder):
        arenas = {s: {r: _arena_of(s, r) for r in plan.rulesets} for s in plan.scenarios}
    return replace(setup, arenas=arenas, plugins=hashes_of(plugins.loaded(), folder))


def _arena_of(name: str, ruleset: str) -> Arena:
    scenario = read_scenario(name, ruleset)
    arena = Arena(scenario, ruleset_for(scenario, ruleset))
    if (sides := len(arena.load(0).sides)) != 2:
        raise GloamError(f"a tournament needs two sides, and {name} has {sides}")
    return arena
