"""Adding up the results."""

from collections.abc import Sequence
from typing import Any

import msgspec

from .ratings import estimate
from .schedule import Result, Setup

FORMAT, VERSION = "gloam-tournament", 1


class Standing(msgspec.Struct):
    agent: str
    """The name as it was typed."""
    label: str
    """The same, but told apart where an agent is named twice."""
    score: float
    """The share of its games that it won, with a draw as half."""
    score_interval: tuple[float, float]
    rating: float
    rating_interval: tuple[float, float]
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """These count among the losses too."""


def labels_of(agents: Sequence[str]) -> list[str]:
    return [
        name if agents.count(name) == 1 else f"{name} #{agents[: place + 1].count(name)}"
        for place, name in enumerate(agents)
    ]


def standings_of(setup: Setup, results: Sequence[Result]) -> list[Standing]:
    """The best first."""
    scores, ratings = estimate(len(setup.agents), results)
    rows = zip(setup.agents, labels_of(setup.agents), scores, ratings, strict=True)
    table = [
        Standing(agent, label, score.value, score[1:], rating.value, rating[1:])
        for agent, label, score, rating in rows
    ]
    for result in results:
        for place in result.game.players:
            if result.winner is None:
                table[place].draws += 1
            elif result.winner == place:
                table[place].wins += 1
            else:
                table[place].losses += 1
                table[place].forfeits += bool(result.forfeit)
    return sorted(table, key=lambda standing: -standing.score)


def report_of(setup: Setup, results: Sequence[Result]) -> dict[str, Any]:
    """Everything about a tournament, ready for JSON."""
    labels = labels_of(setup.agents)
    games = [
        {
            "number": result.game.number,
            "seed": result.game.seed,
            "scenario": result.game.scenario,
            "players": [labels[place] for place in result.game.players],
            "winner": None if result.winner is None else labels[result.winner],
            "rounds": result.rounds,
            "forfeit": result.forfeit or None,
        }
        for result in sorted(results, key=lambda result: result.game.number)
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "setup": msgspec.to_builtins(setup),
        "games": len(results),
        "standings": msgspec.to_builtins(standings_of(setup, results)),
        "results": games,
    }
