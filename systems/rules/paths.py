"""Where a creature can get to, as far as its side knows (MOV-1, MOV-2)."""

from collections.abc import Container, Sequence

import numpy as np

from ...components.actions import Move
from ...components.content.vocabulary import MODES, Mode
from ...components.creature import Creature
from ...components.record import Cell
from ..board import kernels
from ..board.geometry import STRAIGHT, beyond, distance, ray
from ..board.terrain import Terrain, grid_of
from .legal_actions import Run
from .rulebook import Rules

Path = tuple[tuple[int, int, int], ...]


def why_still(creature: Creature) -> str:
    """Why a creature cannot move of its own will, or "" if it can."""
    if creature.actions.halted:
        return "its move is over for this turn"
    flags = creature.statuses.flags
    if "no-movement" in flags:
        return "it cannot move"
    return "it must stand up first" if "prone" in flags else ""


def allowances(rules: Rules, creature: Creature) -> tuple[int, int, int]:
    """A creature's movement left in each of MODES, in half cells.

    It includes one extra half, since an odd total is rounded down.
    """
    halves = STRAIGHT * rules.budget.moves(creature)
    walk, fly, swim = creature.statuses.speeds
    walked, flown, swum = creature.movement.spent
    in_all = max(walk, fly, swim) * halves + 1 - walked - flown - swum
    return (
        walk and min(in_all, walk * halves + 1 - walked),
        fly and min(in_all, fly * halves + 1 - flown),
        swim and min(in_all, swim * halves + 1 - swum),
    )


def cost_of_standing(creature: Creature) -> tuple[Mode, int]:
    """The mode and cost of standing up: half the creature's top speed, in half cells (MOV-4)."""
    speeds = creature.statuses.speeds
    return MODES[speeds.index(max(speeds))], max(speeds) // 2 * STRAIGHT


def why_cannot_stand(rules: Rules, creature: Creature) -> str:
    mode, cost = cost_of_standing(creature)
    if creature.actions.halted or "no-movement" in creature.flags:
        return why_still(creature)
    enough = allowances(rules, creature)[MODES.index(mode)] >= cost
    return "" if enough else "it takes half its speed, and less is left"


def lets_pass(occupant: Creature, mover: Creature) -> bool:
    """Whether a mover may pass through an occupant: an ally or a fallen creature.

    A move can never end in an occupied cell.
    """
    return (
        occupant.allegiance.serves == mover.allegiance.serves
        or occupant.health.state != "conscious"
    )


class Paths:
    """The paths open to one creature, among the creatures that its side sees."""

    __slots__ = (
        "_bodies",
        "_diagonal",
        "_mover",
        "_others",
        "_reach",
        "_terrain",
        "_traps",
        "left",
    )

    def __init__(
        self,
        rules: Rules,
        terrain: Terrain,
        mover: Creature,
        others: Sequence[Creature],
        left: tuple[int, int, int],
        traps: Sequence[Cell] = (),
    ) -> None:
        self._traps = traps
        self._terrain, self._mover, self._others = terrain, mover, others
        self._diagonal, self._bodies, self.left = rules.diagonal, None, left
        self._reach: tuple[Run, ...] | None = None

    def reach(self) -> tuple[Run, ...]:
        """For each mode that the mover can use, the flat indices of the cells it can move to."""
        if self._reach is None:
            found: tuple[Run, ...] = ()
            for mode, limit in zip(MODES, self.left, strict=True):
                if limit >= STRAIGHT:
                    entry, bodies, (x, y) = (
                        grid_of(self._terrain, mode),
                        self._occupied(),
                        self._mover.at,
                    )
                    cells = kernels.reach(entry, bodies, x, y, limit, STRAIGHT, self._diagonal)
                    found += ((Move, mode, tuple(cells)),)
            self._reach = found
        return self._reach

    def route(self, to: Cell, mode: Mode) -> Path:
        """The path of a move in this turn."""
        limit = self.left[MODES.index(mode)]
        return self._route(grid_of(self._terrain, mode), self._occupied(), to, limit, mode)

    def plan(self, to: Cell, mode: Mode) -> Path:
        """A path of any length. It may pass doors that open by hand, and end on a creature."""
        entry = self._terrain.entry_costs(mode, through_doors=True)
        bodies = self._occupied()
        bodies = bodies[bodies != ~(to[1] * self._terrain.width + to[0])]
        return self._route(entry, bodies, to, kernels.NO_LIMIT, mode)

    def _occupied(self) -> kernels.Indices:
        """The occupied and blocked cells, in the form of the kernels' `bodies`."""
        if self._bodies is not None:
            return self._bodies
        width, mover, bodies = self._terrain.width, self._mover, []
        for other in self._others:
            cell = other.at.y * width + other.at.x
            bodies.append(cell if lets_pass(other, mover) else ~cell)
        for x, y in mover.movement.blocked:
            bodies.append(~(y * width + x))
        self._bodies = np.array(bodies, np.int64)
        return self._bodies

    def _route(
        self, entry: kernels.Costs, bodies: kernels.Indices, to: Cell, limit: int, mode: Mode
    ) -> Path:
        """A cheapest path that avoids known traps or, failing that, crosses them (TRP-4)."""
        if to not in self._terrain or limit < STRAIGHT:
            return ()
        rest = self._mover.at.x, self._mover.at.y, to[0], to[1], limit, STRAIGHT, self._diagonal
        if self._traps and mode != "fly":
            width, ends = self._terrain.width, (to, self._mover.at)
            shunned = np.array(
                [~(y * width + x) for x, y in self._traps if (x, y) not in ends], np.int64
            )
            if path := kernels.route(entry, np.append(bodies, shunned), *rest):
                return tuple(path)
        return tuple(kernels.route(entry, bodies, *rest))


def footing(creature: Creature) -> Mode:
    return "fly" if creature.profile.speed.fly else "walk"


def pushed_along(
    terrain: Terrain, occupied: Container[Cell], target: Creature, source: Cell, cells: int
) -> list[Cell]:
    """The cells that a push from `source` moves a target through, until it is blocked (MOV-4).

    A negative `cells` pulls the target toward `source`.
    """
    if "steadfast" in target.flags or not target.on_map:
        return []
    way: list[Cell] = [(target.at.x, target.at.y)]
    if cells > 0:
        line = ray(way[0], beyond(source, way[0]), cells)
    else:
        line = ray(way[0], source, min(-cells, distance(way[0], source)))
    for cell in line:
        if cell in occupied or not terrain.permits(way[-1], cell, footing(target)):
            break
        way.append(cell)
    return way[1:]
