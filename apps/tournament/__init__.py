"""Tournaments: who plays whom, playing the games in worker processes, and the standings."""

from .running import play_games
from .schedule import Game, Result, Setup, games_of
from .standings import Standing, report_of, standings_of

__all__ = [
    "Game",
    "Result",
    "Setup",
    "Standing",
    "games_of",
    "play_games",
    "report_of",
    "standings_of",
]
