"""How a campaign goes when agents play it through: where runs end, and what each fight costs."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ...agents import AgentError, Limits
from ...agents.loading import engage
from ...components.content.campaign import Campaign
from ...components.record import Record
from ...engine import GloamError
from ..executors import Executor, game_seed
from ..gauntlet.autoplay import play_run
from ..gauntlet.journey import begin_by_lot
from ..gauntlet.run import Leg
from .figures import Rate, rate_of

FORMAT, VERSION = "gloam-campaign-balance", 1


class Trial(NamedTuple):
    campaign: Campaign
    agent: str
    """Who plays the party."""
    difficulty: str
    ruleset: str
    runs: int
    seed: int
    limits: Limits
    folder: Path


class Toll(Record, frozen=True):
    """Statistics of the fights on one road. Rounds and deaths are means."""

    stage: str
    road: str
    fights: int
    wins: Rate
    rounds: float
    deaths: float
    ended: int
    """How many runs were lost or given up here."""


class CampaignBalance(Record, frozen=True):
    format: str
    version: int
    campaign: str
    agent: str
    difficulty: str
    ruleset: str
    runs: int
    seed: int
    wins: Rate
    roads: tuple[Toll, ...]


def weigh_campaign(
    trial: Trial, executor: Executor, progress: Callable[[float], None] = lambda _: None
) -> CampaignBalance:
    first = begin_by_lot(trial.campaign, 0, trial.difficulty, trial.ruleset)
    fought, ended, won = defaultdict[tuple[str, str], list[Leg]](list), Counter[object](), 0
    with closing(executor.map(_play, trial, range(trial.runs))) as runs:
        for done, (is_won, legs) in enumerate(runs, start=1):
            for leg in legs:
                fought[leg.stage, leg.road.name].append(leg)
            won += is_won
            ended[legs[-1].stage, legs[-1].road.name] += not is_won
            progress(done / trial.runs)
    roads = [(stage.name, road.name) for stage in trial.campaign.stages for road in stage.roads]
    tolls = tuple(_toll(*road, fought[road], ended[road]) for road in roads if fought[road])
    setup = (
        trial.campaign.name,
        trial.agent,
        first.difficulty,
        first.ruleset,
        trial.runs,
        trial.seed,
    )
    return CampaignBalance(FORMAT, VERSION, *setup, rate_of(won, trial.runs), tolls)


def _toll(stage: str, road: str, legs: list[Leg], ended: int) -> Toll:
    means = fmean(leg.rounds for leg in legs), fmean(len(leg.died) for leg in legs)
    wins = rate_of(sum(leg.won for leg in legs), len(legs))
    return Toll(stage, road, len(legs), wins, round(means[0], 2), round(means[1], 2), ended)


def _play(trial: Trial, number: int) -> tuple[bool, list[Leg]]:
    seed = game_seed(trial.seed, number)
    start = begin_by_lot(trial.campaign, seed, trial.difficulty, trial.ruleset)
    try:
        run, legs = play_run(start, lambda: engage(trial.agent, seed, trial.limits, trial.folder))
    except AgentError as error:
        raise GloamError(f"{trial.agent}, in the run of seed {seed}, {error.reason}") from None
    return run.phase == "won", legs
