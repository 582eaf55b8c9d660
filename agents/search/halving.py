"""Spending a budget of simulations on a few plans, by successive halving."""

from collections.abc import Callable
from math import ceil, inf, log2
from random import Random
from time import perf_counter
from typing import Generic, TypeVar

from ...engine import Action, Encounter, View
from ..tactics.worth import CROWD

T = TypeVar("T")


class Plan(Generic[T]):
    def __init__(self, idea: T, first: Action, prior: float) -> None:
        """`prior` is added to the mean score, since the best of noisy scores is too high."""
        self.idea, self.first, self.prior = idea, first, prior
        self.total, self.runs = 0.0, 0

    @property
    def score(self) -> float:
        return self.total / max(1, self.runs) + self.prior


def searchable(view: View) -> View:
    """The view to take samples of. A sample of a whole crowd would be far too slow to play."""
    return view.nearby() if len(view.creatures) + len(view.memories) > CROWD else view


class Budget:
    """The search budget for one decision: a count of simulations (repeatable), or seconds."""

    def __init__(self, simulations: int | None, seconds: float | None, usual: int) -> None:
        if simulations is not None and seconds is not None:
            raise ValueError("give simulations or seconds, not both")
        if (simulations is not None and simulations < 1) or (
            seconds is not None and not 0 < seconds < inf
        ):
            raise ValueError("the budget must be above 0")
        self.simulations, self.seconds = simulations or usual, seconds

    def rank(
        self,
        view: View,
        random: Random,
        propose: Callable[[Encounter], list[Plan[T]]],
        simulate: Callable[[Encounter, Plan[T]], float],
    ) -> list[Plan[T]]:
        """The proposed plans, the best first. All are simulated in the same worlds and dice."""
        deadline = perf_counter() + self.seconds if self.seconds else None
        world = view.sample(random.getrandbits(63))
        running, dropped, left = propose(world), [], self.simulations
        while len(running) > 1:
            halvings = ceil(log2(len(running)))
            halving_ends = deadline and perf_counter() + (deadline - perf_counter()) / halvings
            allowed = left // halvings
            if perf_counter() >= deadline if deadline else left < len(running):
                break
            while True:
                for plan in running:
                    plan.total += simulate(world.fork(), plan)
                    plan.runs += 1
                left, allowed = left - len(running), allowed - len(running)
                world = view.sample(random.getrandbits(63))
                if perf_counter() >= halving_ends if halving_ends else allowed < len(running):
                    break
            running.sort(key=lambda plan: -plan.score)
            kept = ceil(len(running) / 2)
            running, dropped = running[:kept], running[kept:] + dropped
        return running + dropped
