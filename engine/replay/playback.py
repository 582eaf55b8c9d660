"""Watching a replay from one viewpoint, whether it is finished or still being played."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import astuple

from ...components.events import AnyEvent, Event
from ...components.scene import (
    MAX_THINGS,
    TRUTH,
    AnyChange,
    FigureChanged,
    LampsChanged,
    MarkersChanged,
    RowsChanged,
    SceneSnapshot,
)
from ..errors import FormatError, UnknownNameError, unknown
from .file import Chose, Fact, Keyframe, Replay
from .lexicon import Lexicon
from .light_changes import AnyLightChange, cells_and_levels
from .naming import Names
from .onlookers import Onlooker
from .scene import Scene


class Beat(NamedTuple):
    """One step of watching: changes to the scene, then any event that explains them."""

    changes: tuple[AnyChange, ...]
    event: AnyEvent | None


class Playback:
    """A replay as one viewpoint sees it. `scene` is the state after the first `position` beats."""

    def __init__(self, replay: Replay, viewpoint: str = TRUTH) -> None:
        if viewpoint != TRUTH and viewpoint not in replay.header.sides:
            raise UnknownNameError(unknown("side", viewpoint, replay.header.sides))
        self.replay, self.viewpoint = replay, viewpoint
        self.beats: list[Beat] = []
        self._choices: list[tuple[int, Chose]] = []
        self._met: set[int] = set()
        self._names, self._onlooker = Names(), Onlooker(replay, viewpoint)
        self._stills: list[tuple[int, SceneSnapshot]] = []
        self._lines_read = 0
        self.catch_up()
        self.position, self.scene = 0, self.first_scene()

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.replay.header)

    def first_scene(self) -> Scene:
        return Scene.of(self._stills[0][1])

    def catch_up(self) -> None:
        """Take in what a live fight has recorded since the last call."""
        changes: list[AnyChange] = []
        for line in self.replay.lines[self._lines_read :]:
            self._lines_read += 1
            if isinstance(line, Fact):
                if isinstance(what := self._onlooker.told(line), Event):
                    self.beats.append(
                        Beat(self._names.in_changes(changes) if changes else (), what)
                    )
                    changes = []
                elif what:
                    changes.append(self._checked(what))
            elif isinstance(line, Keyframe | Chose):
                self._end_beat(changes)
                if isinstance(line, Keyframe):
                    self._stills.append((len(self.beats), self._checked_still(line)))
                else:
                    self._choices.append((len(self.beats), line))
        self._end_beat(changes)

    def _end_beat(self, changes: list[AnyChange]) -> None:
        if changes:
            self.beats.append(Beat(self._names.in_changes(changes), None))
            changes.clear()

    @property
    def at_end(self) -> bool:
        return self.position == len(self.beats)

    @property
    def decisions(self) -> int:
        """How many choices have begun to play out, unseen ones too. Not for a player's eyes."""
        return bisect_left(self._choices, self.position, key=lambda choice: choice[0])

    def choices(self) -> list[tuple[int, Chose]]:
        """The choices that the viewpoint may know, each after the position where it was made."""
        return [made for made in self._choices if self.viewpoint in (TRUTH, made[1].side)]

    def last_choice(self) -> Chose | None:
        """The latest choice that has begun to play out, of those the viewpoint may know."""
        earlier = (self._choices[n][1] for n in reversed(range(self.decisions)))
        return next((choice for choice in earlier if self.viewpoint in (TRUTH, choice.side)), None)

    def step(self) -> Beat | None:
        """Play the next beat and return it, or return None at the end."""
        if self.at_end:
            return None
        beat = self.beats[self.position]
        for change in beat.changes:
            self.scene.fold(change)
        self.position += 1
        return beat

    def seek(self, position: int) -> None:
        position = max(0, min(position, len(self.beats)))
        start, still = self._stills[bisect_right(self._stills, position, key=lambda s: s[0]) - 1]
        if not start <= self.position <= position:
            self.position, self.scene = start, Scene.of(still)
        while self.position < position:
            self.step()

    # A damaged file is refused before it is watched, not in the middle.

    def _checked_still(self, keyframe: Keyframe) -> SceneSnapshot:
        try:
            still = keyframe.stills[self.viewpoint]
            shape = Scene.of(still).light.shape
        except (KeyError, ValueError):
            raise self._damaged() from None
        if not self._stills:
            self._shape = shape
        if shape != self._shape:
            raise self._damaged()
        self._checked(RowsChanged(tuple(enumerate(still.rows))))
        self._checked(LampsChanged(still.lamps))
        self._checked(MarkersChanged(still.markers))
        for figure in still.figures:
            self._checked(FigureChanged(figure))
        return self._names.in_still(still)

    def _checked(self, change: AnyChange) -> AnyChange:
        (height, width), sound = self._shape, True
        if isinstance(change, AnyLightChange):
            cells, levels = cells_and_levels(change)
            sound = 0 < len(cells) == len(levels)
            sound = sound and cells.min() >= 0 and cells.max() < width * height
            sound = sound and levels.min() >= -1 and levels.max() <= 5
        elif isinstance(change, RowsChanged):
            symbols = self.replay.header.tiles.keys()
            sound = all(len(row) == width and symbols >= set(row) for _, row in change.rows)
        elif isinstance(change, FigureChanged):
            sound = change.figure.at[0] < width and change.figure.at[1] < height
            self._met.add(change.figure.id)
            if len(self._met) > MAX_THINGS:
                raise FormatError(f"the replay is over the limit of {MAX_THINGS:,} creatures")
        elif isinstance(change, LampsChanged | MarkersChanged):
            sound = all(one.at[0] < width and one.at[1] < height for one in astuple(change)[0])
        if not sound:
            raise self._damaged()
        return change

    def _damaged(self) -> FormatError:
        return FormatError(f"line {self._lines_read + 1} of the replay does not fit its map")
