from itertools import combinations
from math import log10
from random import Random

import numpy as np
import pytest

from gloam.apps.tournament import Game, Result
from gloam.apps.tournament.ratings import estimate, ratings_of


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def simulated(ratings, seeds, luck, random, draws=0.0):
    """The two games of a seed have independent dice, or else luck that cancels or that repeats."""
    results = []
    for seed in range(seeds):
        shared = random.random()
        for a, b in combinations(range(len(ratings)), 2):
            first = shared if luck == "repeats" else random.random()
            second = {"independent": random.random(), "cancels": 1 - first, "repeats": first}[luck]
            p = chance(ratings[a] - ratings[b])
            for players, roll in (((a, b), first), ((b, a), second)):
                drawn = abs(roll - p) < draws * min(p, 1 - p)
                winner = None if drawn else a if roll < p else b
                results.append(Result(Game(len(results), players, seed, "duel"), winner, 1))
    return results


def coverage(ratings, seeds, luck, draws, trials):
    """How often the intervals of the scores, and of the ratings, hold the truth."""
    scores = [(sum(chance(a - b) for b in ratings) - 0.5) / (len(ratings) - 1) for a in ratings]
    random, hits = Random(1), []
    for _ in range(trials):
        found = estimate(len(ratings), simulated(ratings, seeds, luck, random, draws))
        low, high = np.array(found)[..., 1], np.array(found)[..., 2]
        hits.append((low <= [scores, ratings]) & (high >= [scores, ratings]))
    return np.mean(hits, axis=(0, 2))


def results_of(winners):
    return [Result(Game(n, (0, 1), n // 2, "duel"), winner, 1) for n, winner in enumerate(winners)]


@pytest.mark.parametrize(
    ("ratings", "seeds", "luck", "draws", "trials"),
    [
        ((-35, 35), 100, "repeats", 0, 300),  # counting games as independent would cover 83%
        ((-50, 50), 100, "cancels", 0, 300),  # and here 100%
        ((-250, 50, 200), 20, "independent", 0.3, 150),
    ],
)
def test_the_intervals_cover_the_truth_95_times_in_100(ratings, seeds, luck, draws, trials):
    assert coverage(ratings, seeds, luck, draws, trials) == pytest.approx(0.95, abs=0.03)


def test_ratings_are_on_the_elo_scale():
    truth = np.array([-700.0, -100, 300, 500])
    points = 50 * chance(truth[:, None] - truth) * (1 - np.eye(4))
    assert ratings_of(points) == pytest.approx(truth, abs=0.01)


def test_a_clean_sweep_has_a_finite_rating_and_leaves_room_for_doubt():
    (won, lost), (best, worst) = estimate(2, results_of([0] * 20))
    assert (won.value, won.high, lost.low, lost.value) == (1, 1, 0, 0)
    assert 0.7 < won.low < 0.9
    assert best.value == -worst.value == pytest.approx(200 * log10(21), abs=0.1)
    assert 0 < best.low < best.value < best.high < 2000


def test_a_long_ladder_of_clean_sweeps_keeps_its_order():
    ladder = [4000 * place for place in range(6)]
    _, ratings = estimate(6, simulated(ladder, 500, "independent", Random(1)))
    assert np.isfinite(ratings).all()
    assert (np.diff([rating.value for rating in ratings]) > 1000).all()


@pytest.mark.parametrize("winners", [[], [None] * 20])
def test_with_no_game_decided_nothing_is_certain(winners):
    _, (rating, _) = estimate(2, results_of(winners))
    assert rating.low < rating.value == 0 < rating.high
