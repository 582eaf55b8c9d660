"""A tooltip, set beside its subject and over as little else as can be."""

from collections.abc import Sequence

from pygame import Rect, Surface

from . import theme
from .art import box
from .scale import px
from .sheet import Sheet, snug

_WIDTH, _PADDING = 280, 10
_PLACES = (
    ("midbottom", "midtop"),
    ("midtop", "midbottom"),
    ("midleft", "midright"),
    ("midright", "midleft"),
    ("bottomleft", "topright"),
    ("bottomright", "topleft"),
    ("topleft", "bottomright"),
    ("topright", "bottomleft"),
)
"""Ways to place a tooltip, best first: a point of it, and the subject's point to put it on."""


def draw_tip(surface: Surface, sheet: Sheet, beside: Rect, avoid: Sequence[Rect]) -> None:
    image = snug(sheet, px(_WIDTH))
    rect = image.get_rect().inflate(px(2 * _PADDING), px(2 * _PADDING - 4))
    around = beside.inflate(px(16), px(16))
    places = [rect.move_to(**{own: getattr(around, its)}) for own, its in _PLACES]
    rect = min(
        (place.clamp(surface.get_rect().inflate(-8, -8)) for place in places),
        key=lambda place: (place.colliderect(beside), len(place.collidelistall(avoid))),
    )
    box(surface, rect, theme.PANEL, theme.FAINT)
    surface.blit(image, image.get_rect(center=rect.center))
