"""Trying the network's likeliest actions in sampled worlds, and judging each by where it leads."""

from collections.abc import Sequence
from math import log, tanh

from ...engine import Action, Encounter, EndTurn, Reason, Turn, Use, View
from ...engine.paths import typed_path
from ..lead import lead
from ..search.halving import Budget, Plan, searchable
from ..search.rollouts import same_turn
from ..tactics import Tactician
from .network import read_weights, shipped_weights
from .policy import Policy, Verdict, expected_result

SIMULATIONS = 32
_MOST_TRIED, _UNLIKELY = 16, 0.03
"""At the usual budget, an action with under this share of the best one's chance is not tried."""
_TRUST, _TRUST_PER_BUDGET = 0.006, 0.1
"""The value that the log of an action's chance is worth. Few simulations overrule it less."""


class Champion(Policy):
    """Plays by a network that learnt from self-play, and looks ahead where that is unsure."""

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
        self.network_share = max(0.0, 1 - SIMULATIONS / self._budget.simulations)
        """The weight of the network's value beside `lead`. At the usual budget it adds nothing."""
        self._weighed: list[Plan[float]] = []
        self._unrolled: dict[Action, list[float]] = {}
        """For each first action, the values of its simulations that used no ability."""

    def choose(self, view: View) -> Action:
        self._weighed, verdict = [], self.weigh(view)
        if not isinstance(verdict, Verdict):
            return verdict
        size = self._budget.simulations
        trust = _TRUST + _TRUST_PER_BUDGET / size
        likely = verdict.likeliest(min(max(2, size // 3), _MOST_TRIED))
        plans = [
            Plan(chance, action, trust * log(chance))
            for action, chance in likely
            if chance > _UNLIKELY * SIMULATIONS / size * likely[0][1]
        ]
        is_in_contact = view.enemies or any(memory.conscious for memory in view.memories)
        if len(plans) > 1 and type(view.decision) is Turn and is_in_contact:
            self._unrolled, near = {}, searchable(view)
            if near is view or all(plan.first in near.legal_actions for plan in plans):
                plans = self._budget.rank(near, self.random, lambda _: plans, self._simulate)
        self._weighed = plans
        return self.commit(view, plans[0].first)

    def explain(self) -> Sequence[Reason]:
        if not self._weighed:
            return super().explain()
        return [
            Reason(plan.first, plan.score, f"chance {plan.idea:.0%}, {plan.runs} simulations")
            for plan in self._weighed[:5]
        ]

    def _value_of(self, world: Encounter, side: str) -> float:
        """How well a sampled world stands for a side, from -1 to 1."""
        share = 1 if world.is_over else self.network_share
        learnt = share and share * expected_result(self.network, world.view(side))
        return learnt + (1 - share) * tanh(2 * lead(world, side))

    def _simulate(self, world: Encounter, plan: Plan[float]) -> float:
        """The value of the position in which it would end this turn, in one sampled world."""
        unrolled = self._unrolled.setdefault(plan.first, [])
        if len(unrolled) > 1 and len(set(unrolled)) == 1:
            return unrolled[0]  # neither dice nor guesses have any bearing on it
        view = start = world.view(world.side_to_act)
        player, rival, rolls = self.fork(), Tactician(0), False
        action = player.commit(view, plan.first)
        while type(action) is not EndTurn:
            rolls |= type(action) is Use
            world.apply(action)
            if world.is_over:
                break
            view = world.view(world.side_to_act)
            if type(view.decision) is Turn and not (
                view.side == start.side and same_turn(view, start)
            ):
                break
            action = (player if view.side == start.side else rival).choose(view)
        value = self._value_of(world, start.side)
        if not rolls:
            unrolled.append(value)
        return value
