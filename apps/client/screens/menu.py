"""The menu: set up a skirmish, or pick a replay."""

from pygame import Event, Rect, Surface

from ....engine import GloamError
from ..board.picture import Board
from ..control.job import Job
from ..ui import art, text, theme
from ..ui.lists import Lists
from ..ui.sheet import Line, Sheet, draw_sheet, note, typeset
from ..ui.widgets import Button
from ..window import Screen, Window
from .loading import Loading, draw_compiling
from .pages import Page, Poster, ReplayPage, SkirmishPage, Work

_COLUMN, _MARGIN = 360, 28
_PATIENCE = 0.5


class Menu(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._pages = {"Skirmish": SkirmishPage(), "Replays": ReplayPage()}
        self.page: Page = self._pages["Skirmish"]
        self._lists = Lists(window.surface.size)
        self._laid_out: object = None
        self._labels: list[tuple[str, Rect]] = []
        self._shown: object = None
        self._job: Job[Poster] | None = None
        self._poster = Poster((), None)
        self._board: Board | None = None
        self._waited = 0.0

    def enter(self) -> None:
        for page in self._pages.values():
            page.refresh()
        self._laid_out = self._shown = None

    def handle(self, event: Event) -> None:
        self._lists.handle(event)

    def update(self, seconds: float) -> None:
        page, size = self.page, self.window.surface.size
        if self._laid_out != (layout := (page, size, page.layout_key)):
            self._laid_out = layout
            self._lists.clear(size)
            room = Rect(_MARGIN, 176, _COLUMN - 2 * _MARGIN, max(260, size[1] - 176 - 96))
            self._labels = page.lay_out(self._lists, room)
        self._lists.update(seconds)
        self._update_poster(seconds)

    def _update_poster(self, seconds: float) -> None:
        """Loading the poster's fight also compiles the kernels, while the player is choosing."""
        if self._job is None and self._shown != self.page.choice:
            self._shown, self._job, self._waited = self.page.choice, Job(self.page.poster()), 0
        self._waited += seconds
        if self._job and self._job.done():
            job, self._job = self._job, None
            try:
                self._poster = job.result()
            except GloamError as error:
                self._poster = Poster((Line(str(error), theme.HARM),), None)
            self._board = self._poster.playback and Board(self._poster.playback)
        if self._board:
            self._board.update(seconds, playing=False)

    def draw(self, surface: Surface) -> None:
        ui, (width, height), inner = self.ui, surface.size, _COLUMN - 2 * _MARGIN
        right = Rect(_COLUMN, 0, max(200, width - _COLUMN), height).inflate(-2 * _MARGIN, -40)
        self._draw_poster(surface, right)
        ui.bar(Rect(0, 0, _COLUMN, height))
        surface.blit(art.icon("lights", "torch", 64), (_MARGIN - 12, 24))
        text.write(surface, "Gloam", theme.GOLD, text.HUGE, True, topleft=(_MARGIN + 52, 18))
        motto = "Tactics by torchlight"
        text.write(surface, motto, theme.MUTED, topleft=(_MARGIN + 54, 66))
        tabs = [
            Button(name, lambda page=page: self._turn_to(page), lit=page is self.page)
            for name, page in self._pages.items()
        ]
        ui.row(Rect(_MARGIN, 116, inner, 38), tabs)
        for words, rect in self._labels:
            text.write(surface, words, theme.MUTED, midleft=rect.midleft)
        current = self._job is None and self._shown == self.page.choice
        starts = self.page.starts(self._poster if current else None)
        buttons = [
            Button(label, work and (lambda work=work: self._start(work)), lit=bool(work))
            for label, work in starts.items()
        ]
        buttons[0] = buttons[0]._replace(key="return")
        ui.row(Rect(_MARGIN, height - 72, inner, 44), buttons)
        self._lists.draw(surface)

    def _draw_poster(self, surface: Surface, room: Rect) -> None:
        if self._job and self._waited > _PATIENCE:
            draw_compiling(surface, room.center, self._waited)
            return
        notice: Sheet = (note(self.window.notice, theme.GOLD),)
        foot = typeset(notice, room.width)
        surface.blit(foot, foot.get_rect(bottomleft=room.bottomleft))
        top = draw_sheet(surface, self._poster.sheet, room) + 12
        if self._board:
            below = Rect(room.x, top, room.width, max(1, room.bottom - foot.height - top - 8))
            self._board.camera.frame(below, whole=True)
            self._board.draw(surface)

    def _turn_to(self, page: Page) -> None:
        self.page = page

    def _start(self, work: Work) -> None:
        self.window.notice = ""
        self.window.push(Loading(self.window, work))
