"""A message in the middle of the screen, with buttons."""

from pygame import Rect

from ..ui import text, theme
from ..ui.sheet import Line, Sheet, draw_sheet, typeset
from ..ui.theme import Color
from ..ui.widgets import Button, Ui

_WIDTH, _PADDING, _BUTTONS = 580, 28, 40


def draw_dialog(
    ui: Ui, headline: str, body: Sheet, buttons: list[Button], color: Color = theme.GOLD
) -> None:
    ui.shut_out()
    screen, inner = ui.surface.get_rect(), _WIDTH - 2 * _PADDING
    sheet = (Line(headline, color, text.HUGE, True), *body)
    height = min(typeset(sheet, inner).height, screen.height - 160)
    panel = Rect(0, 0, _WIDTH, height + _BUTTONS + 2 * _PADDING + 8)
    panel.center = screen.center
    ui.panel(panel)
    x = panel.x + _PADDING
    draw_sheet(ui.surface, sheet, Rect(x, panel.y + _PADDING - 10, inner, height))
    ui.row(Rect(x, panel.bottom - _PADDING - _BUTTONS, inner, _BUTTONS), buttons)


def draw_banner(ui: Ui, words: str, over: Rect) -> None:
    """A line along the top of the board, which takes no input away."""
    image = text.rendered(text.shortened(words, over.width - 60), theme.GOLD)
    rect = image.get_rect(midtop=(over.centerx, over.top + 18))
    ui.panel(rect.inflate(28, 14))
    ui.surface.blit(image, rect)
