"""Where a creature can get to, as far as its side knows (MOV-1, MOV-2)."""

from collections.abc import Iterable

import numpy as np

from ...components.content.vocabulary import MODES, Mode
from ...components.creature import Creature
from ...components.record import Cell
from ..rules import Rules
from ..stats import speeds
from . import kernels
from .geometry import STRAIGHT
from .terrain import Terrain

Path = tuple[tuple[int, int, int], ...]


def why_still(creature: Creature) -> str:
    """Why it cannot move of its own will, or "" if it can."""
    if creature.actions.halted:
        return "its move is over for this turn"
    if "no-movement" in creature.flags:
        return "it cannot move"
    return "it must stand up first" if "prone" in creature.flags else ""


def allowances(rules: Rules, creature: Creature) -> list[int]:
    """The half cells that it has left in each of MODES. An odd half left over rounds down."""
    halves = STRAIGHT * rules.budget.moves(creature)
    walk, fly, swim = speeds(creature)
    walked, flown, swum = creature.movement.spent
    in_all = max(walk, fly, swim) * halves + 1 - walked - flown - swum
    return [
        min(in_all, walk * halves + 1 - walked),
        min(in_all, fly * halves + 1 - flown),
        min(in_all, swim * halves + 1 - swum),
    ]


def lets_pass(occupant: Creature, mover: Creature) -> bool:
    """One may pass through allies and the fallen, but never stop on them."""
    return (
        occupant.allegiance.serves == mover.allegiance.serves
        or occupant.health.state != "conscious"
    )


class Paths:
    """The ways open to one creature, among the creatures that its side sees."""

    __slots__ = ("_bodies", "_diagonal", "_left", "_mover", "_terrain")

    def __init__(
        self, rules: Rules, terrain: Terrain, mover: Creature, others: Iterable[Creature]
    ) -> None:
        self._terrain, self._mover, self._diagonal = terrain, mover, rules.diagonal
        self._left = [0, 0, 0] if why_still(mover) else allowances(rules, mover)
        width = terrain.width
        bodies = [~(y * width + x) for x, y in mover.movement.blocked]
        for other in others:
            x, y = other.at
            bodies.append(y * width + x if lets_pass(other, mover) else ~(y * width + x))
        self._bodies = np.array(bodies, np.int64)

    def reach(self) -> list[tuple[Mode, list[int]]]:
        """For each mode that it can use, the flat indices of the cells where a move can end."""
        (x, y), costs = self._mover.at, self._terrain.entry_costs
        return [
            (
                mode,
                kernels.reach(
                    costs(mode), self._bodies, x, y, left, STRAIGHT, self._diagonal
                ).tolist(),
            )
            for mode, left in zip(MODES, self._left, strict=True)
            if left >= STRAIGHT
        ]

    def route(self, to: Cell, mode: Mode) -> Path:
        """The path of a move in this turn."""
        limit = self._left[MODES.index(mode)]
        return self._route(self._terrain.entry_costs(mode), self._bodies, to, limit)

    def plan(self, to: Cell, mode: Mode) -> Path:
        """A path of any length. It may pass doors that open by hand, and end on a creature."""
        entry = self._terrain.entry_costs(mode, through_doors=True)
        bodies = self._bodies[self._bodies != ~(to[1] * self._terrain.width + to[0])]
        return self._route(entry, bodies, to, kernels.NO_LIMIT)

    def _route(self, entry: kernels.Costs, bodies: kernels.Indices, to: Cell, limit: int) -> Path:
        if to not in self._terrain or limit < STRAIGHT:
            return ()
        path = kernels.route(entry, bodies, *self._mover.at, *to, limit, STRAIGHT, self._diagonal)
        return tuple(map(tuple, path.tolist()))
