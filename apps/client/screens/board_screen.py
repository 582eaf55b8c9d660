"""What a live fight and a replay share: the board in its frame, and the ways to look around."""

import pygame
from pygame import Event, Rect, Surface

from ....components.record import Cell
from ....components.scene import Figure
from ....engine import View
from ..board.figures import figure_at
from ..board.marks import Marks, brackets
from ..board.picture import Board
from ..control.match import Match
from ..control.settings import SPEEDS
from ..panels import place
from ..panels.card import draw_card
from ..panels.dialog import draw_banner
from ..panels.goals import draw_goals, goals_height, goals_sheet
from ..panels.log import Log
from ..panels.order import draw_order
from ..ui import theme
from ..ui.buttons import Button
from ..ui.keys import FIT, PANS
from ..ui.scale import px
from ..ui.sheet import note
from ..ui.spots import Spot
from ..window import Screen, Window
from .loading import COMPILING, PATIENCE

_TOP, _SIDE, _MARGIN = 56, 308, 14
_LEAST_LOG = 134
_PAN_SPEED = 900
_ZOOMS = {"+": 1, "=": 1, "[+]": 1, "-": -1, "[-]": -1}


class BoardScreen(Screen):
    speeds: tuple[float, ...] = SPEEDS
    bottom = 100
    """The height of the bar beneath the board."""
    headroom = 0
    """The height left free above the board."""

    def __init__(self, window: Window, board: Board, log: Log) -> None:
        super().__init__(window)
        self.board, self.log = board, log
        self.speed: float = window.settings.speed
        self.cursor: Cell | None = None
        """The cell that the keyboard points at, until the mouse moves."""
        self.pointed: Cell | None = None
        """A copy of `cell` to use while drawing, when the widgets over it are not yet known."""
        self.frame: list[Rect] = []
        """The bars around the board."""
        self.inspecting = False
        """Whether the arrows move round the frame, so that the keyboard can reach its tooltips."""
        self.carded: tuple[int, int] | None = None
        """Who was last pointed at, and whose turn it was then."""

    @property
    def cell(self) -> Cell | None:
        """The cell that the keyboard or the mouse points at."""
        if self.cursor or self.ui.under_pointer():
            return self.cursor
        return self.board.camera.cell_at(self.ui.pointer)

    def handle(self, event: Event) -> None:
        camera = self.board.camera
        if event.type == pygame.MOUSEMOTION:
            self.cursor, self.inspecting = None, False
            if event.buttons[1] or event.buttons[2]:
                camera.pan(event.rel)
        elif event.type == pygame.MOUSEWHEEL and not self.ui.under_pointer():
            camera.zoom(event.y, self.ui.pointer)
        elif event.type == pygame.KEYDOWN:
            if event.scancode == FIT:
                camera.reset()
            elif notches := _ZOOMS.get(pygame.key.name(event.key)):
                camera.zoom(notches)

    def update(self, seconds: float) -> None:
        self.pointed = self.cell
        for scancode, key in self.window.held.items():
            # On a few layouts, such as Colemak, a pan key may be a button's key. The button wins.
            if scancode in PANS and pygame.key.name(key) not in self.ui.keys:
                self.board.camera.pan([px(_PAN_SPEED) * seconds * part for part in PANS[scancode]])

    def draw_board_screen(
        self, surface: Surface, marks: Marks, view: View | None, way_out: Button
    ) -> Rect:
        """Gives the room in the bottom bar. `view` must be of the moment that the scene shows."""
        ui, board, (width, height) = self.ui, self.board, surface.size
        ui.steering, top, margin = self.inspecting, px(_TOP), px(_MARGIN)
        side = Rect(width - px(_SIDE), top, px(_SIDE), max(1, height - top - px(self.bottom)))
        bottom = Rect(0, side.bottom, width, px(self.bottom))
        strip = Rect(0, top, max(1, side.left), goals_height(board.scene))
        free = strip.height + px(self.headroom)
        board.camera.frame(Rect(0, top + free, max(1, side.left), max(1, side.height - free)))
        board.draw(surface, marks)
        self.frame = [side, bottom, Rect(0, 0, width, top), strip]
        if cell := self.pointed:
            brackets(surface, board.camera.rect(cell), theme.TEXT)
        for bar in self.frame:
            ui.bar(bar)
        draw_goals(surface, strip, board.scene, board.glossary)
        ui.add(Spot(strip.inflate(-2, -2), "Goals"), goals_sheet(board.scene, board.glossary))
        figure = draw_order(
            ui, Rect(margin, px(7), side.x - margin, top - px(14)), board, self._look_at
        )
        if figure:
            surface.set_clip(board.camera.viewport)
            brackets(surface, board.camera.rect(figure.at), theme.TEXT)
            surface.set_clip(None)
        self._draw_buttons(Rect(side.x + margin, px(12), side.w - 2 * margin, px(32)), way_out)

        room = side.inflate(-2 * margin, -px(20))
        place.draw_place(surface, Rect(room.topleft, (room.width, px(place.HEIGHT))), board, cell)
        room = self._below(room, room.y + px(place.HEIGHT - 8))
        if figure := figure or self._card_of(figure_at(board.scene, cell), view):
            space = Rect(room.topleft, (room.width, room.height - px(_LEAST_LOG)))
            room = self._below(room, draw_card(ui, space, figure, view, board.glossary))
        self.log.draw(ui, room)
        ui.keys["i"] = self.toggle_inspecting
        if self.inspecting:
            ui.keys["escape"] = self.toggle_inspecting
            draw_banner(ui, "The arrows go round the frame. I returns.", board.camera.viewport)
        return bottom.inflate(-2 * margin, -px(16))

    def _look_at(self, figure: Figure) -> None:
        self.board.camera.follow(figure.at)
        self.carded = figure.id, self.board.scene.moment.active

    def _card_of(self, pointed: Figure | None, view: View | None) -> Figure | None:
        """The figure whose card is shown.

        The figure last pointed at stays for the turn, so that the pointer can move onto its card.
        """
        scene = self.board.scene
        if pointed:
            self.carded = pointed.id, scene.moment.active
        if self.carded and self.carded[1] == scene.moment.active:
            return scene.figures.get(self.carded[0])
        self.carded = None
        deciding = figure_at(scene, view.actor.at) if view and view.actor else None
        return deciding or scene.figures.get(scene.moment.active)

    def _draw_buttons(self, room: Rect, way_out: Button) -> None:
        window, muted = self.window, self.window.settings.muted
        speed = Button(
            f"{self.speed:g}×", self._next_speed, "f", tip=(note("Speed of animation."),)
        )
        sound = Button(
            "Muted" if muted else "Sound", lambda: window.configure(muted=not muted), "v"
        )
        self.ui.button(Rect(room.topleft, (px(68), room.height)), speed)
        self.ui.row(Rect(room.x + px(74), room.y, room.w - px(74), room.h), [sound, way_out], 6)

    def toggle_inspecting(self) -> None:
        self.inspecting = not self.inspecting

    def draw_waiting(self, match: Match) -> None:
        if match.waited > PATIENCE and self.board.animator.settled:
            words = "Thinking…" if match.warm else COMPILING
            draw_banner(self.ui, words, self.board.camera.viewport)

    def _below(self, room: Rect, y: int) -> Rect:
        """Rule a line, and give what is left under it."""
        y += px(8)
        pygame.draw.line(self.ui.surface, theme.RAISED, (room.x, y), (room.right, y))
        return Rect(room.x, y + px(10), room.width, room.bottom - y - px(10))

    def _next_speed(self) -> None:
        self.speed = self.speeds[(self.speeds.index(self.speed) + 1) % len(self.speeds)]
        if self.speed in SPEEDS:
            self.window.configure(speed=self.speed)
