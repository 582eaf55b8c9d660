from math import log10
from random import Random

import numpy as np
import pytest

from gloam.apps.tournament import Plan, Sprt
from gloam.apps.tournament.ratings import ratings_of
from gloam.apps.tournament.sprt import SequentialTest
from gloam.apps.tournament.summarising import summary_of
from gloam.apps.tournament.tally import Tally
from support.players import chance, coverage, pass_rate, plan_for, scripted, simulated, standings


def two_standings(winners):
    plan = plan_for(2, 10)
    return standings(plan, scripted(plan, winners))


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
    best, worst = two_standings([0] * 20)
    assert (best.score, best.score_interval[1], worst.score, worst.score_interval[0]) == (
        1,
        1,
        0,
        0,
    )
    assert 0.7 < best.score_interval[0] < 0.9
    assert best.rating == -worst.rating == pytest.approx(200 * log10(21), abs=0.1)
    assert 0 < best.rating_interval[0] < best.rating < best.rating_interval[1] < 2000


def test_a_long_ladder_of_clean_sweeps_keeps_its_order():
    plan, ladder = plan_for(6, 500), [4000 * place for place in range(6)]
    table = standings(plan, simulated(plan, ladder, "independent", Random(1)))
    assert np.isfinite([row.rating_interval for row in table]).all()
    assert (np.diff([row.rating for row in table]) > 1000).all()


@pytest.mark.parametrize("winners", [[], [None] * 20])
def test_with_no_game_decided_nothing_is_certain(winners):
    row, _ = two_standings(winners)
    assert row.rating_interval[0] < row.rating == 0 < row.rating_interval[1]


@pytest.mark.parametrize(("half_points", "passed"), [(4, True), (0, False), (2, False)])
def test_the_sequential_test_ends_when_every_pair_goes_alike(half_points, passed):
    test = SequentialTest(Sprt())
    for _ in range(60):
        test.add(half_points)
    assert test.passed is passed


def test_with_only_sweeps_the_ratio_is_that_of_a_coin():
    test = SequentialTest(Sprt(0, 100))
    for half_points in [4] * 700 + [0] * 300:
        test.add(half_points)
    verdict, p = test.verdict(), chance(100)
    assert verdict.llr == pytest.approx(700 * np.log(2 * p) + 300 * np.log(2 - 2 * p), abs=0.01)
    assert 100 <= len(verdict.course) <= 200
    assert (verdict.course[0], verdict.course[-1]) == ((0, 0), (2000, verdict.llr))


@pytest.mark.parametrize("luck", ["independent", "repeats"])
def test_the_sequential_test_keeps_its_error_rates(luck):
    test = Sprt(0, 100, alpha=0.1, beta=0.1)
    assert 0.02 < pass_rate(test, 0, luck, trials=200)[0] < 0.14
    assert 0.86 < pass_rate(test, 100, luck, trials=200)[0] < 0.98


def test_where_a_test_ends_does_not_depend_on_the_order_of_results():
    plan, random = Plan(("new", "old"), mode="sprt", games=600, sprt=Sprt(0, 60)), Random(3)
    results = list(simulated(plan, (60, 0), "independent", random))
    summary, tally = summary_of(plan, results), Tally(plan)
    for result in random.sample(results, len(results)):
        tally.add(result)
    assert summary.finished and summary.games < 600
    assert (tally.verdict, tally.last_game) == (summary.sprt, summary.games)
