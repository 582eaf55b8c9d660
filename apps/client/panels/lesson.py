"""The tutorial's card, above the board."""

from functools import partial

from pygame import Rect

from ..control.tutorial import LESSONS, Tutorial
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, typeset
from ..ui.widgets import Ui

HEIGHT = 84
_PADDING, _SKIP = 14, 84


def draw_lesson(ui: Ui, room: Rect, tutorial: Tutorial) -> None:
    if not (lesson := tutorial.lesson):
        return
    panel = room.inflate(-px(20), -px(10)).move(0, px(4))
    ui.panel(panel, theme.GOLD)
    words = f"{LESSONS.index(lesson) + 1} of {len(LESSONS)}   {lesson.heading}"
    sheet = Line(words, theme.GOLD, text.BODY, True), Line(lesson.words)
    image = typeset(sheet, panel.width - px(3 * _PADDING + _SKIP))
    ui.surface.blit(image, image.get_rect(midleft=(panel.x + px(_PADDING), panel.centery)))
    skip = Rect(0, 0, px(_SKIP), px(32))
    skip.midright = panel.right - px(_PADDING), panel.centery
    ui.button(skip, Button("Next", partial(tutorial.note, lesson.deed), "l"))
