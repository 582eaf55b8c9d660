"""The interface that every agent has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random

from ..components.fight import Outcome
from ..engine import Action, Reason, View


class Agent(ABC):
    """Plays one side of one fight. Subclass it and define `choose`."""

    seed: int | None = None

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed

    @cached_property
    def random(self) -> Random:
        """The agent's own generator. Drawing only from it makes the agent repeatable."""
        return Random(self.seed)

    @abstractmethod
    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`."""

    def explain(self) -> Sequence[Reason]:
        """The best candidates of its last choice, the chosen one first. It may give none."""
        return ()

    def close(self, outcome: Outcome | None = None) -> None:  # noqa: B027 (it is optional)
        """Its fight has ended, or with no `outcome` was broken off. Release what it holds."""


class RandomAgent(Agent):
    """Picks among the legal actions, each as likely as the next."""

    def choose(self, view: View) -> Action:
        return self.random.choice(view.legal_actions)
