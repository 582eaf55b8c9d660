"""Messages over the screen: a dialog with buttons, or a banner."""

from pygame import Rect

from ..ui import text, theme
from ..ui.art import box
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, snug, typeset
from ..ui.theme import Color
from ..ui.widgets import Ui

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
    """Draw words along the top of the board. Unlike a dialog, a banner blocks no input."""
    image = snug((Line(words, color),), max(1, over.width - px(60)))
    rect = image.get_rect(midtop=(over.centerx, over.top + px(16)))
    box(ui.surface, rect.inflate(px(28), px(12)), theme.PANEL, theme.EDGE, 8)
    ui.surface.blit(image, rect)
