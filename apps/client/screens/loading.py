"""The wait while something slow is made ready."""

from collections.abc import Callable
from typing import Generic

from pygame import Surface

from ....engine import GloamError
from ..board.sources import flicker
from ..control.job import Job, Result
from ..ui import art, text, theme
from ..ui.scale import px
from ..window import Screen, Window

COMPILING = "Getting ready. The first start compiles the rules, which takes up to 15 seconds."
PATIENCE = 0.5
"""The seconds that a wait lasts before a message is shown."""


class Loading(Screen, Generic[Result]):
    def __init__(
        self, window: Window, work: Callable[[], Result], screen_for: Callable[[Result], Screen]
    ) -> None:
        super().__init__(window)
        self._job, self._screen_for, self._waited = Job(work), screen_for, 0.0

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if not self._job.done():
            return
        try:
            self.window.swap(self._screen_for(self._job.result()))
        except GloamError as error:
            if len(self.window.screens) == 1:  # no other screen is left to show the error
                raise
            self.window.notice = str(error)
            self.window.back()

    def draw(self, surface: Surface) -> None:
        self.ui.keys["escape"] = self.window.back
        if self._waited > PATIENCE:
            draw_compiling(surface, surface.get_rect().center, self._waited)


def draw_compiling(surface: Surface, centre: tuple[int, int], clock: float) -> None:
    x, y = centre
    torch = art.icon("lights", "torch", px(96)).copy()
    torch.set_alpha(round(150 + 105 * flicker(clock)))
    surface.blit(torch, torch.get_rect(midbottom=(x, y)))
    text.write(surface, COMPILING, theme.MUTED, midtop=(x, y + px(16)))
