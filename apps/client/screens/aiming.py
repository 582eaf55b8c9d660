"""A creature's turn on the screen: the ability bar, and pointing at the board."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from ....components.record import Cell
from ....engine.replay.narration import title
from ..board.figures import standing_order
from ..board.marks import Marks
from ..control.march import March, formation
from ..control.orders import Orders
from ..control.preview import Preview, preview
from ..control.relighting import relit
from ..panels.abilities import AbilityBar, Submit
from ..panels.budget import draw_budget
from ..panels.dialog import draw_banner
from ..ui.scale import px
from ..ui.spots import ARROWS, ENTERS
from .board_screen import BoardScreen

LINE = 26
"""The height of the line above the bar."""


class Aiming:
    """A new one is made for each decision."""

    def __init__(
        self, screen: BoardScreen, orders: Orders, submit: Submit, march: Callable[[March], None]
    ) -> None:
        self._screen, self._orders, self._submit, self._march = screen, orders, submit, march
        self._bar = AbilityBar(orders, submit)
        self._preview: tuple[object, Preview] | None = None

    def handle(self, event: Event) -> None:
        screen = self._screen
        if event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_RIGHT or (self._bar.open and screen.cell):
                self._cancel()
            elif event.button == pygame.BUTTON_LEFT:
                screen.cursor = None
                self._act()
        elif event.type == pygame.KEYDOWN and not screen.ui.steering:
            if event.key in ARROWS:
                (x, y), (dx, dy) = screen.cursor or self._orders.actor.at, ARROWS[event.key]
                self._point_at((x + dx, y + dy))
            elif event.key == pygame.K_TAB and (targets := self._targets()):
                later = (cell for cell in targets if screen.cursor and cell > screen.cursor)
                self._point_at(next(later, targets[0]))
            elif event.key in ENTERS:
                self._act()

    def _targets(self) -> list[Cell]:
        return sorted(self._orders.targets() or (enemy.at for enemy in self._orders.view.enemies))

    def _act(self) -> None:
        orders = self._orders
        if not (cell := self._screen.cell):
            return
        choice = formation(orders.view, cell) if orders.party else orders.at(cell)
        if isinstance(choice, str):
            self._screen.window.speaker.play("refuse")
        elif isinstance(choice, dict):
            self._march(March(orders.view, choice))
        else:
            self._submit(choice)

    def _point_at(self, cell: Cell) -> None:
        camera = self._screen.board.camera
        if camera.map.collidepoint(cell):
            self._screen.cursor = cell
            camera.follow(cell)

    def _cancel(self) -> None:
        self._bar.open = False
        self._orders.disarm()

    def marks(self, threats: bool) -> Marks:
        """The marks to draw. This also sets the tooltip, placed to cover as little as possible."""
        screen, orders = self._screen, self._orders
        cell = None if self._bar.open else screen.pointed  # a click would only close the list
        key = cell, orders.ability, orders.mode, orders.party, threats
        if self._preview is None or self._preview[0] != key:
            self._preview = key, preview(orders, cell, threats)
        _, marks, sheet = self._preview[1]
        if self._bar.pointed:
            return relit(orders, self._bar.pointed, marks)[0]
        if sheet and cell:
            rect = screen.board.camera.rect
            subject = rect(cell).inflate(0, 16).unionall([rect(covered) for covered in marks.area])
            if marks.light:  # keep the tooltip off the middle of the new light
                subject.inflate_ip(4 * screen.board.camera.size, 4 * screen.board.camera.size)
            wanted = [*(figure.at for figure in standing_order(screen.board.scene)), *marks.path]
            wanted += [(x, y - 1) for x, y in marks.watchers]  # the eye icons above the watchers
            wanted += [(x, y + 1) for (x, y), _ in marks.tags]
            screen.ui.tip(sheet, subject, [*map(rect, wanted), *screen.frame])
        return marks

    def draw(self, room: Rect) -> None:
        ui, orders, below = self._screen.ui, self._orders, px(LINE + 6)
        draw_budget(ui, Rect(room.topleft, (room.w, px(LINE))), orders.view, orders.actor)
        self._bar.draw(ui, Rect(room.x, room.y + below, room.width, room.height - below))
        if orders.armed:
            name = title(orders.ability.name if orders.ability else str(orders.mode))
            pick = (
                "Move party: pick any open cell" if orders.party else f"{name}: pick a marked cell"
            )
            words = f"{pick}. Esc or a right click cancels."
            draw_banner(ui, words, self._screen.board.camera.viewport)
        if orders.armed or self._bar.open:
            ui.keys["escape"] = self._cancel
