"""Tournaments: a plan becomes a set-up, its games are played and stored, and they are summed up."""

from .plan import Plan, Sprt, read_plan
from .replays import replay_of
from .result import Result
from .running import open_run, read_summary, run_tournament
from .schedule import Game, games_of
from .setup import Setup, prepare
from .summary import Summary

__all__ = [
    "Game",
    "Plan",
    "Result",
    "Setup",
    "Sprt",
    "Summary",
    "games_of",
    "open_run",
    "prepare",
    "read_plan",
    "read_summary",
    "replay_of",
    "run_tournament",
]
