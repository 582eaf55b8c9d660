"""Choosing among candidate turns by playing each out in worlds sampled from the view."""

from collections.abc import Sequence
from time import perf_counter

from ...engine import Action, Encounter, Reason, Turn, View
from ..tactics import Tactician
from ..tactics.weights import NO_BIAS
from .halving import Budget, Plan, searchable
from .rollouts import own_turn, rollout
from .styles import USUAL, Style, styles_for

SIMULATIONS = 24
_SHARE_FOR_CANDIDATES = 0.1
"""The share of a time budget for finding candidates. Trying them takes about nine times longer."""
_BENEFIT_OF_THE_DOUBT = 1.5
"""The margin needed to beat the usual turn, since the best of several noisy scores is too high."""


class SearchAgent(Tactician):
    """Plays the tactician's candidate turns a round ahead, in worlds that fit what it sees."""

    def __init__(
        self, seed: int | None = None, simulations: int | None = None, seconds: float | None = None
    ) -> None:
        """A decision's budget is a count of simulations, which is repeatable, or seconds."""
        super().__init__(seed)
        self._budget = Budget(simulations, seconds, SIMULATIONS)
        self._usual = self.weights
        self._planned: object = None
        self._weighed: list[Plan[Style]] = []

    def choose(self, view: View) -> Action:
        self._weighed = []
        # A plan holds for the turn, unless enemies appear or fall.
        situation = (view.round, view.turns.active, [foe.id for foe in view.enemies])
        if situation != self._planned:
            self.weights, self.bias = self._usual, NO_BIAS
            if isinstance(view.decision, Turn) and view.enemies:
                self._planned = situation
                if (near := searchable(view)).enemies:
                    self._weighed = self._search(near)
                    self._weighed[0].idea.impose_on(self)
        return super().choose(view)

    def explain(self) -> Sequence[Reason]:
        if len(self._weighed) < 2:
            return super().explain()
        return [
            Reason(c.first, c.score, f"{c.idea.name}, {c.runs} rollouts") for c in self._weighed[:5]
        ]

    def _search(self, view: View) -> list[Plan[Style]]:
        return self._budget.rank(
            view,
            self.random,
            lambda world: self._plans(view, world),
            lambda world, plan: rollout(world, view, self, plan.idea),
        )

    def _plans(self, view: View, world: Encounter) -> list[Plan[Style]]:
        """A plan for each distinct turn that the styles give, up to what the budget can compare."""
        turns: dict[tuple[Action, ...], Plan[Style]] = {}
        seconds, simulations = self._budget.seconds, self._budget.simulations
        until = seconds and perf_counter() + _SHARE_FOR_CANDIDATES * seconds
        for style in styles_for(view, self.worthwhile_abilities(view)):
            turn = tuple(own_turn(world.fork(), view, style.impose_on(self.twin())))
            turns.setdefault(turn, Plan(style, turn[0], _BENEFIT_OF_THE_DOUBT * (style is USUAL)))
            if perf_counter() >= until if until else len(turns) >= simulations / 2:
                break
        return list(turns.values())
