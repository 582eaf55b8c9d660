"""Widgets that are declared as they are drawn, so that they never lag behind the fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Event, Rect, Surface

from . import text, theme
from .sheet import Sheet, typeset
from .theme import Color

Press = Callable[[], object]
Pixel = tuple[int, int]

_TIP_WIDTH, _PADDING = 270, 10
_TIP_PLACES = (
    ("midbottom", "midtop"),
    ("midtop", "midbottom"),
    ("midleft", "midright"),
    ("midright", "midleft"),
    ("bottomleft", "topright"),
    ("bottomright", "topleft"),
    ("topleft", "bottomright"),
    ("topright", "bottomleft"),
)
"""A point of a tooltip and the point of its subject that it is set on, the best first."""


class Spot(NamedTuple):
    """A part of the screen that takes the pointer from whatever is under it."""

    rect: Rect
    label: str = ""
    press: Press | None = None
    drag: Callable[[Pixel], object] | None = None
    scroll: Callable[[int], object] | None = None


class Button(NamedTuple):
    label: str
    press: Press | None
    """None while it is disabled."""
    key: str = ""
    """As pygame names it."""
    detail: str = ""
    tip: Sheet = ()
    lit: bool = False
    centred: bool = True
    """If it has only a label."""


class Ui:
    """Input goes to the spots and keys of the frame that was drawn last."""

    surface: Surface

    def __init__(self) -> None:
        self.pointer: Pixel = (-1, -1)
        self.spots: list[Spot] = []
        self.keys: dict[str, Press] = {}
        self._hovered: Spot | None = None
        self._dragged: Spot | None = None
        self._tip: tuple[Sheet, Rect, Sequence[Rect]] | None = None

    def begin(self, surface: Surface) -> None:
        self._hovered = self.under_pointer()
        self.surface, self.spots, self.keys, self._tip = surface, [], {}, None

    def under_pointer(self) -> Spot | None:
        return next((s for s in reversed(self.spots) if s.rect.collidepoint(self.pointer)), None)

    def handle(self, event: Event) -> bool:
        """Whether a widget took the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer = event.pos
        spot, press = self.under_pointer(), None
        if event.type == pygame.KEYDOWN:
            press = self.keys.get(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        elif event.type == pygame.MOUSEWHEEL and spot and spot.scroll:
            spot.scroll(event.y)
            return True
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and spot:
            self._dragged, press = spot, spot.press
        if self._dragged and self._dragged.drag and hasattr(event, "pos"):
            self._dragged.drag(event.pos)
            return True
        if press:
            # What was drawn may no longer hold, so nothing more is pressed before the next frame.
            self.spots, self.keys = [Spot(spot.rect) for spot in self.spots], {}
            press()
        return press is not None

    def add(self, spot: Spot, tip: Sheet = ()) -> bool:
        """Whether the pointer is on it."""
        self.spots.append(spot)
        hovered = self._hovered is not None and self._hovered.rect == spot.rect
        if hovered and tip:
            self.tip(tip, spot.rect)
        return hovered

    def tip(self, sheet: Sheet, beside: Rect, avoid: Sequence[Rect] = ()) -> None:
        self._tip = sheet, beside, avoid

    def panel(self, rect: Rect, edge: Color = theme.EDGE) -> None:
        self.add(Spot(rect))
        box(self.surface, rect, theme.PANEL, edge, 8)

    def bar(self, rect: Rect) -> None:
        """A part of the frame around the board."""
        self.add(Spot(rect))
        self.surface.fill(theme.PANEL, rect)
        pygame.draw.rect(self.surface, theme.RAISED, rect.inflate(2, 2), 1)

    def shut_out(self) -> None:
        """Dim all that has been drawn, and take its input away."""
        self.spots, self.keys, self._tip = [Spot(self.surface.get_rect())], {}, None
        self.surface.fill((130, 130, 140), special_flags=pygame.BLEND_RGB_MULT)

    def button(self, rect: Rect, button: Button) -> None:
        label, press, key, detail, tip, lit, centred = button
        hovered = self.add(Spot(rect, label, press), tip)
        fill = theme.EMBER if lit else theme.RAISED if press else theme.PANEL
        if hovered and press:
            fill = theme.mix(fill, theme.TEXT, 0.09)
        box(self.surface, rect, fill, theme.GOLD if lit else theme.EDGE if press else theme.RAISED)
        color = theme.GOLD if lit else theme.TEXT if press else theme.FAINT
        quiet, room = theme.MUTED if press else theme.FAINT, rect.inflate(-18, 0)
        y = room.centery + 10 * bool(detail)
        if key:
            if press:
                self.keys[key] = press
            room.width -= _keycap(self.surface, key, quiet, (room.right + 3, y)).width + 2
        if detail:
            wide, top = rect.width - 18, (room.x, y - 20)
            text.write(self.surface, label, color, bold=True, width=wide, midleft=top)
            text.write(self.surface, detail, quiet, text.SMALL, width=room.w, midleft=(room.x, y))
        elif key or not centred:
            text.write(self.surface, label, color, width=room.width, midleft=room.midleft)
        else:
            text.write(self.surface, label, color, width=room.width + 10, center=room.center)

    def row(self, rect: Rect, buttons: list[Button], gap: int = 8) -> None:
        """Buttons of equal width that fill a rectangle."""
        pitch = (rect.width + gap) // max(1, len(buttons))
        for place, button in enumerate(buttons):
            self.button(Rect(rect.x + place * pitch, rect.y, pitch - gap, rect.height), button)

    def finish(self) -> None:
        if self._tip is None:
            return
        sheet, beside, avoid = self._tip
        image, screen = typeset(sheet, _TIP_WIDTH), self.surface.get_rect()
        image = image.subsurface(0, 0, image.get_bounding_rect().right, image.height)
        rect = image.get_rect().inflate(2 * _PADDING, 2 * _PADDING - 4)
        around = beside.inflate(16, 16)
        places = [rect.move_to(**{own: getattr(around, its)}) for own, its in _TIP_PLACES]
        rect = min(
            (place.clamp(screen.inflate(-8, -8)) for place in places),
            key=lambda place: (place.colliderect(beside), len(place.collidelistall(avoid))),
        )
        box(self.surface, rect, theme.PANEL, theme.FAINT)
        self.surface.blit(image, image.get_rect(center=rect.center))


def _keycap(surface: Surface, key: str, color: Color, midright: Pixel) -> Rect:
    name = {"escape": "Esc", "return": "Enter"}.get(key, key.title())
    image = text.rendered(name, color, text.SMALL - 1)
    cap = Rect(0, 0, max(16, image.width + 8), 16).move_to(midright=midright)
    box(surface, cap, theme.PANEL, theme.EDGE, 3)
    surface.blit(image, image.get_rect(center=cap.center))
    return cap


def box(surface: Surface, rect: Rect, fill: Color, edge: Color, radius: int = 5) -> None:
    pygame.draw.rect(surface, fill, rect, border_radius=radius)
    pygame.draw.rect(surface, edge, rect, 1, border_radius=radius)


def meter(surface: Surface, rect: Rect, share: float, color: Color) -> None:
    pygame.draw.rect(surface, theme.mix(theme.NIGHT, color, 0.2), rect)
    if share > 0:
        filled = max(1, round(rect.width * min(1, share)))
        pygame.draw.rect(surface, color, (*rect.topleft, filled, rect.height))
