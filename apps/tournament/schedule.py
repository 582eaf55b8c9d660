"""The games that a plan comes to."""

from collections.abc import Iterator

from ...components.record import Record
from ..executors import game_seed
from .plan import Plan


class Game(Record, frozen=True):
    number: int
    players: tuple[int, int]
    """For each side, the place of its agent in the plan."""
    seed: int
    scenario: str
    ruleset: str

    def __str__(self) -> str:
        return f"game {self.number} ({self.scenario} under {self.ruleset}, seed {self.seed})"


def games_of(plan: Plan) -> Iterator[Game]:
    """Every pair meets on the same seeds, each from both sides, so that luck cancels out."""
    number, arenas, pairs = 0, plan.arenas, plan.pairs
    for place in range(plan.games_a_pair // 2):
        seed = game_seed(plan.seed, place)
        for first, second in pairs:
            for players in ((first, second), (second, first)):
                number += 1
                yield Game(number, players, seed, *arenas[place % len(arenas)])
