"""Running totals for the standings and the sequential test, in memory that does not grow."""

from collections import Counter

import numpy as np

from .plan import Plan
from .ratings import Floats, estimate, finite_ratings
from .result import Result
from .sprt import SequentialTest
from .summary import Score, Standing, Verdict


class Tally:
    """The totals of a tournament's results, which may be added in any order."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.games = plan, 0
        self._test = SequentialTest(plan.sprt) if plan.mode == "sprt" else None
        self._agents, self._games_a_seed = len(plan.agents), 2 * len(plan.pairs)
        self._wins, self._draws = np.zeros((2, self._agents, self._agents), int)
        self.forfeits = [0] * self._agents
        self._open: dict[int, bytearray] = {}
        """For each seed under way, the half points that each agent has taken from each other."""
        self._closed = Counter[bytes]()
        self._next_seed = 0

    def add(self, result: Result) -> None:
        self.games += 1
        seed = (result.game.number - 1) // self._games_a_seed
        points = self._open.setdefault(seed, bytearray(self._agents**2))
        first, second = result.game.players
        for agent, other in ((first, second), (second, first)):
            if result.winner is None:
                self._draws[agent, other] += 1
                points[agent * self._agents + other] += 1
            elif result.winner == agent:
                self._wins[agent, other] += 1
                points[agent * self._agents + other] += 2
                self.forfeits[other] += bool(result.forfeit)
        self._close_seeds()

    def _close_seeds(self) -> None:
        """Count finished seeds in schedule order, so that workers cannot affect a test's end."""
        whole = 2 * self._games_a_seed
        while not self.decided and sum(self._open.get(self._next_seed, b"")) == whole:
            points = self._open.pop(self._next_seed)
            self._closed[bytes(points)] += 1
            self._next_seed += 1
            if self._test:
                self._test.add(points[1])

    @property
    def verdict(self) -> Verdict | None:
        return self._test and self._test.verdict()

    @property
    def decided(self) -> bool:
        return self._test is not None and self._test.passed is not None

    @property
    def last_game(self) -> int:
        """The number of the last game that counts."""
        return self._next_seed * self._games_a_seed if self.decided else self.plan.total_games

    def score(self, agent: int, against: int | slice = slice(None)) -> Score:
        counts = self._wins[agent, against], self._draws[agent, against], self._wins[against, agent]
        return Score(*(int(count.sum()) for count in counts))

    def ratings(self) -> Floats:
        """The ratings without intervals, which makes them quick to compute."""
        return finite_ratings(self._wins + self._draws / 2)

    def standings(self) -> tuple[Standing, ...]:
        seeds = sorted((self._closed + Counter(map(bytes, self._open.values()))).items())
        kinds = np.frombuffer(b"".join(kind for kind, _ in seeds), np.uint8)
        shares, ratings = estimate(
            kinds.reshape(len(seeds), self._agents, self._agents), [count for _, count in seeds]
        )
        table = []
        for place, label in enumerate(self.plan.labels):
            share, rating, score = shares[place], ratings[place], self.score(place)
            figures = share.value, share[1:], rating.value, rating[1:]
            counts = score.wins, score.draws, score.losses, self.forfeits[place]
            table.append(Standing(self.plan.agents[place], label, *figures, *counts))
        return tuple(sorted(table, key=lambda row: (-row.rating, -row.score)))
