"""What is to be played: which variants of a scenario, by whom, and on which seeds."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ...agents import Limits
from ...agents.loading import require_text
from ...components.content.backdrop import Backdrop
from ...engine import GloamError
from ...engine.content import read_scenario
from ..executors import game_seed
from .sweeps import Variant, read_sweep

MAX_FIGHTS = 1_000_000


class Study(NamedTuple):
    swept: str | None
    variants: list[Variant]
    agents: dict[str, str]
    """For each side of any variant, an agent's name."""
    games: int
    """How many fights are played of each variant."""
    seed: int
    limits: Limits
    folder: Path
    """Where the paths in agents' names start from."""
    backdrop: Backdrop | None
    pictures: dict[str, bytes]
    """These and the backdrop are kept out of the variants, as only recorded fights need them."""

    @property
    def fights(self) -> int:
        return self.games * len(self.variants)

    def seed_of(self, game: int) -> int:
        """Every variant uses the same seeds, so that luck makes less difference between them."""
        return game_seed(self.seed, game)


def plan_study(
    source: str | Path,
    agents: Sequence[str] = ("cast",),
    ruleset: str = "standard",
    games: int = 200,
    seed: int = 0,
    sweep: str | None = None,
    limits: Limits | None = None,
) -> Study:
    """`agents` has one name for each side, or one for them all."""
    for name in agents:
        require_text(name)
    scenario = read_scenario(source, ruleset)
    base = Variant.of(None, replace(scenario, backdrop=None, pictures={}), ruleset)
    sides = base.load(seed).sides
    if len(agents) not in (1, len(sides)):
        wanted = f"one for all sides, or one for each of {', '.join(sides)}"
        raise GloamError(f"--agents needs {wanted}, but has {len(agents)}")
    swept, variants = (None, [base]) if sweep is None else read_sweep(sweep, base)
    names = {side: agents[place % len(agents)] for place, side in enumerate(sides)}
    art = scenario.backdrop, scenario.pictures
    study = Study(swept, variants, names, games, seed, limits or Limits(), Path.cwd(), *art)
    if games < 1:
        raise GloamError(f"--games must be at least 1, not {games}")
    if study.fights > MAX_FIGHTS:
        raise GloamError(f"that is {study.fights:,} fights, and the limit is {MAX_FIGHTS:,}")
    return study
