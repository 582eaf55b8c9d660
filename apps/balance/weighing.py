"""Playing a study's fights and adding them up."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from itertools import accumulate, product

from ..executors import Executor
from .bout import Bout, Part, play_bout
from .figures import FORMAT, VERSION, Balance, Ending, Length, Showing, Weighing, rate_of
from .study import Study
from .sweeps import Variant

_AT_THE_LIMIT = "points", "round-limit"


def weigh(
    study: Study, executor: Executor, progress: Callable[[float], None] = lambda _: None
) -> Balance:
    """After each fight, `progress` is given the share that is done."""
    totals = [_Totals() for _ in study.variants]
    tickets = product(range(len(study.variants)), range(study.games))
    with closing(executor.map(play_bout, study, tickets)) as bouts:
        for done, bout in enumerate(bouts, start=1):
            totals[bout.variant].add(bout)
            progress(done / study.fights)
    results = tuple(
        total.weighing(study, variant)
        for total, variant in zip(totals, study.variants, strict=True)
    )
    name = study.variants[0].scenario.name
    return Balance(
        FORMAT, VERSION, name, study.agents, study.games, study.seed, study.swept, results
    )


class _Totals:
    """Sums of whole numbers only, so the order in which fights finish makes no difference."""

    def __init__(self) -> None:
        self._winners, self._bloodless = Counter[str | None](), 0
        self._rounds: defaultdict[tuple[str | None, str], Counter[int]] = defaultdict(Counter)
        """For each winner and reason, how many fights lasted each number of rounds."""
        self._firsts: dict[tuple[str | None, str], int] = {}
        self._parts: defaultdict[Part, Counter[str]] = defaultdict(Counter)

    def add(self, bout: Bout) -> None:
        self._winners[bout.outcome.winner] += 1
        ending = bout.outcome.winner, bout.outcome.reason
        self._rounds[ending][bout.rounds] += 1
        self._firsts[ending] = min(bout.game, self._firsts.get(ending, bout.game))
        self._bloodless += not any(counts["dealt"] for _, counts in bout.parts)
        for part, counts in bout.parts:
            self._parts[part].update(counts)

    def weighing(self, study: Study, variant: Variant) -> Weighing:
        present = {part.side for part in self._parts}
        sides = [side for side in study.agents if side in present]
        wins = {side: rate_of(self._winners[side], study.games) for side in sides}
        draws = rate_of(self._winners[None], study.games)
        best, decided = max(sides, key=self._winners.__getitem__), study.games - draws.count
        is_clear = decided and rate_of(wins[best].count, decided).interval[0] > 1 / len(sides)
        showings = sorted(self._showings(), key=lambda showing: sides.index(showing.side))
        endings = [
            Ending(*key, count, count / study.games, self._length([key]), self._firsts[key])
            for key, fights in self._rounds.items()
            if (count := fights.total())
        ]
        endings.sort(key=lambda e: ([*study.agents, None].index(e.winner), -e.count, e.reason))
        return Weighing(
            variant.value,
            variant.ruleset_name,
            wins,
            draws,
            best if is_clear else None,
            self._length(self._rounds),
            tuple(showings),
            tuple(endings),
            rate_of(self._bloodless, study.games),
        )

    def _length(self, endings: Collection[tuple[str | None, str]]) -> Length:
        fights = dict(sorted(sum((self._rounds[key] for key in endings), Counter[int]()).items()))
        at_limit = sum(self._rounds[key].total() for key in endings if key[1] in _AT_THE_LIMIT)
        lengths, ended = list(fights), list(accumulate(fights.values()))
        low, median, high = (lengths[bisect_left(ended, n * ended[-1] / 10)] for n in (1, 5, 9))
        return Length(lengths[0], low, median, high, lengths[-1], at_limit, fights)

    def _showings(self) -> Iterator[Showing]:
        """Namesakes on a side are numbered, in the scenario's order."""
        namesakes, named = Counter(part[1:] for part in self._parts), Counter[object]()
        for part, counts in sorted(self._parts.items()):
            named[part[1:]] += 1
            name = f"{part.name} {named[part[1:]]}" if namesakes[part[1:]] > 1 else part.name
            times = counts["appearances"]
            means = {key: round(n / times, 3) for key, n in counts.items() if key != "appearances"}
            yield Showing(part.side, name, part.origin, times, **means)
