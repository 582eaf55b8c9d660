"""What the pages of a run have in common."""

import re
from collections.abc import Callable

from pygame import Rect

from ...gauntlet.run import Run
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, typeset
from ..ui.theme import Color
from ..ui.widgets import Ui

Commit = Callable[[Run], None]
"""Makes a run the present one, and saves it."""

GAP = 10
_FOOTER, _BUTTON = 42, 140


class Page:
    clock = 0.0
    """The seconds for which the page has been shown."""

    def draw(self, ui: Ui, room: Rect) -> None:
        raise NotImplementedError

    def hear(self, letters: str) -> None:
        """Take text that was typed."""

    def draw_over(self, ui: Ui) -> None:
        """Draw any dialog of the page's own, after the rest of the screen is drawn."""


def columns(room: Rect, count: int) -> list[Rect]:
    pitch = (room.width + px(GAP)) / count
    wide = round(pitch) - px(GAP)
    return [Rect(room.x + round(n * pitch), room.y, wide, room.height) for n in range(count)]


def cut_top(room: Rect, height: int, gap: int = GAP) -> Rect:
    """Take a strip off the room, which shrinks. The height is in real pixels."""
    strip = Rect(room.topleft, (room.width, height))
    room.update(room.x, strip.bottom + px(gap), room.width, room.height - height - px(gap))
    return strip


def cut_bottom(room: Rect, height: int) -> Rect:
    room.height -= height + px(GAP)
    return Rect(room.x, room.bottom + px(GAP), room.width, height)


def inside(ui: Ui, rect: Rect) -> Rect:
    """Draw a panel, and give the room within it."""
    ui.panel(rect)
    return rect.inflate(-2 * px(GAP), -2 * px(GAP))


def draw_title(ui: Ui, room: Rect, title: str, words: str, color: Color = theme.TEXT) -> None:
    strip = cut_top(room, px(44), 6)
    x = text.write(
        ui.surface, title, color, 30, True, strip.width, midleft=strip.midleft
    ).right + px(16)
    ui.write(words, width=max(1, strip.right - x), midleft=(x, strip.centery + px(5)))


def draw_story(ui: Ui, room: Rect, words: str) -> None:
    """Draw text in a panel cut from the top half of `room`. Blank lines separate paragraphs."""
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", words.strip())]
    sheet = tuple(Line(part, gap=8 * bool(place)) for place, part in enumerate(paragraphs))
    if words:
        high = typeset(sheet, room.width - 4 * px(GAP)).height + 2 * px(GAP)
        panel = inside(ui, cut_top(room, min(high, room.height // 2)))
        draw_sheet(ui.surface, sheet, panel.inflate(-2 * px(GAP), 0))


def draw_footer(ui: Ui, room: Rect, buttons: list[Button], hint: Sheet = ()) -> None:
    strip, wide = cut_bottom(room, px(_FOOTER)), len(buttons) * px(_BUTTON + 8)
    ui.row(Rect(strip.right - wide + px(8), strip.y, wide - px(8), strip.height), buttons)
    strip.width -= wide + px(GAP)
    strip.y += max(0, strip.height - typeset(hint, strip.width).height) // 2
    draw_sheet(ui.surface, hint, strip)
