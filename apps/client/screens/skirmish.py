"""Playing a fight: one side of it, or several in turn at one screen."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import pygame
from pygame import Event, Rect, Surface

from ....engine import TRUTH, Action, Concede, Encounter, Offer, Playback, View
from ....engine.replay.named_views import named_as_in
from ....engine.replay.narration import describe_outcome
from ..board.marks import Marks
from ..board.picture import Board
from ..control import tutorial
from ..control.march import March
from ..control.match import Match
from ..control.orders import Orders
from ..control.reel import Reel
from ..control.undo import turn_of
from ..panels import lesson
from ..panels.dialog import draw_banner
from ..panels.intermissions import (
    draw_briefing,
    draw_conceding,
    draw_curtain,
    draw_pause,
    draw_stopped,
)
from ..panels.log import Log
from ..panels.prompt import Prompt
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Sheet, note
from ..window import Window
from .aiming import LINE, Aiming
from .board_screen import BoardScreen
from .ending import Ending
from .settings import SettingsScreen
from .viewer import Viewer

Dialog = Literal["", "briefing", "menu", "conceding"]
"""Once the fight has ended, "menu" shows the result."""

_TOOLS = 290
_THREATS = (
    "What the enemies you have seen could reach in their next turn: cross-hatched in melee, "
    "hatched from afar. Point at one to see only its own."
)


class Skirmish(BoardScreen):
    bottom = 122

    def __init__(
        self, window: Window, match: Match, then: Callable[[Encounter], object] | None = None
    ) -> None:
        """`then` is given the finished fight, once the player has left this screen."""
        playbacks = [Playback(match.replay, side) for side in match.humans]
        # Each player has a board, since even where its camera stands is a secret.
        self._seats = {p.viewpoint: (Board(p, window.speaker.play), Log(p)) for p in playbacks}
        super().__init__(window, *self._seats[match.humans[0]])
        self.match, self._then = match, then
        self.side = match.humans[0] if len(match.humans) == 1 else None
        """Who is at the screen. With None, the board is hidden."""
        self.orders: Orders | None = None
        """The decision on the screen. It waits until the board has caught up with the view."""
        is_tutorial = match.replay.header.scenario == tutorial.TITLE
        self.tutorial = tutorial.Tutorial() if is_tutorial else None
        self._panel: Aiming | Prompt | None = None
        self._marches: dict[str | None, March] = {}
        """The march that each side has under way."""
        self._news = ""
        self._ending: Ending | None = None
        self._announced: object = None
        self._threats = self._ended = False
        has_story = match.replay.header.text and not is_tutorial  # the tutorial has lessons instead
        is_briefed = match.is_new and (has_story or self.board.scene.goals)
        self._unbriefed = set(match.humans if is_briefed else ())
        self._dialog: Dialog = ""
        for playback in () if is_briefed else playbacks:  # a briefed fight plays its opening events
            playback.seek(len(playback.beats))
        if self.side:
            self._sit(self.side)
        self._recall_answers()
        match.start(playbacks)

    def submit(self, action: Action) -> None:
        if self.tutorial and self.orders:
            self.tutorial.note_action(self.orders.view, action)
        self._clear()
        self.match.submit(action)

    def _clear(self) -> None:
        self.orders = self._panel = self.carded = None
        self.inspecting, self._news = False, ""

    def _undo(self) -> None:
        self._clear()
        self._teach("undo")
        self.match.undo()
        for side, (board, _) in self._seats.items():
            playback = Playback(self.match.replay, side)
            self._seats[side] = board, Log(playback)
            playback.seek(board.playback.position)
            board.watch(playback)
        self._sit(self.board.playback.viewpoint)
        self.match.start(board.playback for board, _ in self._seats.values())

    def _sit(self, side: str) -> None:
        self.side, (self.board, self.log) = side, self._seats[side]
        if side in self._unbriefed:
            self._unbriefed.remove(side)
            self._dialog = "briefing"

    def _teach(self, deed: str) -> None:
        if self.tutorial:
            self.tutorial.note(deed)

    def enter(self) -> None:
        self.speed = self.window.settings.speed
        self._recall_answers()

    def _recall_answers(self) -> None:
        """Use the stored answers, unless players share the screen and so each have their own."""
        if len(self.match.humans) == 1:
            (answers,) = self.match.answers.values()
            answers.takes = self.window.settings.answers
            answers.store = lambda changes: self.window.configure(answers=changes)

    def leave(self) -> None:
        saved = self.match.save()
        if self._then is None or self.match.autosave.trouble:
            self.window.notice = saved + (
                self._ending.sharing.parting_words if self._ending else ""
            )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        match, animator = self.match, self.board.animator
        match.update(seconds)
        if self.side is None and not match.finished:
            return
        self.board.update(seconds, self.speed, playing=not self._dialog)
        if not animator.settled or self.orders:
            return
        if match.view and match.view.side == self.side:
            self._ask(named_as_in(self.board.scene, match.view))
        elif match.view and not animator.effects and not self._dialog:
            self._clear()
            self.side = self.cursor = None
        elif match.finished and not self._ended and not animator.effects:
            self._dialog, self._ended, self._marches = "menu", True, {}
            self.tutorial = None
            if match.result:
                self._ending = Ending(self.window, match, None if self._then else Skirmish)

    def _ask(self, view: View) -> None:
        self.orders = orders = Orders(view)
        self.board.camera.follow(orders.actor.at)
        if self._march_on():
            return
        if self._announced != (turn := turn_of(view)):
            self._announced = turn
            self.cursor = self.cursor and orders.actor.at
            self.window.speaker.play("your-turn")
        if self.tutorial:
            self.tutorial.note_view(view)
        if isinstance(view.decision, Offer):
            self.board.camera.follow(view.decision.at or orders.actor.at)
            self._panel = Prompt(orders, view.decision, self.match.answers[view.side], self.submit)
        else:
            self._panel = Aiming(self, orders, self.submit, self._set_out)

    def _set_out(self, march: March) -> None:
        assert self.orders
        self._marches[self.side] = march
        self._ask(self.orders.view)

    def _march_on(self) -> bool:
        """Let a march make the present decision, and return whether it did."""
        if not (self.orders and (march := self._marches.get(self.side))):
            return False
        if isinstance(step := march.next(self.orders), str):
            self._halt()
            self._news = step
            return False
        self.submit(step)
        return True

    def _halt(self) -> None:
        self._marches.pop(self.side, None)

    def handle(self, event: Event) -> None:
        if self.side is None:
            return
        if self.side in self._marches and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self._halt()
            return
        super().handle(event)
        if isinstance(self._panel, Aiming) and not self._dialog:
            self._panel.handle(event)

    # Drawing.

    def draw(self, surface: Surface) -> None:
        ui, match, panel = self.ui, self.match, self._panel
        if self.side is None:
            self._draw_hidden(surface)
            return
        if isinstance(panel, Aiming):
            marks = panel.marks(self._threats)
        else:
            marks = panel.marks if panel else Marks()
        self.headroom = lesson.HEIGHT if self.tutorial and self.tutorial.lesson else 0
        menu = Button("Menu", self._toggle_dialog, "escape")
        room = self.draw_board_screen(
            surface, marks, self.orders.view if self.orders else None, menu
        )
        viewport = self.board.camera.viewport
        if self.tutorial:
            above = Rect(0, viewport.top - px(self.headroom), viewport.w, px(self.headroom))
            lesson.draw_lesson(ui, above, self.tutorial)
        if isinstance(panel, Aiming):
            self._draw_tools(Rect(room.right - px(_TOOLS), room.y, px(_TOOLS), px(LINE)))
            panel.draw(room)
        elif panel:
            if not self.inspecting:
                ui.capture()
            panel.draw(ui, (viewport.centerx, room.bottom))
        else:
            self._draw_status(room)
        if match.autosave.trouble:
            draw_banner(ui, match.autosave.trouble, viewport, theme.HARM)
        elif self._news and not (self.orders and self.orders.armed):
            draw_banner(ui, self._news, viewport)
        ui.keys["g"] = partial(self._open, "briefing")
        if self.side in self._marches:
            draw_banner(ui, "The party is on its way. Any key halts it.", viewport)
            ui.keys = {}
        if self._dialog:
            self._draw_dialog(self.side)

    def _draw_dialog(self, side: str) -> None:
        ui, close = self.ui, self._toggle_dialog
        if self._dialog == "briefing":
            draw_briefing(ui, self.board, close)
        elif self._ended:
            self._draw_ending()
        elif self._dialog == "conceding":
            draw_conceding(ui, side, self._then is not None, close, self._concede)
        else:
            ask = partial(self._open, "conceding")
            draw_pause(ui, self.match, side, close, self._settings, ask, self.window.back)

    def _draw_hidden(self, surface: Surface) -> None:
        if view := self.match.view:
            heraldry = self.board.glossary.side(view.side)
            draw_curtain(
                self.ui, view.side, heraldry, lambda: self._sit(view.side), self.window.back
            )
        elif self._ended:
            self._draw_ending()
        else:
            self.ui.keys["escape"] = self.window.back
            text.write(surface, "Getting ready…", theme.MUTED, center=surface.get_rect().center)

    def _draw_tools(self, room: Rect) -> None:
        def tip(words: str, refusal: str = "") -> Sheet:
            return note(words, theme.TEXT), note(refusal and f"Not now: {refusal}.", theme.HARM)

        refusal = self.match.why_no_undo
        undoing = tip("Take back what rolled no die and revealed nothing.", refusal)
        tools = [
            Button("Undo", None if refusal else self._undo, "u", tip=undoing),
            Button("Threats", self._toggle_threats, "t", tip=tip(_THREATS), lit=self._threats),
            Button("Inspect", self.toggle_inspecting, "i", lit=self.inspecting),
        ]
        self.ui.row(room, tools, 5)

    def _draw_status(self, room: Rect) -> None:
        scene, animator = self.board.scene, self.board.animator
        if scene.moment.outcome:
            words = describe_outcome(scene.moment.outcome)
        elif self._ended:
            words = "The fight has stopped."
        else:
            active = scene.figures.get(scene.moment.active)
            words = f"{active.name} ({active.side}) is taking a turn." if active else "Waiting…"
        self.ui.write(words, theme.MUTED, text.LARGE, width=room.width, center=room.center)
        skip = Rect(room.right - px(104), room.y, px(104), px(LINE))
        if not self._ended:
            self.ui.button(skip, Button("Skip", animator.skip, "x"))
        self.draw_waiting(self.match)

    def _draw_ending(self) -> None:
        buttons = [Button("See the board", self._toggle_dialog if self.side else None, "escape")]
        if self._then and self.match.result:
            footnote = self.match.autosave.trouble
            buttons.append(Button("Continue", self._hand_back, "return", lit=True))
        else:
            footnote = self.match.save()
            buttons.append(
                Button("Watch the replay", self._watch if self.match.result else None, "r")
            )
            buttons.append(Button("Leave", self.window.back, "return", lit=True))
        if self._ending:
            self._ending.draw(self.ui, footnote, buttons)
        else:
            draw_stopped(self.ui, self.match, footnote, buttons)

    # What buttons do.

    def _toggle_dialog(self) -> None:
        self._open("" if self._dialog else "menu")

    def _open(self, dialog: Dialog) -> None:
        self._halt()
        # Clear the focus, which could otherwise land on "Give up".
        self._dialog, self.ui.focus = dialog, None

    def _concede(self) -> None:
        self._open("")
        self.submit(Concede())

    def _toggle_threats(self) -> None:
        self._threats = not self._threats
        self._teach("threats")

    def _settings(self) -> None:
        self.window.push(SettingsScreen(self.window))

    def _hand_back(self) -> None:
        assert self._then and self.match.result
        self.window.back()
        self._then(self.match.result)

    def _watch(self) -> None:
        self.window.push(Viewer(self.window, Reel(self.match.replay, TRUTH), Skirmish, self.match))
