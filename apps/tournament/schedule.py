"""A plan's schedule of games."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ...components.record import Record
from ..executors import game_seed
from .plan import Plan


class Game(Record, frozen=True):
    number: int
    players: tuple[int, int]
    """For each side, the index of its agent in the plan."""
    seed: int
    scenario: str
    ruleset: str

    def __str__(self) -> str:
        return f"game {self.number} ({self.scenario} under {self.ruleset}, seed {self.seed})"


def rescheduling(old: Plan, new: Plan) -> Callable[[Game], Game]:
    """A function that renumbers a game of `old` for `new`, a plan that has grown from `old`."""
    places = [new.identities.index(who) for who in old.identities]
    ranks = {pair: rank for rank, pair in enumerate(new.pairs)}
    games_a_seed = 2 * len(old.pairs)

    def rescheduled(game: Game) -> Game:
        first, second = (places[place] for place in game.players)
        seed = (game.number - 1) // games_a_seed
        pair = seed * len(ranks) + ranks[min(first, second), max(first, second)]
        return replace(game, number=2 * pair + 1 + (first > second), players=(first, second))

    return rescheduled


def games_of(plan: Plan) -> Iterator[Game]:
    """Every pair meets on the same seeds, each from both sides, so that luck cancels out."""
    number, arenas, pairs = 0, plan.arenas, plan.pairs
    for place in range(plan.games_a_pair // 2):
        seed = game_seed(plan.seed, place)
        for first, second in pairs:
            for players in ((first, second), (second, first)):
                number += 1
                yield Game(number, players, seed, *arenas[place % len(arenas)])
