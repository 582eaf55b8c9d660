"""The course of a fight, as one viewpoint knew it."""

from collections import defaultdict
from typing import NamedTuple

from ...components import events
from ...components.creature import ON_MAP
from ...components.scene import Figure, FigureChanged
from .playback import Playback


class Reading(NamedTuple):
    """A creature's or a side's health, from a playback position onward."""

    position: int
    health: int
    current: bool = True
    """False if the creature is out of sight, so that `health` is as it was last seen."""


class History:
    def __init__(self, playback: Playback) -> None:
        self.rounds: list[tuple[int, int]] = []
        """The position at which each round has begun, and its number."""
        self.falls: list[tuple[int, Figure]] = []
        self.figures: dict[int, Figure] = {}
        """The latest figure of every creature that was ever seen."""
        self.health: dict[int, list[Reading]] = defaultdict(list)
        self.totals: dict[str, list[Reading]] = defaultdict(list)
        """The total health of each side over time."""
        self.length = 0
        self._playback = playback
        for figure in playback.first_scene().figures.values():
            self._note(figure)
        self.catch_up()

    def catch_up(self) -> None:
        for changes, event in self._playback.beats[self.length :]:
            self.length += 1
            for change in changes:
                if isinstance(change, FigureChanged):
                    self._note(change.figure)
            if isinstance(event, events.RoundBegan):
                self.rounds.append((self.length, event.round))

    def _note(self, figure: Figure) -> None:
        if not figure.kind:
            return
        before, readings = self.figures.get(figure.id), self.health[figure.id]
        self.figures[figure.id] = figure
        if before and before.state == "conscious" and figure.state in ("unconscious", "dead"):
            self.falls.append((self.length, figure))
        present = figure.state in ON_MAP
        now = Reading(self.length, max(0, figure.health) * present, not (figure.ghost and present))
        if readings and readings[-1][1:] == now[1:]:
            return
        if gain := now.health - (readings[-1].health if readings else 0):
            totals = self.totals[figure.side]
            total = Reading(self.length, gain + (totals[-1].health if totals else 0))
            if totals and totals[-1].position == self.length:
                totals.pop()
            totals.append(total)
        readings.append(now)
