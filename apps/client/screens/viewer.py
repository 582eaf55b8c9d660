"""Watching a replay, or a fight between agents as it is played."""

from collections.abc import Callable
from functools import cached_property, partial

from pygame import Rect, Surface

from ....engine import TRUTH, GloamError, Playback, Replay
from ....engine.replay.history import History
from ....engine.replay.verify import rerun
from ..board.marks import Marks
from ..board.picture import Board
from ..control import saves
from ..control.match import Match
from ..control.reel import CUT_OFF, Reel, side_label, viewpoint_name
from ..control.settings import SPEEDS
from ..panels.dialog import draw_banner
from ..panels.health import draw_health
from ..panels.log import Log
from ..panels.reasons import draw_reasons
from ..panels.sharing import Sharing
from ..panels.timeline import draw_timeline
from ..panels.totals import Totals, headed
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import note
from ..window import Screen, Window
from .board_screen import BoardScreen
from .loading import Loading

_BUTTON, _NARROWEST, _BUTTON_HEIGHT, _GAP, _ASIDE = 122, 100, 32, 16, 100
_TAKE_OVER = "Play on from here, as a new fight. The replay is left as it is."
_SECRET = "Until this fight is finished, it is shown only as you knew it, and cannot be taken over."


class Viewer(BoardScreen):
    speeds = (*SPEEDS, 0.5)
    bottom = 124

    def __init__(
        self,
        window: Window,
        reel: Reel,
        play: Callable[[Window, Match], Screen],
        match: Match | None = None,
    ) -> None:
        """`play` makes the screen for a player who takes over.

        `match` is the fight behind the replay, if the replay was not read from a file.
        """
        self._play = play
        self._records = {reel.playback.viewpoint: _record_of(reel.playback)}
        log, self._history = self._records[reel.playback.viewpoint]
        super().__init__(window, Board(reel.playback, window.speaker.play), log)
        self.reel, self.match, self.playing = reel, match, True
        self._shows_health, self._shows_reasons = False, True
        self.sharing = Sharing()
        self._totals: Totals | None = None
        self._news = ""
        """What came of taking over: why it failed, or where that fight was saved."""
        if match and not match.finished:
            match.start(reel.playbacks.values())

    def enter(self) -> None:
        if not self.playing:
            self._news = self.window.notice

    def leave(self) -> None:
        if words := (self.match.save() if self.match else "") + self.sharing.parting_words:
            self.window.notice = words.strip()

    @cached_property
    def _whole_replay(self) -> Replay:
        return self.match.whole_replay() if self.match else self.reel.replay

    @property
    def _live(self) -> bool:
        return self.match is not None and not self.match.finished

    @property
    def _over(self) -> bool:
        return self.reel.playback.at_end and not self._live

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.match:
            self.match.update(seconds)
        self.board.update(seconds, self.speed, self.playing and not self.sharing.is_open)
        self.playing = self.playing and not self._over

    def draw(self, surface: Surface) -> None:
        ui, back = self.ui, Button("Leave", self.window.back, "escape")
        room = self.draw_board_screen(surface, Marks(), None, back)
        playback, glossary = self.reel.playback, self.board.glossary
        over = self.board.camera.viewport
        self._history.catch_up()
        row = room.move_to(height=px(_BUTTON_HEIGHT), bottom=room.bottom)
        above = Rect(room.topleft, (room.width - px(_ASIDE + 8), row.top - room.top - px(6)))
        self._draw_extras(above.move_to(width=px(_ASIDE), right=room.right))
        draw_timeline(ui, above, self._history, playback.position, glossary, self.seek)
        self._draw_controls(row)
        corner = over.right - px(10), over.bottom - px(6)
        credits, half = self.reel.credits, over.width // 2
        write = partial(ui.write, credits, theme.MUTED, text.SMALL, width=half, bottomright=corner)
        surface.fill(theme.NIGHT, write().inflate(px(12), px(2)))  # the map may be bright behind it
        write()
        if news := self.sharing.news:
            above_credits = corner[0], corner[1] - px(20)
            ui.write(
                news, theme.GOLD, text.SMALL, width=2 * half - px(20), bottomright=above_credits
            )
        if self._shows_health:
            draw_health(ui, over, self._history, playback.position, glossary)
        if self._shows_reasons and (choice := playback.last_choice()) and choice.reasons:
            draw_reasons(ui, over, choice, side_label(playback.replay.header, choice.side))
        if self.match:
            self.draw_waiting(self.match)
        if words := self._notice():
            draw_banner(ui, words, over)
        if self.sharing.is_open:
            round_ = self.board.scene.moment.round
            self.sharing.draw(ui, self._whole_replay, playback.viewpoint, round_)
        elif self._totals:
            self._draw_totals(self._totals)

    def _draw_extras(self, room: Rect) -> None:
        totals = (note("What each creature did in the whole fight.", theme.TEXT),)
        share = (note("Export a web page, a clip or a film.", theme.TEXT),)
        half = room.move_to(height=(room.height - px(6)) // 2)
        self.ui.button(half, Button("Totals", self._toggle_totals, "b", tip=totals))
        button = Button("Share", None if self._live else self.sharing.toggle, "e", tip=share)
        self.ui.button(half.move_to(bottom=room.bottom), button)

    def _draw_totals(self, totals: Totals) -> None:
        viewpoint = self.reel.playback.viewpoint
        words = "All that happened." if viewpoint == TRUTH else f"As far as {viewpoint} knew."
        back = Button("Back", self._toggle_totals, "escape", lit=True)
        totals.draw(self.ui, headed("Totals", words), (), [back])
        self.ui.keys["b"] = self._toggle_totals

    def _draw_controls(self, row: Rect) -> None:
        ui, playback = self.ui, self.reel.playback
        reasons = note("What the agent weighed. A fight keeps that if it is run with --explain.")
        take_over = note(_SECRET if self.reel.secret else _TAKE_OVER)
        can_take_over = not (self.board.scene.moment.outcome or self._live or self.reel.secret)
        controls = [
            Button("Back", partial(self._step, -1), "left"),
            Button("Pause" if self.playing else "Play", self._toggle, "space"),
            Button("Step", partial(self._step, 1), "right"),
            Button("Health", self._toggle_health, "h", lit=self._shows_health),
            Button(
                "Reasons",
                self._toggle_reasons if self.reel.explained else None,
                "r",
                tip=(reasons,),
                lit=self._shows_reasons and self.reel.explained,
            ),
            Button("Take over", self._take_over if can_take_over else None, "t", tip=(take_over,)),
        ]
        viewpoints = self._viewpoint_buttons(most=row.width // px(_NARROWEST) - len(controls))
        pitch = min(px(_BUTTON), (row.width - px(_GAP)) // len(controls + viewpoints))
        ui.row(row.move_to(width=pitch * len(controls)), controls, 6)
        ui.row(row.move_to(width=pitch * len(viewpoints), right=row.right), viewpoints, 6)
        ui.keys |= {
            "home": partial(self.seek, 0),
            "end": lambda: self.seek(len(playback.beats)),
            "up": partial(self._skip_round, -1),
            "down": partial(self._skip_round, 1),
            "tab": self._next_viewpoint,
        }

    def _notice(self) -> str:
        match, outcome = self.match, self.board.scene.moment.outcome
        if self._news:
            return self._news[:1].upper() + self._news[1:]
        if match is None and self.reel.replay.ending is None:
            return CUT_OFF
        if not self._over:
            return ""
        if match and match.failure:
            return text.sentence(match.failure)
        words = self.reel.last_words(outcome)
        return f"{words} {match.save()}" if match else words

    def _viewpoint_buttons(self, most: int) -> list[Button]:
        """A button for each viewpoint or, if they do not fit, one that cycles through them."""
        names, now = list(self.reel.playbacks), self.reel.playback.viewpoint
        if len(names) > min(most, 9):
            return [Button(viewpoint_name(now), self._next_viewpoint, "tab", lit=True)]
        return [
            Button(
                viewpoint_name(name), partial(self._look_from, name), f"{place}", lit=name == now
            )
            for place, name in enumerate(names, start=1)
        ]

    def _toggle(self) -> None:
        self._news = ""
        if self._over:
            self.seek(0)
        self.playing = not self.playing

    def seek(self, position: int) -> None:
        self._news = ""
        self.board.animator.seek(position)
        scene = self.board.scene
        if active := scene.figures.get(scene.moment.active):
            self.board.camera.follow(active.at)

    def _step(self, direction: int) -> None:
        logged = {entry.position for entry in self.log.whole()}
        self.playing, stop = False, self.reel.stop_after(direction, logged)
        if stop > self.reel.playback.position:
            self.board.animator.seek(stop - 1)
            self.board.animator.step()
        else:
            self.seek(stop)

    def _skip_round(self, direction: int) -> None:
        playback = self.reel.playback
        stops = [0, *(position for position, _ in self._history.rounds), len(playback.beats)]
        ahead = [stop for stop in stops if (stop - playback.position) * direction > 0]
        self.seek(min(ahead, key=lambda stop: stop * direction, default=playback.position))

    def _next_viewpoint(self) -> None:
        names = list(self.reel.playbacks)
        self._look_from(names[(names.index(self.reel.playback.viewpoint) + 1) % len(names)])

    def _look_from(self, viewpoint: str) -> None:
        if viewpoint not in self._records:
            self._records[viewpoint] = _record_of(self.reel.playbacks[viewpoint])
        self.log, self._history = self._records[viewpoint]
        self.reel.switch(viewpoint)
        self.board.watch(self.reel.playback)

    def _toggle_totals(self) -> None:
        playback = self.reel.playback
        self._totals = None if self._totals else Totals(playback.replay, playback.viewpoint)

    def _toggle_health(self) -> None:
        self._shows_health = not self._shows_health

    def _toggle_reasons(self) -> None:
        self._shows_reasons = not self._shows_reasons

    def _take_over(self) -> None:
        """Take over the watched side or, when all sides are watched, the side that is to act."""
        playback, self.playing = self.reel.playback, False
        decisions = playback.decisions

        def match() -> Match:
            fight = rerun(playback.replay, decisions)
            if fight.is_over:
                raise GloamError("no decision is left to take from here")
            side = fight.side_to_act if playback.viewpoint == TRUTH else playback.viewpoint
            return saves.take_over(fight, side)

        self.window.notice = ""
        self.window.push(Loading(self.window, match, partial(self._play, self.window)))


def _record_of(playback: Playback) -> tuple[Log, History]:
    log = Log(playback)
    log.whole()  # read the whole log now, so that no seek has to
    return log, History(playback)
