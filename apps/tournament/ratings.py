"""Scores and Bradley-Terry ratings, with 95% intervals.

The games of one seed share their luck, so a seed is the unit of evidence. The intervals come from
a Bayesian bootstrap, which weighs whole seeds at random and works both figures out again.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .schedule import Result

Floats = NDArray[np.float64]

_ELO_PER_LOG_ODDS = 400 / log(10)
_DRAWS = 2000
_SEEDS_AT_ONCE = 1000
_MOST_STEPS = 100


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def estimate(agents: int, results: Sequence[Result]) -> tuple[list[Estimate], list[Estimate]]:
    """Each agent's score, and each one's rating. The ratings' mean is 0."""
    seeds = _points_by_seed(agents, results)
    points = seeds.sum(axis=0)
    # Each agent is also given half a seed won and half a seed lost, spread over its opponents.
    # This is Jeffreys' prior: at 0% and 100% it keeps ratings finite and intervals open.
    prior = (1 - np.eye(agents)) * 0.5 / (agents - 1)

    random = np.random.default_rng(0)  # so that the same results give the same figures
    drawn = 2 * random.standard_gamma(prior, (_DRAWS, agents, agents))
    kinds, counts = np.unique(seeds, axis=0, return_counts=True)
    for start in range(0, len(kinds), _SEEDS_AT_ONCE):
        batch = slice(start, start + _SEEDS_AT_ONCE)
        weights = random.standard_gamma(counts[batch], (_DRAWS, len(counts[batch])))
        drawn += np.einsum("ds,sij->dij", weights, kinds[batch])
    return (
        _with_intervals(_scores(points), _scores(drawn), digits=4),
        _with_intervals(ratings_of(points + 2 * prior), ratings_of(drawn), digits=1),
    )


def ratings_of(points: Floats) -> Floats:
    """The likeliest ratings, where `points[..., i, j]` is what i scored against j."""
    agents = points.shape[-1]
    games, won = points + points.mT, points.sum(axis=-1)
    strength = np.zeros_like(won)
    for _ in range(_MOST_STEPS):  # Newton's method, on all the tables at once
        chance = 1 / (1 + np.exp(strength[..., None, :] - strength[..., :, None]))
        surplus = won - (games * chance).sum(axis=-1)
        variance = games * chance * chance.mT
        curvature = np.eye(agents) * variance.sum(axis=-1, keepdims=True) - variance
        # Only differences are determined. Adding 1 everywhere picks the step whose mean is 0.
        step = np.linalg.solve(curvature + 1, surplus[..., None])[..., 0]
        size = np.abs(step).max(axis=-1, keepdims=True)
        strength += step / np.maximum(1, size / 2)  # a long step may overshoot
        if size.max() < 1e-4:
            break
    return strength * _ELO_PER_LOG_ODDS


def _points_by_seed(agents: int, results: Sequence[Result]) -> Floats:
    seeds, rows = np.unique([result.game.seed for result in results], return_inverse=True)
    points = np.zeros((len(seeds), agents, agents))
    for row, result in zip(rows, results, strict=True):
        first, second = result.game.players
        share = 0.5 if result.winner is None else result.winner == first
        points[row, first, second] += share
        points[row, second, first] += 1 - share
    return points


def _scores(points: Floats) -> Floats:
    games = (points + points.mT).sum(axis=-1)
    return points.sum(axis=-1) / np.where(games > 0, games, 1)


def _with_intervals(values: Floats, drawn: Floats, digits: int) -> list[Estimate]:
    low, high = np.quantile(drawn, [0.025, 0.975], axis=0)
    table = np.column_stack([values, np.minimum(low, values), np.maximum(high, values)])
    return [Estimate(*row) for row in (table.round(digits) + 0.0).tolist()]  # + 0.0 undoes -0.0
