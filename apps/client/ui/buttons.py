"""What a button is, and how it looks."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

from . import art, text, theme
from .art import box
from .scale import px
from .sheet import Icon, Sheet, drawn
from .spots import Press
from .theme import Color

_KEY_NAMES = {"escape": "Esc", "return": "Enter"}
_TILE = 64
"""From this height, an icon stands above the label instead of beside it."""

Write = Callable[..., Rect]
"""`Ui.write`, through which a label that is cut short gets its tooltip."""


class Button(NamedTuple):
    label: str
    press: Press | None
    """None while it is disabled."""
    key: str = ""
    """The button's hotkey, as pygame names it."""
    detail: str = ""
    tip: Sheet = ()
    lit: bool = False
    icon: Icon | None = None
    corner: str = ""
    """A number in the corner of a tile."""


def draw_button(surface: Surface, write: Write, rect: Rect, button: Button, hovered: bool) -> None:
    lit, live = button.lit, button.press is not None
    fill = theme.EMBER if lit else theme.RAISED if live else theme.PANEL
    if hovered and live:
        fill = theme.mix(fill, theme.TEXT, 0.09)
    box(surface, rect, fill, theme.GOLD if lit else theme.EDGE if live else theme.RAISED)
    color = theme.GOLD if lit else theme.TEXT if live else theme.FAINT
    quiet = theme.MUTED if live else theme.FAINT
    if button.icon and rect.height >= px(_TILE):
        _draw_tile(surface, rect, button, color, quiet)
        return
    room = rect.inflate(-px(18), 0)
    if button.icon:
        image = _icon(button, min(rect.height - px(6), px(34)))
        surface.blit(image, image.get_rect(midleft=(rect.x + px(6), rect.centery)))
        room.x, room.width = room.x + image.width + px(4), room.width - image.width - px(4)
    whole, y = room.width, room.centery + px(9) * bool(button.detail)
    if button.key:
        cap = _keycap(surface, button.key, quiet, midright=(room.right + px(3), y))
        room.width -= cap.width + px(2)
    if button.detail:
        write(button.label, color, bold=True, width=whole, midleft=(room.x, y - px(18)))
        text.write(surface, button.detail, quiet, text.SMALL, width=room.w, midleft=(room.x, y))
    elif button.key or button.icon:
        write(button.label, color, width=room.width, midleft=room.midleft)
    else:
        write(button.label, color, width=room.width + px(10), center=room.center)


def _draw_tile(surface: Surface, rect: Rect, button: Button, color: Color, quiet: Color) -> None:
    image, inside = _icon(button, rect.height - px(40)), rect.inflate(-px(8), -px(8))
    y = surface.blit(image, image.get_rect(midtop=inside.midtop)).bottom
    x, width = rect.centerx, rect.width - px(4)
    text.write(surface, button.label, color, text.SMALL, True, width, midtop=(x, y))
    text.write(surface, button.detail, quiet, text.SMALL - 1, width=width, midtop=(x, y + px(15)))
    if button.key:
        _keycap(surface, button.key, quiet, topleft=inside.topleft)
    if button.corner:
        ink, y = theme.MAGIC if button.press else quiet, inside.y + px(8)
        pip = art.polygon(px(10), 4, ink, ink)
        x = surface.blit(pip, pip.get_rect(midright=(inside.right, y))).left - px(1)
        text.write(surface, button.corner, ink, text.SMALL, True, midright=(x, y))


def _icon(button: Button, size: int) -> Surface:
    assert button.icon
    image = drawn(button.icon, size)
    return image if button.press else art.dimmed(image)


def _keycap(surface: Surface, key: str, color: Color, **anchor: tuple[int, int]) -> Rect:
    image = text.rendered(_KEY_NAMES.get(key, key.title()), color, text.SMALL - 1)
    cap = Rect(0, 0, max(px(16), image.width + px(8)), px(16)).move_to(**anchor)
    box(surface, cap, theme.PANEL, theme.EDGE, 3)
    surface.blit(image, image.get_rect(center=cap.center))
    return cap
