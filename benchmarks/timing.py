"""Timing two things side by side."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple

Work = Callable[[], int]
"""Does a batch of work, and gives how many units that was."""


class Pair(NamedTuple):
    """Seconds a unit, and the median of the rounds' ratios. Above 1, ours is the faster."""

    ours: float
    peer: float
    ratio: float


def seconds_per_unit(work: Work, seconds: float) -> float:
    units, start = 0, perf_counter()
    while (elapsed := perf_counter() - start) < seconds or not units:
        units += work()
    return elapsed / units


def side_by_side(ours: Work, peer: Work, seconds: float, rounds: int = 7) -> Pair:
    """They take turns, so whatever else slows the machine slows both. The first round warms up."""
    ours(), peer()
    times = [
        (seconds_per_unit(ours, seconds), seconds_per_unit(peer, seconds))
        for _ in range(rounds + 1)
    ][1:]
    return Pair(
        median(mine for mine, _ in times),
        median(theirs for _, theirs in times),
        median(theirs / mine for mine, theirs in times),
    )
