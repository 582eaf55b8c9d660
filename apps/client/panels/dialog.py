"""A message in the middle of the screen, with buttons."""

from pygame import Rect

from ..ui import text, theme
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, typeset
from ..ui.theme import Color
from ..ui.widgets import Button, Ui, box

_WIDTH, _PADDING, _BUTTONS = 620, 28, 40


def draw_dialog(
    ui: Ui, headline: str, body: Sheet, buttons: list[Button], color: Color = theme.GOLD
) -> None:
    ui.shut_out()
    screen, padding, row = ui.surface.get_rect(), px(_PADDING), px(_BUTTONS)
    sheet, inner = (Line(headline, color, text.HUGE, True), *body), px(_WIDTH) - 2 * padding
    height = min(typeset(sheet, inner).height, screen.height - px(120))
    panel = Rect(0, 0, px(_WIDTH), height + row + 2 * padding + px(8))
    panel.center = screen.center
    ui.panel(panel)
    x = panel.x + padding
    draw_sheet(ui.surface, sheet, Rect(x, panel.y + padding - px(10), inner, height))
    ui.row(Rect(x, panel.bottom - padding - row, inner, row), buttons)


def draw_banner(ui: Ui, words: str, over: Rect, color: Color = theme.GOLD) -> None:
    """A line along the top of the board, which takes no input away."""
    image = text.rendered(text.shortened(words, over.width - px(60)), color)
    rect = image.get_rect(midtop=(over.centerx, over.top + px(16)))
    box(ui.surface, rect.inflate(px(28), px(12)), theme.PANEL, theme.EDGE, 8)
    ui.surface.blit(image, rect)
