"""Playing one side of a fight."""

import pygame
from pygame import Event, Rect, Surface

from ....components.fight import Outcome
from ....components.record import Cell
from ....engine import TRUTH, Action, Offer, Playback
from ....engine.replay.narration import describe_outcome, title
from ..board.figures import standing_order
from ..board.marks import Marks
from ..control.answers import Answers
from ..control.match import Match
from ..control.orders import Orders
from ..control.preview import Preview, preview
from ..control.reel import Reel
from ..panels.abilities import AbilityBar
from ..panels.budget import draw_budget
from ..panels.dialog import draw_dialog
from ..panels.prompt import Prompt
from ..ui import text, theme
from ..ui.sheet import Line, Sheet, note
from ..ui.widgets import Button
from ..window import Window
from .stage import Stage
from .viewer import Viewer

_ARROWS = {
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
}
_CONTROLS = {
    "Move, attack, or work a door": "Click, or arrows and Enter",
    "Pick an ability": "1 to 0, or M for more",
    "Next target": "Tab",
    "Cancel": "Right click, or Esc",
    "Zoom": "Wheel, + and −, Z to fit",
    "Pan": "Right drag, or W A S D",
}


class Skirmish(Stage):
    def __init__(self, window: Window, match: Match) -> None:
        assert match.side
        playback = Playback(match.replay, match.side)
        super().__init__(window, playback)
        self.match, self.answers = match, Answers()
        self.orders: Orders | None = None
        """The decision on the screen. It waits until the board has caught up with the view."""
        self._panel: AbilityBar | Prompt | None = None
        self._preview: tuple[object, Preview] | None = None
        self._dialog, self._ended = False, False
        playback.seek(len(playback.beats))
        match.start([playback])

    def submit(self, action: Action) -> None:
        self.orders = self._panel = self._preview = self.cursor = None
        self.match.submit(action)

    def leave(self) -> None:
        self.window.notice = self.match.save()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        match = self.match
        match.update(seconds)
        if match.view and not self.orders and (answer := self.answers.to(match.view)):
            match.submit(answer)
        self.board.update(seconds, self.speed, playing=not self._dialog)
        if not self.board.animator.settled:
            return
        if match.view and not self.orders:
            self.orders = orders = Orders(match.view)
            self.board.camera.follow(orders.actor.at)
            if isinstance(offer := match.view.decision, Offer):
                self._panel = Prompt(orders, offer, self.answers, self.submit)
            else:
                self._panel = AbilityBar(orders, self.submit)
        if match.finished and not self._ended and not self.board.animator.effects:
            self._dialog = self._ended = True

    # Input that no button took.

    def handle(self, event: Event) -> None:
        super().handle(event)
        orders, bar = self.orders, self._panel
        if self._dialog or not orders or not isinstance(bar, AbilityBar):
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_RIGHT or (bar.open and self.cell):
                self._cancel()
            elif event.button == pygame.BUTTON_LEFT:
                self.cursor = None
                self._act(orders)
        elif event.type == pygame.KEYDOWN:
            if event.key in _ARROWS:
                (x, y), (dx, dy) = self.cell or orders.actor.at, _ARROWS[event.key]
                self._point_at((x + dx, y + dy))
            elif event.key == pygame.K_TAB and (targets := sorted(orders.targets())):
                later = (cell for cell in targets if self.cursor and cell > self.cursor)
                self._point_at(next(later, targets[0]))
            elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self._act(orders)

    def _act(self, orders: Orders) -> None:
        if action := self._previewed(orders, self.cell).action:
            self.submit(action)

    def _point_at(self, cell: Cell) -> None:
        if self.board.camera.map.collidepoint(cell):
            self.cursor = cell
            self.board.camera.follow(cell)

    def _cancel(self) -> None:
        if self.orders and isinstance(self._panel, AbilityBar):
            self._panel.open = False
            self.orders.disarm()

    def _toggle_dialog(self) -> None:
        self._dialog = not self._dialog

    def _previewed(self, orders: Orders, cell: Cell | None) -> Preview:
        key = cell, orders.ability, orders.mode
        if self._preview is None or self._preview[0] != key:
            self._preview = key, preview(orders, cell)
        return self._preview[1]

    # Drawing.

    def draw(self, surface: Surface) -> None:
        orders, panel = self.orders, self._panel
        marks = panel.marks if isinstance(panel, Prompt) else Marks()
        if orders and isinstance(panel, AbilityBar):
            _, marks, sheet = self._previewed(orders, self.pointed)
            if sheet and self.pointed:
                self._place_tip(sheet, self.pointed, marks)
        menu = Button("Menu", self._toggle_dialog, "escape")
        room = self.draw_stage(surface, marks, orders.view if orders else None, menu)
        if orders and isinstance(panel, AbilityBar):
            self._draw_turn(surface, room, orders, panel)
        elif isinstance(panel, Prompt):
            panel.draw(self.ui, (max(350, self.board.camera.viewport.centerx), room.bottom))
        else:
            text.write(surface, self._status(), theme.MUTED, text.LARGE, center=room.center)
            self.draw_waiting(self.match)
        if self._dialog:
            self._draw_ending() if self._ended else self._draw_menu()

    def _place_tip(self, sheet: Sheet, cell: Cell, marks: Marks) -> None:
        """Beside the cell and the area, and over as few figures and steps of the path as can be."""
        rect = self.board.camera.rect
        subject = rect(cell).inflate(0, 16).unionall([rect(covered) for covered in marks.area])
        wanted = [*(figure.at for figure in standing_order(self.board.scene)), *marks.path]
        self.ui.tip(sheet, subject, [*map(rect, wanted), *self.frame])

    def _draw_turn(self, surface: Surface, room: Rect, orders: Orders, bar: AbilityBar) -> None:
        line = Rect(room.topleft, (room.width, 26))
        spare = room.right - draw_budget(surface, line, orders.view, orders.actor) - 24
        if orders.armed:
            name = title(orders.ability.name if orders.ability else str(orders.mode))
            hint, color = f"{name}: click a marked cell. Right click cancels.", theme.GOLD
        else:
            hint, color = "Click a cell to move, an enemy to attack.", theme.MUTED
        text.write(surface, hint, color, text.SMALL, width=max(0, spare), midright=line.midright)
        bar.draw(self.ui, Rect(room.x, room.bottom - 52, room.width, 50))
        if orders.armed or bar.open:
            self.ui.keys["escape"] = self._cancel

    def _status(self) -> str:
        scene = self.board.scene
        if scene.moment.outcome:
            return describe_outcome(scene.moment.outcome)
        if self._ended:
            return "The fight has stopped."
        active = scene.figures.get(scene.moment.active)
        return f"{active.name} ({active.side}) is taking a turn." if active else "Waiting…"

    def _draw_menu(self) -> None:
        header = self.match.replay.header
        body = (
            Line(f"{header.scenario}, {header.ruleset} rules. You play {self.match.side}."),
            *(Line(what, theme.MUTED, right=how, gap=5) for what, how in _CONTROLS.items()),
            note("Leaving saves the fight. Continue it from the replays in the menu.", gap=12),
        )
        tip = (note("Forget every “always” and “never”.", theme.TEXT),)
        buttons = [
            Button("Resume", self._toggle_dialog, "escape", lit=True),
            Button("Ask me again", self.answers.forget if self.answers else None, tip=tip),
            Button("Save and leave", self.window.back, "q"),
        ]
        draw_dialog(self.ui, "Paused", body, buttons)

    def _draw_ending(self) -> None:
        match, outcome = self.match, self.board.scene.moment.outcome
        if outcome:
            headline, color = self._verdict(outcome)
            rounds = text.counted(self.board.scene.moment.round, "round")
            words = f"{describe_outcome(outcome)} The fight took {rounds}."
        else:
            headline, color = "The fight has stopped", theme.HARM
            words = f"{text.sentence(match.failure)} It can be continued from the menu."
        buttons = [
            Button("See the board", self._toggle_dialog, "escape"),
            Button("Watch the replay", self._watch, "r"),
            Button("Leave", self.window.back, "return", lit=True),
        ]
        draw_dialog(self.ui, headline, (Line(words), note(match.save(), gap=10)), buttons, color)

    def _verdict(self, outcome: Outcome) -> tuple[str, theme.Color]:
        if outcome.winner is None:
            return "A draw", theme.TEXT
        return (
            ("Victory", theme.GOLD) if outcome.winner == self.match.side else ("Defeat", theme.HARM)
        )

    def _watch(self) -> None:
        viewpoint = TRUTH if self.board.scene.moment.outcome else self.board.playback.viewpoint
        self.window.push(Viewer(self.window, Reel(self.match.replay, viewpoint), self.match))
