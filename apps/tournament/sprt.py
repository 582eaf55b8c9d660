"""A sequential probability ratio test, on the pairs of games that share a seed.

A pair gives 0, ½, 1, 1½ or 2 points. Each hypothesis fixes only the mean of those five outcomes,
so its likelihood is the greatest among all the distributions that have that mean.
"""

from collections.abc import Sequence
from math import log

from .plan import Sprt
from .summary import Verdict

_HALVINGS = 30
_MOST_MOMENTS = 200


class SequentialTest:
    def __init__(self, test: Sprt) -> None:
        self._test, self._pairs, self._llr = test, [0] * 5, 0.0
        self._bounds = log(test.beta / (1 - test.alpha)), log((1 - test.beta) / test.alpha)
        self._course: list[tuple[int, float]] = []
        self._stride = 1

    def add(self, half_points: int) -> None:
        """Add the next pair of games, given the half points that the first agent took from it."""
        pairs, test = self._pairs, self._test
        if sum(pairs) % self._stride == 0:
            self._course.append(self._moment())
        if len(self._course) == _MOST_MOMENTS:
            self._course, self._stride = self._course[::2], 2 * self._stride
        pairs[half_points] += 1
        self._llr = _likelihood(pairs, test.elo1) - _likelihood(pairs, test.elo0)

    @property
    def passed(self) -> bool | None:
        low, high = self._bounds
        return None if low < self._llr < high else self._llr >= high

    def verdict(self) -> Verdict:
        now, (low, high) = self._moment(), self._bounds
        bounds = round(low, 3), round(high, 3)
        return Verdict(self.passed, now[1], bounds, tuple(self._pairs), (*self._course, now))

    def _moment(self) -> tuple[int, float]:
        return 2 * sum(self._pairs), round(self._llr, 3)


def _likelihood(pairs: Sequence[int], elo: float) -> float:
    """The log-likelihood of a lead of `elo`, less a term that is the same for every hypothesis.

    The likeliest distribution divides each observed share by `1 + tilt * gap`. If no tilt gives the
    required mean, the tilt stops at its limit and the remaining probability goes to an outcome not
    yet seen. So the test also ends when every pair has gone the same way.
    """
    mean = 1 / (1 + 10 ** (-elo / 400))
    seen = [(count, outcome / 4 - mean) for outcome, count in enumerate(pairs) if count]
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        if sum([count * gap / (1 + tilt * gap) for count, gap in seen]) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(count * log(1 + tilt * gap) for count, gap in seen)
