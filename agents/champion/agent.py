"""Trying the network's likeliest actions in sampled worlds, and judging each by its value."""

from collections.abc import Sequence
from math import log

from ...engine import Action, Encounter, EndTurn, Reason, Turn, View
from ...engine.paths import typed_path
from ..search.halving import Budget, Plan
from ..tactics import Tactician
from .network import read_weights, shipped_weights
from .policy import Policy, Verdict, expected_result

SIMULATIONS = 8
_UNLIKELY = 0.02
"""An action with less than this share of the best one's chance is not tried."""
_MOST_TRIED = 12


class Champion(Policy):
    """Plays by a network that learnt from self-play, and looks ahead where that is unsure."""

    DEPTH, WIDTH, T0, T1 = 0, 2, 0.006, 0.1

    def __init__(
        self,
        seed: int | None = None,
        simulations: int | None = None,
        seconds: float | None = None,
        weights: str = "",
    ) -> None:
        """`weights` names a file to use in place of the shipped network."""
        super().__init__(seed, read_weights(typed_path(weights)) if weights else shipped_weights())
        self._budget = Budget(simulations, seconds, SIMULATIONS)
        self._weighed: list[Plan[float]] = []

    def choose(self, view: View) -> Action:
        self._weighed, verdict = [], self.weigh(view)
        if not isinstance(verdict, Verdict):
            return verdict
        budget = self._budget
        size = _MOST_TRIED * self.WIDTH if budget.seconds else budget.simulations
        # The fewer the simulations, the more it takes to overrule the network.
        trust = self.T0 + self.T1 / size
        likely = verdict.likeliest(min(max(2, size // self.WIDTH), _MOST_TRIED))
        plans = [
            Plan(chance, action, trust * log(chance))
            for action, chance in likely
            if chance > _UNLIKELY * likely[0][1]
        ]
        is_in_contact = view.enemies or any(memory.conscious for memory in view.memories)
        if len(plans) > 1 and type(view.decision) is Turn and is_in_contact:
            plans = budget.rank(
                view, self.random, lambda _: plans, lambda world, plan: self._try(world, plan.first)
            )
        self._weighed = plans
        return self.commit(view, plans[0].first)

    def explain(self) -> Sequence[Reason]:
        if not self._weighed:
            return super().explain()
        return [
            Reason(plan.first, plan.score, f"chance {plan.idea:.0%}, {plan.runs} simulations")
            for plan in self._weighed[:5]
        ]

    def _try(self, world: Encounter, first: Action) -> float:
        """The value of the position in which it would end this turn."""
        view = world.view(side := world.side_to_act)
        player, rival = self.fork(), Tactician(0)
        turns, last = 0, (view.round, view.turns.active, side)
        action = player.commit(view, first)
        while not (type(action) is EndTurn and view.side == side and turns >= self.DEPTH):
            world.apply(action)
            if world.is_over:
                break
            view = world.view(world.side_to_act)
            if type(view.decision) is Turn and (view.round, view.turns.active, view.side) != last:
                turns, last = turns + 1, (view.round, view.turns.active, view.side)
                if turns > self.DEPTH:
                    break
            action = (player if view.side == side else rival).choose(view)
        return expected_result(self.network, world.view(side))
