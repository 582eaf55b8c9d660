"""Deciding where to look for enemies that are out of sight."""

from copy import copy
from random import Random

import numpy as np
from msgspec.structs import replace

from ..components.creature import Position
from ..components.record import Cell
from ..engine import Action, Move, Use, View
from ..engine.rules import distance

_NEVER = -1
_TRIES = 8
_ROUNDS_TO_MEET = 2
_SMALL_LOSS = 1.0


class Scout:
    """Keeps the round in which each cell was last in sight, and one goal for the whole side."""

    def __init__(self, view: View, random: Random) -> None:
        self._random = random
        self._last_seen = np.full(view.light.shape, _NEVER, np.int32)
        self._round = view.round
        self._goal: Cell | None = None
        self._goal_since = 0
        self.is_shut_in = False
        """Whether the scout has ever found no path to a place that it wanted to search."""
        self._light: object = None
        self._health: dict[int, int] = {}
        self._last_wound = view.round + _ROUNDS_TO_MEET

    def copy(self) -> "Scout":
        twin = copy(self)
        twin._random = Random(0)
        twin._last_seen, twin._health = self._last_seen.copy(), self._health.copy()
        return twin

    def follows(self, view: View) -> bool:
        """Whether a view could belong to the fight that this scout has been watching."""
        return view.round >= self._round and view.light.shape == self._last_seen.shape

    def observe(self, view: View) -> None:
        light = view.light
        if light.base != self._light or view.round != self._round:
            np.putmask(self._last_seen, light >= 0, view.round)
        self._round, self._light = view.round, light.base
        for creature in view.creatures:
            if creature.health.current < self._health.get(creature.id, 0):
                self._last_wound = view.round
            if creature.id not in self._health:
                self._last_wound = max(self._last_wound, view.round)
            self._health[creature.id] = creature.health.current

    @property
    def quiet_rounds(self) -> int:
        """The rounds since the side last met a new creature, or saw any creature lose health."""
        return max(0, self._round - self._last_wound)

    def way_onward(self, view: View) -> list[Cell]:
        """The path to the freshest memory of an enemy, or else to a cell that is long unseen."""
        traces = [
            memory
            for memory in view.memories
            if memory.conscious
            and self._seen_in(memory.at) <= memory.round
            and view.light[memory.at[1], memory.at[0]] < 0
        ]
        for memory in sorted(traces, key=lambda memory: -memory.round):
            if way := way_to(view, memory.at):
                return way
        self.is_shut_in |= any(traces)
        for _ in range(_TRIES):
            if self._goal is None or self._seen_in(self._goal) >= self._goal_since:
                self._goal, self._goal_since = self._stalest(view), view.round
            if way := way_to(view, self._goal):
                return way
            self.is_shut_in |= bool(view.terrain[self._goal].walk)
            self._last_seen[self._goal[1], self._goal[0]] = view.round
        return []

    def way_out_of_sight(self, view: View) -> list[Cell]:
        """The cell within one move that is farthest from the remembered enemies, as a path."""
        threats = [memory.at for memory in view.memories if memory.conscious]
        if not (threats and view.actor):
            return []
        cells = [
            divmod(c, view.terrain.width) for _, run in view.legal_actions.moves() for c in run
        ]
        stands = [view.actor.at, *((x, y) for y, x in cells)]
        best = max(stands, key=lambda at: min(distance(at, threat) for threat in threats))
        return [] if best == view.actor.at else [best]

    def _seen_in(self, cell: Cell) -> int:
        return int(self._last_seen[cell[1], cell[0]])

    def _stalest(self, view: View) -> Cell:
        """Sample the cells longest unseen, and pick the most central, since paths cross there."""
        ages = np.where(view.terrain.clear, self._last_seen, view.round + 1)
        stale = np.flatnonzero(ages == ages.min())
        height, width = ages.shape
        drawn = [divmod(int(self._random.choice(stale)), width) for _ in range(4)]
        y, x = min(drawn, key=lambda at: (2 * at[0] - height) ** 2 + (2 * at[1] - width) ** 2)
        return x, y


def way_to(view: View, cell: Cell) -> list[Cell]:
    """The actor's path to a cell, by the first of flying, walking and swimming that has one."""
    speed = view.actor.profile.speed if view.actor else None
    for mode in ("fly", "walk", "swim"):
        if getattr(speed, mode, 0) and (way := view.plan(cell, mode)):
            return way
    return []


def follow(view: View, way: list[Cell]) -> Action | None:
    """The action that opens a door next on the path, or else moves as far along it as is legal."""
    if way and view.terrain[way[0]].opaque and (use := _operating(view, way[0])):
        return use
    width, clear = view.terrain.width, view.terrain.clear
    moves = view.legal_actions.moves()
    farthest = safe = None
    for x, y in way[: 2 * max(view.actor.statuses.speeds)] if moves and view.actor else ():
        if not clear.item(y, x):
            break
        for mode, cells in reversed(moves):
            if y * width + x in cells and _may_stop(view, (x, y)):
                farthest = Move((x, y), mode)
                safe = safe if is_hazard(view, (x, y)) else farthest
    # Stop on a hazard that is too wide to cross in one move, but only in the turn's first move.
    return safe or (farthest if view.actor and not view.actor.actions.moved else None)


def is_hazard(view: View, cell: Cell) -> bool:
    return bool(view.terrain[cell].hazard and view.actor and not view.actor.profile.speed.fly)


def off_the_hazard(view: View) -> Move | None:
    """The shortest safe move, for an actor that has stood on a hazard all this turn."""
    if not (actor := view.actor) or actor.actions.moved or not is_hazard(view, actor.at):
        return None
    moves = [a for a in view.legal_actions if isinstance(a, Move) and not is_hazard(view, a.to)]
    moves.sort(key=lambda move: distance(actor.at, move.to))
    return next((move for move in moves if not (view.provokes(move) or view.springs(move))), None)


def work_a_lever(view: View) -> Action | None:
    """Pull, or make for, the nearest lever that would open a way."""
    terrain, at = view.terrain, view.actor.at if view.actor else (0, 0)
    useful = [
        lever.at
        for lever in terrain.board.levers
        if terrain[lever.at].operated_by == "hand"
        and any(terrain[cell].opaque or not terrain[cell].walk for cell in lever.operates)
    ]
    for lever in sorted(useful, key=lambda cell: distance(at, cell)):
        if use := _operating(view, lever):
            return use
        if distance(at, lever) <= 1:
            return None  # the actor is beside the lever, but has no action left to pull it
        beside = [c for c in terrain.around(lever, 1) if c != lever and not view.creature_at(c)]
        if way := min(filter(None, [way_to(view, cell) for cell in beside]), key=len, default=None):
            return follow(view, way)
    return None


def _operating(view: View, cell: Cell) -> Use | None:
    uses = (Use(name, cell) for name, one in view.abilities.items() if one.target == "fixture")
    return next((use for use in uses if use in view.legal_actions), None)


def _may_stop(view: View, cell: Cell) -> bool:
    """Whether the actor may stop in a cell: not if plug-ins say it would be much worse off."""
    if not (view.rules.ruleset.plugins and view.actor):
        return True
    return (
        view.worth(replace(view.actor, at=Position(*cell))) > view.worth(view.actor) - _SMALL_LOSS
    )
