"""What a run is worth."""

from .run import Leg, Run

VICTORY, FINISH, REST, DEATH, RETRY = 100, 300, 50, 25, 25
QUICK, ROUND, UNDER_PAR = 20, 3, 50
"""A victory earns `ROUND` for each round fewer than `QUICK`, or `UNDER_PAR` if it makes par."""


def score_of(run: Run) -> int:
    points = sum(map(_points, run.legs)) - RETRY * run.retries
    points += (FINISH + REST * run.rests) * (run.phase == "won")
    levels = (level.score for level in run.campaign.difficulties if level.name == run.difficulty)
    return max(0, points) * next(levels, 100) // 100


def _points(leg: Leg) -> int:
    par = leg.road.par
    haste = UNDER_PAR * (leg.rounds <= par) if par else ROUND * max(0, QUICK - leg.rounds)
    return (VICTORY + haste) * leg.won - DEATH * len(leg.died)
