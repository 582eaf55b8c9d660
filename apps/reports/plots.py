"""The geometry of the plots. Places are percentages, so a plot fits any width and its text stays
the same size."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from math import ceil, cos, floor, sin, tau
from typing import NamedTuple

_MOST_BARS = 50


class Axis(NamedTuple):
    low: float
    high: float
    ticks: tuple[float, ...] = ()

    def at(self, value: float) -> str:
        return self.length(value - self.low)

    def down(self, value: float) -> str:
        """A value's place on an upright axis, which SVG counts from the top."""
        return self.length(self.high - value)

    def length(self, amount: float) -> str:
        return f"{amount / (self.high - self.low):.2%}"


SHARES = Axis(0, 1, (0, 0.25, 0.5, 0.75, 1))


def axis_over(values: Iterable[float], gaps: int = 5) -> Axis:
    """An axis between round numbers that includes 0 and all the values."""
    low, high = min(values := [0, *values]), max(values)
    step = _round_step((high - low) / gaps)
    first, last = floor(low / step), ceil(high / step)
    ticks = tuple(step * number for number in range(first, max(last, first + 1) + 1))
    return Axis(ticks[0], ticks[-1], ticks)


def _round_step(least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


class Bar(NamedTuple):
    first: int
    last: int
    height: int


class Histogram(NamedTuple):
    across: Axis
    up: Axis
    bars: list[Bar]


def histogram(counts: Mapping[int, int]) -> Histogram:
    """`counts` says how often each whole number, from 1 up, occurred."""
    width, heights = _round_step(max(counts) / _MOST_BARS), Counter[int]()
    for number, times in counts.items():
        heights[(number - 1) // width] += times
    bars = [Bar(n * width + 1, (n + 1) * width, height) for n, height in sorted(heights.items())]
    ticks = axis_over([bars[-1].last], gaps=10).ticks[1:]
    return Histogram(Axis(0.5, ticks[-1] + 0.5, ticks), axis_over(heights.values(), gaps=4), bars)


def polygon(corners: int) -> str:
    """The points of a regular polygon about the origin, with a corner at the top."""
    radius = 5.5 + 6 / corners  # so that a triangle looks as large as a disc
    angles = (tau * corner / corners for corner in range(corners))
    return " ".join(f"{radius * sin(a):z.1f},{-radius * cos(a):z.1f}" for a in angles)
