"""What the menus share: a column of choices, beside a poster of what is chosen."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

from ....engine import TRUTH, GloamError, Playback
from ..board.picture import Board
from ..control.job import Job
from ..control.match import Match
from ..control.reel import Reel
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, note, typeset
from ..window import Screen, Window
from .loading import PATIENCE, Loading, draw_compiling
from .skirmish import Skirmish
from .viewer import Viewer

_COLUMN, _MARGIN, _HEADING = 350, 26, 104


class Poster(NamedTuple):
    sheet: Sheet = ()
    playback: Playback | None = None
    resume: Callable[[], Match] | None = None
    """Resumes the poster's fight, if that is unfinished."""
    trouble: str = ""
    campaign: str = ""
    """The source of the campaign that the unfinished fight belongs to, if any."""


class Lobby(Screen):
    subtitle = ""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._poster, self._waited = Poster(), 0.0
        self._shown: object = None
        self._job: Job[Poster] | None = None
        self._board: Board | None = None

    @property
    def choice(self) -> object:
        """The poster is made anew whenever this changes."""
        return ()

    def make_poster(self) -> Callable[[], Poster]:
        """A function that makes the poster, in a thread. The first run also compiles kernels."""
        raise NotImplementedError

    @property
    def poster(self) -> Poster:
        """The poster of the present choice, or an empty poster until that is ready."""
        return self._poster if self._job is None and self._shown == self.choice else Poster()

    def enter(self) -> None:
        self._shown = None

    def update(self, seconds: float) -> None:
        if self._job is None and self._shown != self.choice:
            self._shown, self._job, self._waited = self.choice, Job(self.make_poster()), 0
        self._waited += seconds
        if self._job and self._job.done():
            job, self._job = self._job, None
            try:
                self._poster = job.result()
            except GloamError as error:
                self._poster = Poster((Line(str(error), theme.HARM),))
            self._board = self._poster.playback and Board(self._poster.playback)
        if self._board:
            self._board.update(seconds, playing=False)

    def draw_lobby(self, surface: Surface, footroom: int = 0) -> tuple[Rect, Rect]:
        """Gives the room in the column, and the `footroom` beneath the poster."""
        (width, height), margin = surface.size, px(_MARGIN)
        right = Rect(px(_COLUMN), 0, max(px(200), width - px(_COLUMN)), height)
        right.inflate_ip(-2 * margin, -2 * margin)
        foot = Rect(right.x, right.bottom - footroom, right.width, footroom)
        self._draw_poster(surface, Rect(right.topleft, (right.width, right.height - footroom)))
        self.ui.bar(Rect(0, 0, px(_COLUMN), height))
        surface.blit(art.icon("lights", "torch", px(64)), (margin - px(14), px(22)))
        text.write(surface, "Gloam", theme.GOLD, text.HUGE, True, topleft=(margin + px(48), px(18)))
        text.write(surface, self.subtitle, theme.MUTED, topleft=(margin + px(50), px(62)))
        top = px(_HEADING)
        return Rect(margin, top, px(_COLUMN) - 2 * margin, height - top - margin), foot

    def _draw_poster(self, surface: Surface, room: Rect) -> None:
        if self._job and self._waited > PATIENCE:
            draw_compiling(surface, room.center, self._waited)
            return
        notices = note(self._poster.trouble, theme.HARM), note(self.window.notice, theme.GOLD)
        foot = typeset(notices, room.width)
        surface.blit(foot, foot.get_rect(bottomleft=room.bottomleft))
        top = draw_sheet(surface, self._poster.sheet, room.move(0, -px(8))) + px(12)
        if self._board:
            below = Rect(room.x, top, room.width, max(1, room.bottom - foot.height - top - px(8)))
            self._board.camera.frame(below, whole=True)
            self._board.draw(surface)

    def open(self, screen: Callable[[Window], Screen]) -> None:
        self.window.notice = ""
        try:
            self.window.push(screen(self.window))
        except GloamError as error:
            self.window.notice = str(error)

    def start(self, work: Callable[[], Match | Reel]) -> None:
        self.window.notice = ""
        self.window.push(Loading(self.window, work, self._screen_for))

    def _screen_for(self, ready: Match | Reel) -> Screen:
        if isinstance(ready, Reel):
            return Viewer(self.window, ready, Skirmish)
        if ready.humans:
            return Skirmish(self.window, ready)
        return Viewer(self.window, Reel(ready.replay, TRUTH), Skirmish, ready)
