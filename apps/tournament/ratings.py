"""Scores and Bradley-Terry ratings, with 95% intervals.

The games of one seed share their luck, so a seed is the unit of evidence. The intervals come from
a Bayesian bootstrap, which weighs whole seeds at random and works both figures out again.
"""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_ELO_PER_LOG_ODDS = 400 / log(10)
_DRAWS = 2000
_SEEDS_AT_ONCE = 250
_MOST_STEPS = 100


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def estimate(seeds: NDArray[np.uint8], counts: list[int]) -> tuple[list[Estimate], list[Estimate]]:
    """Each agent's score, and each agent's rating. The ratings' mean is 0.

    `seeds[k, i, j]` is the half points that agent i took from agent j on one seed, and `counts[k]`
    is the number of seeds that had the outcome `seeds[k]`.
    """
    agents = seeds.shape[-1]
    random = np.random.default_rng(0)  # so that the same results give the same figures
    points = np.zeros((agents, agents))
    drawn = 2 * random.standard_gamma(_prior(agents), (_DRAWS, agents, agents))
    for start in range(0, len(seeds), _SEEDS_AT_ONCE):
        batch = slice(start, start + _SEEDS_AT_ONCE)
        weights = random.standard_gamma(counts[batch], (_DRAWS, len(counts[batch])))
        points += np.tensordot(counts[batch], seeds[batch] / 2, 1)
        drawn += np.tensordot(weights, seeds[batch] / 2, 1)
    return (
        _with_intervals(_scores(points), _scores(drawn), digits=4),
        _with_intervals(finite_ratings(points), ratings_of(drawn), digits=1),
    )


def finite_ratings(points: Floats) -> Floats:
    return ratings_of(points + 2 * _prior(len(points)))


def _prior(agents: int) -> Floats:
    """Half a seed won and half a seed lost for each agent, spread over the others.

    This is Jeffreys' prior: at 0% and 100% it keeps ratings finite and intervals open.
    """
    return (1 - np.eye(agents)) * 0.5 / (agents - 1)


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


def _scores(points: Floats) -> Floats:
    games = (points + points.mT).sum(axis=-1)
    return points.sum(axis=-1) / np.where(games > 0, games, 1)


def _with_intervals(values: Floats, drawn: Floats, digits: int) -> list[Estimate]:
    low, high = np.quantile(drawn, [0.025, 0.975], axis=0)
    table = np.column_stack([values, np.minimum(low, values), np.maximum(high, values)])
    return [Estimate(*row) for row in (table.round(digits) + 0.0).tolist()]  # + 0.0 undoes -0.0
