"""What a live fight and a replay share: the board in its frame, and the ways to look around."""

import pygame
from pygame import Event, Rect, Surface

from ....components.record import Cell
from ....engine import Playback, View
from ..board.figures import figure_at
from ..board.marks import Marks, brackets
from ..board.picture import Board
from ..control.match import Match
from ..panels import place
from ..panels.card import draw_card
from ..panels.dialog import draw_banner
from ..panels.log import Log
from ..panels.order import draw_order
from ..ui import theme
from ..ui.widgets import Button
from ..window import Screen, Window

COMPILING = "Getting ready. The first start compiles the rules, which takes up to 15 seconds."

_TOP, _BOTTOM, _SIDE, _MARGIN = 56, 100, 308, 14
_LEAST_LOG = 110
_PATIENCE = 0.7
_PANS = {pygame.K_w: (0, 1), pygame.K_a: (1, 0), pygame.K_s: (0, -1), pygame.K_d: (-1, 0)}
_PAN_SPEED = 900
_ZOOMS = {"+": 1, "=": 1, "[+]": 1, "-": -1, "[-]": -1}


class Stage(Screen):
    speeds: tuple[float, ...] = (1, 2, 4, 16)

    def __init__(self, window: Window, playback: Playback) -> None:
        super().__init__(window)
        self.board, self.log = Board(playback), Log(playback)
        self.speed: float = 1
        self.cursor: Cell | None = None
        """The cell that the keyboard points at, until the mouse moves."""
        self.pointed: Cell | None = None
        """`cell`, for use while drawing, when the widgets that may cover it are not yet known."""
        self.frame: list[Rect] = []
        """The bars around the board."""
        self._held: set[int] = set()

    @property
    def cell(self) -> Cell | None:
        """The one that is pointed at."""
        if self.cursor or self.ui.under_pointer():
            return self.cursor
        return self.board.camera.cell_at(self.ui.pointer)

    def handle(self, event: Event) -> None:
        camera = self.board.camera
        if event.type == pygame.MOUSEMOTION:
            self.cursor = None
            if event.buttons[1] or event.buttons[2]:
                camera.pan(event.rel)
        elif event.type == pygame.MOUSEWHEEL and not self.ui.under_pointer():
            camera.zoom(event.y, self.ui.pointer)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            if event.key in _PANS:
                self._held.add(event.key)
            elif event.key == pygame.K_z:
                camera.reset()
            elif notches := _ZOOMS.get(pygame.key.name(event.key)):
                camera.zoom(notches)

    def enter(self) -> None:
        self._held.clear()

    def update(self, seconds: float) -> None:
        self.pointed = self.cell
        for key in self._held:
            self.board.camera.pan([_PAN_SPEED * seconds * part for part in _PANS[key]])

    def draw_stage(
        self, surface: Surface, marks: Marks, view: View | None, way_out: Button
    ) -> Rect:
        """Gives the room in the bottom bar. `view` must be of the moment that the scene shows."""
        ui, board, (width, height) = self.ui, self.board, surface.size
        middle = max(1, height - _TOP - _BOTTOM)
        board.camera.frame(Rect(0, _TOP, max(1, width - _SIDE), middle))
        board.draw(surface, marks)
        if cell := self.pointed:
            brackets(surface, board.camera.rect(cell), theme.TEXT)
        side, bottom = (
            Rect(width - _SIDE, _TOP, _SIDE, middle),
            Rect(0, _TOP + middle, width, _BOTTOM),
        )
        self.frame = [side, bottom, Rect(0, 0, width, _TOP)]
        for bar in self.frame:
            ui.bar(bar)
        speed = Button(f"Speed {self.speed:g}×", self._next_speed, "f")
        ui.row(Rect(side.x + _MARGIN, 12, _SIDE - 2 * _MARGIN, _TOP - 24), [speed, way_out])
        figure = draw_order(ui, Rect(_MARGIN, 7, side.x - _MARGIN, _TOP - 14), board)
        if figure:
            surface.set_clip(board.camera.viewport)
            brackets(surface, board.camera.rect(figure.at), theme.TEXT)
            surface.set_clip(None)

        scene, room = board.scene, side.inflate(-2 * _MARGIN, -20)
        place.draw_place(surface, Rect(room.topleft, (room.width, place.HEIGHT)), board, cell)
        room = self._below(room, room.y + place.HEIGHT - 6)
        deciding = figure_at(scene, view.actor.at) if view and view.actor else None
        active = deciding or scene.figures.get(scene.moment.active)
        if figure := figure or figure_at(scene, cell) or active:
            creature = view.creature_at(figure.at) if view and not figure.ghost else None
            space = Rect(room.topleft, (room.width, room.height - _LEAST_LOG))
            room = self._below(room, draw_card(surface, space, figure, creature, board.glossary))
        self.log.draw(ui, room)
        return bottom.inflate(-2 * _MARGIN, -16)

    def draw_waiting(self, match: Match) -> None:
        if match.waited > _PATIENCE and self.board.animator.settled:
            words = "Thinking…" if match.warm else COMPILING
            draw_banner(self.ui, words, self.board.camera.viewport)

    def _below(self, room: Rect, y: int) -> Rect:
        """Rule a line, and give what is left under it."""
        pygame.draw.line(self.ui.surface, theme.RAISED, (room.x, y + 8), (room.right, y + 8))
        return Rect(room.x, y + 18, room.width, room.bottom - y - 18)

    def _next_speed(self) -> None:
        self.speed = self.speeds[(self.speeds.index(self.speed) + 1) % len(self.speeds)]
