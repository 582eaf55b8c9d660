"""All that is reported of a tournament: in the terminal, as JSON and in the HTML page.

Agents are named by their labels. Every string may hold a user's text.
"""

from typing import Literal

from ...components.record import Record
from .plan import Plan

Interval = tuple[float, float]
"""The low and the high end of a 95% interval."""
Why = Literal["upset", "closest", "shortest", "longest"]


class Standing(Record, frozen=True):
    agent: str
    """The agent as it was typed, without any display name. For a submission, its path."""
    label: str
    """The agent's display name. No two agents share one."""
    score: float
    """The share of its games that the agent won, with a draw counted as half."""
    score_interval: Interval
    rating: float
    rating_interval: Interval
    wins: int
    draws: int
    losses: int
    forfeits: int
    """Forfeits are also counted in `losses`."""


class Score(Record, frozen=True):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / max(1, self.games)


class Side(Record, frozen=True):
    """One side of one scenario under one ruleset."""

    scenario: str
    ruleset: str
    side: str
    total: Score
    """The side's score over all the agents that played it."""
    agents: dict[str, Score]


class Thinking(Record, frozen=True):
    """An agent's decision times in seconds: the one part that varies between runs of a set-up."""

    label: str
    decisions: int
    mean: float
    longest: float
    longest_in: int
    """The number of the game with the longest decision."""


class Forfeit(Record, frozen=True):
    """The games that one agent forfeited for one reason."""

    label: str
    reason: str
    """What the agent did, such as "took over 10 s for a decision"."""
    count: int
    game: int
    """The number of the first such game, which the traceback is from."""
    traceback: str
    """The traceback or, if there is none, the bot's last output. It may be empty."""


class Notable(Record, frozen=True):
    why: Why
    game: int
    scenario: str
    ruleset: str
    players: tuple[str, str]
    winner: str | None
    rounds: int
    health_left: float
    """The share of its health that the winning side kept."""


class Verdict(Record, frozen=True):
    """Where a sequential test stands. Its hypotheses are in the plan."""

    passed: bool | None
    """True for a lead of `elo1`, False for one of `elo0`, and None while it is undecided."""
    llr: float
    """The log-likelihood ratio. The test ends when it leaves `bounds`."""
    bounds: tuple[float, float]
    pairs: tuple[int, ...]
    """How many seeds gave the first agent 0, ½, 1, 1½ and 2 points."""
    course: tuple[tuple[int, float], ...] = ()
    """Up to 200 points of (games played, log-likelihood ratio). The last is the current one."""


class Summary(Record, frozen=True):
    plan: Plan
    games: int
    """How many games were played."""
    finished: bool
    standings: tuple[Standing, ...]
    """The agents' standings, the highest rating first."""
    sprt: Verdict | None
    cross_table: dict[str, dict[str, Score]]
    """Scores by agent, then by opponent. A pair that never met is left out."""
    sides: tuple[Side, ...]
    thinking: tuple[Thinking, ...]
    forfeits: tuple[Forfeit, ...]
    """The forfeits by agent and reason, the commonest first."""
    notable: tuple[Notable, ...]
