"""The interface that every agent has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random
from time import monotonic

from ..components.fight import Outcome
from ..engine import Action, Reason, View


class Agent(ABC):
    """Plays one side of one fight. Subclass it and define `choose`."""

    seed: int | None = None
    _flag_falls: float = inf

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed

    @cached_property
    def random(self) -> Random:
        """The agent's own random generator. An agent that uses no other is repeatable."""
        return Random(self.seed)

    def time_left(self) -> float:
        """The seconds left on the agent's clock for the whole game, or infinity with no clock.

        Call this during `choose`.
        """
        return self._flag_falls - monotonic()

    @abstractmethod
    def choose(self, view: View) -> Action:
        """Return one of `view.legal_actions`."""

    def explain(self) -> Sequence[Reason]:
        """The best candidates for the agent's last choice, the chosen one first. May be empty."""
        return ()

    def close(self, outcome: Outcome | None = None) -> None:  # noqa: B027 (it is optional)
        """Release the agent's resources. `outcome` is None if the fight was broken off."""


def start_clock(agent: Agent, seconds: float | None) -> None:
    """Tell an agent that is about to choose how long it has for the rest of the game."""
    agent._flag_falls = monotonic() + (inf if seconds is None else seconds)


class RandomAgent(Agent):
    """Picks among the legal actions, each as likely as the next."""

    def choose(self, view: View) -> Action:
        return self.random.choice(view.legal_actions)
