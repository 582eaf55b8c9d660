"""Watching a replay, or a fight between agents as it is played."""

from functools import partial

from pygame import Rect, Surface

from ....engine import TRUTH
from ....engine.replay.narration import describe_outcome, title
from ..board.animation import Animator
from ..board.marks import Marks
from ..control.match import Match
from ..control.reel import Reel
from ..panels.dialog import draw_banner
from ..panels.log import Log
from ..panels.timeline import Timeline
from ..ui import text, theme
from ..ui.widgets import Button
from ..window import Window
from .stage import Stage

_MOST_VIEWPOINTS = 4
"""With more than this, one button goes round them."""


class Viewer(Stage):
    speeds = (1, 2, 4, 16, 0.5)

    def __init__(self, window: Window, reel: Reel, match: Match | None = None) -> None:
        """`match` is the fight that makes, or made, a replay that was not read from a file."""
        super().__init__(window, reel.playback)
        self.reel, self.match, self.playing = reel, match, True
        self._panels = {name: (Log(p), Timeline(p)) for name, p in reel.playbacks.items()}
        self.log, self._timeline = self._panels[reel.playback.viewpoint]
        if match and not match.finished:
            match.start(reel.playbacks.values())

    def leave(self) -> None:
        if self.match:
            self.window.notice = self.match.save()

    @property
    def _over(self) -> bool:
        return self.reel.playback.at_end and (self.match is None or self.match.finished)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.match:
            self.match.update(seconds)
        self.board.update(seconds, self.speed, self.playing)
        self.playing = self.playing and not self._over

    def draw(self, surface: Surface) -> None:
        ui, back = self.ui, Button("Leave", self.window.back, "escape")
        room = self.draw_stage(surface, Marks(), None, back)
        self._timeline.draw(ui, Rect(room.topleft, (room.width, 36)), self._seek)
        row = Rect(room.x, room.bottom - 38, 400, 36)
        controls = [
            Button("Back", partial(self._step, -1), "left"),
            Button(
                "Pause" if self.playing else "Play", self._toggle, "space", lit=not self.playing
            ),
            Button("Step", partial(self._step, 1), "right"),
        ]
        ui.row(row, controls)
        ui.keys |= {
            "home": partial(self._seek, 0),
            "end": lambda: self._seek(len(self.reel.playback.beats)),
            "up": partial(self._skip_round, -1),
            "down": partial(self._skip_round, 1),
            "tab": self._next_viewpoint,
        }
        viewpoints = self._viewpoint_buttons()
        right = Rect(0, row.y, 124 * len(viewpoints), row.height)
        right.right = room.right
        ui.row(right, viewpoints)
        between = Rect(row.right + 16, row.y, max(0, right.left - row.right - 32), row.height)
        text.write(surface, self._credits(), theme.MUTED, width=between.w, center=between.center)
        if self.match:
            self.draw_waiting(self.match)
        if words := self._notice():
            draw_banner(ui, words, self.board.camera.viewport)

    def _credits(self) -> str:
        header = self.reel.replay.header
        players = " against ".join(f"{name} ({side})" for side, name in header.agents.items())
        return " · ".join(filter(None, (header.scenario, header.ruleset, players)))

    def _notice(self) -> str:
        match, outcome = self.match, self.board.scene.moment.outcome
        if match is None and self.reel.replay.ending is None:
            return "This file is cut off. It plays up to the cut."
        if not self._over:
            return ""
        if match and match.failure:
            return text.sentence(match.failure)
        words = describe_outcome(outcome) if outcome else "The fight was left unfinished here."
        return f"{words} {match.save()}" if match else words

    def _viewpoint_buttons(self) -> list[Button]:
        def label(name: str) -> str:
            return "Everything" if name == TRUTH else title(name)

        names, now = list(self.reel.playbacks), self.reel.playback.viewpoint
        if len(names) > _MOST_VIEWPOINTS:
            return [Button(label(now), self._next_viewpoint, "tab", lit=True)]
        return [
            Button(label(name), partial(self._switch, name), f"{place}", lit=name == now)
            for place, name in enumerate(names, start=1)
        ]

    def _toggle(self) -> None:
        if self._over:
            self._seek(0)
        self.playing = not self.playing

    def _seek(self, position: int) -> None:
        self.board.animator.seek(position)
        scene = self.board.scene
        if active := scene.figures.get(scene.moment.active):
            self.board.camera.follow(active.at)

    def _step(self, direction: int) -> None:
        self.playing, stop = False, self.reel.stop_after(direction)
        if stop > self.reel.playback.position:
            self.board.animator.seek(stop - 1)
            self.board.animator.step()
        else:
            self._seek(stop)

    def _skip_round(self, direction: int) -> None:
        playback = self.reel.playback
        stops = [0, *(position for position, _ in self._timeline.rounds), len(playback.beats)]
        ahead = [stop for stop in stops if (stop - playback.position) * direction > 0]
        self._seek(min(ahead, key=lambda stop: stop * direction, default=playback.position))

    def _next_viewpoint(self) -> None:
        names = list(self.reel.playbacks)
        self._switch(names[(names.index(self.reel.playback.viewpoint) + 1) % len(names)])

    def _switch(self, viewpoint: str) -> None:
        self.reel.switch(viewpoint)
        self.board.animator = Animator(self.reel.playback)
        self.log, self._timeline = self._panels[viewpoint]
