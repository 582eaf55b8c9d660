"""The wait while a fight or a replay is made ready."""

from collections.abc import Callable

from pygame import Surface

from ....engine import TRUTH, GloamError
from ..board.lighting import flicker
from ..control.job import Job
from ..control.match import Match
from ..control.reel import Reel
from ..ui import art, text, theme
from ..window import Screen, Window
from .skirmish import Skirmish
from .stage import COMPILING
from .viewer import Viewer

_PATIENCE = 0.4


class Loading(Screen):
    def __init__(self, window: Window, work: Callable[[], Match | Reel]) -> None:
        super().__init__(window)
        self._job, self._waited = Job(work), 0.0

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if not self._job.done():
            return
        try:
            self.window.swap(self._screen_for(self._job.result()))
        except GloamError as error:
            self.window.notice = str(error)
            self.window.back()

    def _screen_for(self, ready: Match | Reel) -> Screen:
        if isinstance(ready, Reel):
            return Viewer(self.window, ready)
        if ready.side:
            return Skirmish(self.window, ready)
        return Viewer(self.window, Reel(ready.replay, TRUTH), ready)

    def draw(self, surface: Surface) -> None:
        if self._waited > _PATIENCE:
            draw_compiling(surface, surface.get_rect().center, self._waited)


def draw_compiling(surface: Surface, centre: tuple[int, int], clock: float) -> None:
    x, y = centre
    torch = art.icon("lights", "torch", 96).copy()
    torch.set_alpha(round(150 + 105 * flicker(clock)))
    surface.blit(torch, torch.get_rect(midbottom=(x, y)))
    text.write(surface, COMPILING, theme.MUTED, midtop=(x, y + 16))
