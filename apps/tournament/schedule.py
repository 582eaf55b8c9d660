"""What a tournament is, and the games that it comes to."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from ...agents import Limits, make_agent
from ...components.record import Record
from ...engine import Encounter, GloamError
from ...systems.dice import derive_seed

MAX_GAMES = 1_000_000


class Setup(Record, frozen=True):
    agents: tuple[str, ...]
    scenarios: tuple[str, ...]
    """They take the seeds in turn."""
    ruleset: str
    games: int
    """For each pair of agents."""
    seed: int
    time_limit: float
    start_limit: float = Limits().start

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.start_limit)

    @property
    def total_games(self) -> int:
        return self.games * len(self.agents) * (len(self.agents) - 1) // 2

    def check(self) -> None:
        """Raise now whatever would stop it later."""
        if len(self.agents) < 2:
            raise GloamError("a tournament needs at least two agents")
        if self.games < 2 or self.games % 2:
            reason = "each seed is played from both sides"
            raise GloamError(f"--games must be even and at least 2, not {self.games}: {reason}")
        if self.total_games > MAX_GAMES:
            raise GloamError(f"that is {self.total_games:,} games, and the limit is {MAX_GAMES:,}")
        if self.games < (least := 2 * len(self.scenarios)):
            raise GloamError(f"--games must be at least {least}, to play every scenario")
        limits = self.limits
        for scenario in self.scenarios:
            sides = Encounter.load(scenario, self.seed, self.ruleset).sides
            if len(sides) != 2:
                raise GloamError(f"a tournament needs two sides, and {scenario} has {len(sides)}")
        for name in self.agents:
            agent = make_agent(name, 0, limits=limits)
            with suppress(Exception, SystemExit):  # the games will show it, as forfeits
                agent.close()


class Game(Record, frozen=True):
    number: int
    players: tuple[int, int]
    """For each side, the place of its agent in the set-up."""
    seed: int
    scenario: str


class Result(Record, frozen=True):
    game: Game
    winner: int | None
    """The place of the winning agent in the set-up, or None for a draw."""
    rounds: int
    forfeit: str = ""
    """Why the loser forfeited, if it did."""


def games_of(setup: Setup) -> Iterator[Game]:
    """Every pair meets on the same seeds, each from both sides, so that luck cancels out."""
    number = 0
    for pairing in range(setup.games // 2):
        seed = derive_seed("game", setup.seed, pairing) >> 10  # exact in any JSON reader
        scenario = setup.scenarios[pairing % len(setup.scenarios)]
        for first, second in combinations(range(len(setup.agents)), 2):
            for players in ((first, second), (second, first)):
                number += 1
                yield Game(number, players, seed, scenario)
