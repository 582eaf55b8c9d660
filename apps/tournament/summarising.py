"""From the results to the summary, in one pass."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from .plan import Plan
from .result import Result
from .summary import Forfeit, Notable, Score, Side, Summary, Thinking, Why
from .tally import Tally

_MOST_REASONS = 10
"""The most forfeit reasons listed for an agent. A reason may name a cell, so each may be unique."""


def summary_of(plan: Plan, results: Iterable[Result]) -> Summary:
    """Summarise results, which must come in order of game number."""
    labels, tally = plan.labels, Tally(plan)
    parts = sides, thinking, forfeits, notable = (
        _Sides(labels),
        _Thinking(labels),
        _Forfeits(labels),
        _Notable(labels),
    )
    for result in results:
        if result.game.number > tally.last_game:
            break
        for part in (tally, *parts):
            part.add(result)
    scores = {
        label: {other: tally.score(a, b) for b, other in enumerate(labels)}
        for a, label in enumerate(labels)
    }
    return Summary(
        plan,
        tally.games,
        tally.games == tally.last_game,
        tally.standings(),
        tally.verdict,
        {label: {o: s for o, s in row.items() if s.games} for label, row in scores.items()},
        tuple(sides.rows()),
        tuple(thinking.rows),
        tuple(forfeits.rows()),
        tuple(notable.rows(tally.ratings().round(1).tolist())),
    )


class _Sides:
    def __init__(self, labels: list[str]) -> None:
        self._labels = labels
        self._counts = defaultdict[tuple[str, str, str], Counter[tuple[int, int]]](Counter)

    def add(self, result: Result) -> None:
        game = result.game
        for place, seat in zip(game.players, result.seats, strict=True):
            outcome = {place: 0, None: 1}.get(result.winner, 2)  # the order of a Score's fields
            self._counts[game.scenario, game.ruleset, seat.side][place, outcome] += 1

    def rows(self) -> Iterator[Side]:
        for key, counts in self._counts.items():
            places = sorted({place for place, _ in counts})
            agents = {self._labels[p]: Score(*(counts[p, n] for n in range(3))) for p in places}
            yield Side(*key, Score(*(sum(counts[p, n] for p in places) for n in range(3))), agents)


class _Thinking:
    def __init__(self, labels: list[str]) -> None:
        self.rows = [Thinking(label, 0, 0.0, 0.0, 0) for label in labels]

    def add(self, result: Result) -> None:
        for place, seat in zip(result.game.players, result.seats, strict=True):
            row = self.rows[place]
            decisions = row.decisions + seat.decisions
            mean = (row.mean * row.decisions + seat.seconds) / max(1, decisions)
            number = result.game.number if seat.longest > row.longest else row.longest_in
            longest = max(seat.longest, row.longest)
            self.rows[place] = Thinking(row.label, decisions, mean, longest, number)


class _Forfeits:
    def __init__(self, labels: list[str]) -> None:
        self._labels = labels
        self._by_agent = defaultdict[int, dict[str, Forfeit]](dict)

    def add(self, result: Result) -> None:
        if not result.forfeit or result.loser is None:
            return
        known, reason = self._by_agent[result.loser], result.forfeit
        if reason not in known and len(known) >= _MOST_REASONS:
            reason = "failed in other ways"
        first = Forfeit(self._labels[result.loser], reason, 0, result.game.number, result.traceback)
        row = known.get(reason, first)
        known[reason] = replace(row, count=row.count + 1)

    def rows(self) -> list[Forfeit]:
        rows = [row for known in self._by_agent.values() for row in known.values()]
        return sorted(rows, key=lambda row: (-row.count, row.game))


class _Notable:
    """Picks notable games from those won without a forfeit. A tie goes to the earlier game."""

    def __init__(self, labels: list[str]) -> None:
        self._labels = labels
        self._least: dict[Why, tuple[float, Result]] = {}
        self._first_wins: dict[tuple[int, int], Result] = {}

    def add(self, result: Result) -> None:
        if result.winner is None or result.loser is None or result.forfeit:
            return
        self._first_wins.setdefault((result.winner, result.loser), result)
        keys: dict[Why, float] = {
            "closest": result.health_left,
            "shortest": result.rounds,
            "longest": -result.rounds,
        }
        for why, key in keys.items():
            if why not in self._least or key < self._least[why][0]:
                self._least[why] = key, result

    def rows(self, ratings: list[float]) -> Iterator[Notable]:
        gaps = {pair: ratings[pair[1]] - ratings[pair[0]] for pair in self._first_wins}
        if gaps and gaps[pair := max(gaps, key=gaps.__getitem__)] > 0:
            yield self._row("upset", self._first_wins[pair])
        for why, (_, result) in self._least.items():
            yield self._row(why, result)

    def _row(self, why: Why, result: Result) -> Notable:
        game, (first, second) = result.game, result.game.players
        return Notable(
            why,
            game.number,
            game.scenario,
            game.ruleset,
            (self._labels[first], self._labels[second]),
            None if result.winner is None else self._labels[result.winner],
            result.rounds,
            result.health_left,
        )
