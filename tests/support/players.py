"""Simulated players, whose true strength is known."""

from random import Random

import numpy as np

from gloam.apps.tournament import Plan, Result, games_of
from gloam.apps.tournament.result import Seat
from gloam.apps.tournament.tally import Tally

SEATS = Seat("red"), Seat("blue")


def chance(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def plan_for(agents, seeds, mode="round-robin"):
    return Plan(tuple("abcdefgh"[:agents]), games=2 * seeds, mode=mode)


def scripted(plan, winners):
    return [Result(g, SEATS, w, 1) for g, w in zip(games_of(plan), winners, strict=False)]


def simulated(plan, ratings, luck, random, draws=0.0):
    """The two games of a seed have independent dice, or else luck that cancels or that repeats."""
    seed = shared = first = None
    for game in games_of(plan):
        if game.seed != seed:
            seed, shared = game.seed, random.random()
        a, b = sorted(game.players)
        if game.players == (a, b):
            roll = first = shared if luck == "repeats" else random.random()
        else:
            roll = {"independent": random.random(), "cancels": 1 - first, "repeats": first}[luck]
        p = chance(ratings[a] - ratings[b])
        drawn = abs(roll - p) < draws * min(p, 1 - p)
        yield Result(game, SEATS, None if drawn else a if roll < p else b, 1)


def standings(plan, results):
    """In the plan's order."""
    tally = Tally(plan)
    for result in results:
        tally.add(result)
    return sorted(tally.standings(), key=lambda row: row.label)


def coverage(ratings, seeds, luck, draws, trials, mode="round-robin"):
    """How often the intervals of the scores, and of the ratings, hold the truth."""
    plan, random, hits = plan_for(len(ratings), seeds, mode), Random(1), []
    met = [*plan.pairs, *(pair[::-1] for pair in plan.pairs)]
    scores = [
        np.mean([chance(rating - ratings[b]) for a, b in met if a == place])
        for place, rating in enumerate(ratings)
    ]
    for _ in range(trials):
        table = standings(plan, simulated(plan, ratings, luck, random, draws))
        low, high = np.array([(row.score_interval, row.rating_interval) for row in table]).T
        hits.append((low <= [scores, ratings]) & (high >= [scores, ratings]))
    return np.mean(hits, axis=(0, 2))


def pass_rate(test, lead, luck, trials, draws=0.0):
    """How often the sequential test passes an agent with this lead, and its mean games."""
    plan, random, ends = Plan(("a", "b"), mode="sprt", sprt=test), Random(lead), []
    for _ in range(trials):
        tally, results = Tally(plan), simulated(plan, (lead, 0), luck, random, draws)
        while not tally.decided:
            tally.add(next(results))
        ends.append((tally.verdict.passed, tally.games))
    return np.mean(ends, axis=0)
