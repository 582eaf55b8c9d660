"""Deciding where to look for enemies that are out of sight."""

from random import Random

import numpy as np

from ..components.record import Cell
from ..engine import View

_NEVER = -1
_TRIES = 8


class Scout:
    """Keeps the round in which each cell was last in sight, and one goal for the whole side."""

    def __init__(self, view: View, random: Random) -> None:
        self._random = random
        self._last_seen = np.full(view.light.shape, _NEVER, np.int32)
        self._round = view.round
        self._goal: Cell | None = None
        self._goal_since = 0

    def follows(self, view: View) -> bool:
        """Whether a view can be of the fight that it has been watching."""
        return view.round >= self._round and view.light.shape == self._last_seen.shape

    def observe(self, view: View) -> None:
        self._round = view.round
        self._last_seen[view.light >= 0] = view.round

    def way_onward(self, view: View) -> list[Cell]:
        """The way to the freshest trace of an enemy, or else to a cell that is long unseen."""
        traces = [
            memory
            for memory in view.memories
            if (memory.creature is None or memory.creature.conscious)
            and self._seen_in(memory.at) <= memory.round
            and view.light[memory.at[1], memory.at[0]] < 0
        ]
        for memory in sorted(traces, key=lambda memory: -memory.round):
            if way := way_to(view, memory.at):
                return way
        for _ in range(_TRIES):
            if self._goal is None or self._seen_in(self._goal) >= self._goal_since:
                self._goal, self._goal_since = self._stalest(view), view.round
            if way := way_to(view, self._goal):
                return way
            self._last_seen[self._goal[1], self._goal[0]] = view.round
        return []

    def _seen_in(self, cell: Cell) -> int:
        return int(self._last_seen[cell[1], cell[0]])

    def _stalest(self, view: View) -> Cell:
        """Of a few of the cells longest unseen, the one nearest the middle, where ways cross."""
        ages = np.where(view.terrain.clear, self._last_seen, view.round + 1)
        stale = np.flatnonzero(ages == ages.min())
        height, width = ages.shape
        drawn = [divmod(int(self._random.choice(stale)), width) for _ in range(4)]
        y, x = min(drawn, key=lambda at: (2 * at[0] - height) ** 2 + (2 * at[1] - width) ** 2)
        return x, y


def way_to(view: View, cell: Cell) -> list[Cell]:
    """The actor's way there, by the first of its modes that has one."""
    speed = view.actor.profile.speed if view.actor else None
    for mode in ("fly", "walk", "swim"):
        if getattr(speed, mode, 0) and (way := view.plan(cell, mode)):
            return way
    return []
