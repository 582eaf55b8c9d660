"""Widgets that are declared as they are drawn, so that they never lag behind the fight."""

from collections.abc import Sequence

import pygame
from pygame import Event, Rect, Surface
from pygame.typing import Point

from . import text, theme
from .art import box
from .buttons import Button, draw_button
from .scale import px
from .sheet import Sheet, note
from .spots import ARROWS, Pixel, Press, Spot, nearest, spot_at, stops
from .theme import Color
from .tips import draw_tip


class Ui:
    """Input goes to the spots and keys of the frame that was drawn last."""

    surface: Surface

    def __init__(self) -> None:
        self.pointer: Pixel = (-1, -1)
        self.focus: Pixel | None = None
        """Where the keyboard points, until the mouse moves."""
        self.steering = True
        """Whether the arrows and Tab move the focus in this frame, rather than go to the screen."""
        self.spots: list[Spot] = []
        self.keys: dict[str, Press] = {}
        self.scrolls: dict[object, tuple[int, object]] = {}
        """For each list, its first row and the choice that it last showed."""
        self.popup: Rect | None = None
        """A menu that is open in this frame. Every tooltip is set beside it."""
        self._hovered: Spot | None = None
        self._dragged: Spot | None = None
        self._tip: tuple[Sheet, Rect, Sequence[Rect]] | None = None

    def begin(self, surface: Surface) -> None:
        self._hovered = self._focused() if self.focus else self.under_pointer()
        self.surface, self.spots, self.keys, self._tip = surface, [], {}, None
        self.popup = None

    def under_pointer(self) -> Spot | None:
        return spot_at(self.spots, self.pointer)

    def _focused(self) -> Spot | None:
        return spot_at(self.spots, self.focus, parts=False) if self.focus else None

    def handle(self, event: Event) -> bool:
        """Whether a widget took the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer, self.focus = event.pos, None
        spot, press = self.under_pointer(), None
        if event.type == pygame.KEYDOWN:
            if self.steering and self._steer(event):
                return True
            name = "return" if event.key == pygame.K_KP_ENTER else pygame.key.name(event.key)
            focused = self._focused() if name == "return" else None
            press = (focused and focused.press) or self.keys.get(name)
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
            self._expire()
            press()
        return press is not None

    def _expire(self) -> None:
        """What was drawn may no longer hold, so nothing more is pressed before the next frame."""
        self.spots = [s._replace(press=None, steer=None, drag=None) for s in self.spots]
        self.keys = {}

    def _steer(self, event: Event) -> bool:
        if event.key not in ARROWS and event.key != pygame.K_TAB:
            return False
        every, now = stops(self.spots), self._focused()
        if not every:
            return True
        if now is None or now not in every:
            now = every[0]
        elif event.key == pygame.K_TAB:
            backward = event.mod & pygame.KMOD_SHIFT
            now = every[(every.index(now) + (-1 if backward else 1)) % len(every)]
        elif now.steer and now.steer(*ARROWS[event.key]):
            self._expire()
        else:
            now = nearest(every, now, ARROWS[event.key])
        self.focus = now.rect.center
        return True

    def add(self, spot: Spot, tip: Sheet = ()) -> bool:
        """Add a spot, and return whether the pointer or the focus is on it."""
        self.spots.append(spot._replace(tip=tip))
        if self.focus and spot.steer and spot.label and self._hovered:
            # A picker keeps the focus even if a new choice moves the picker.
            self.focus = spot.rect.center if spot.label == self._hovered.label else self.focus
        hovered = self._hovered is not None and self._hovered.rect == spot.rect
        if hovered and tip:
            self.tip(tip, spot.rect)
        return hovered

    def tip(self, sheet: Sheet, beside: Rect, avoid: Sequence[Rect] = ()) -> None:
        self._tip = sheet, beside, avoid

    def write(
        self,
        words: str,
        color: Color = theme.TEXT,
        size: int = text.BODY,
        bold: bool = False,
        *,
        width: int,
        **anchor: Point,
    ) -> Rect:
        """Like `text.write`, but words that are cut short are shown whole in a tooltip."""
        rect = text.write(self.surface, words, color, size, bold, width, **anchor)
        is_cut = text.fitted(words, width, size, bold)[0] != text.printable(words)
        if is_cut and not self._tip and self._is_pointed_at(rect):
            self.tip((note(words, theme.TEXT),), rect)
        return rect

    def _is_pointed_at(self, label: Rect) -> bool:
        """Whether the pointer is on the label, or anywhere on the button that it labels."""
        beneath = spot_at(self.spots, label.center)
        if (beneath and beneath.rect) != (self._hovered and self._hovered.rect):
            return False
        return bool(beneath and beneath.press) or label.collidepoint(self.pointer)

    def panel(self, rect: Rect, edge: Color = theme.EDGE) -> None:
        self.add(Spot(rect))
        box(self.surface, rect, theme.PANEL, edge, 8)

    def bar(self, rect: Rect) -> None:
        """A part of the frame around the board."""
        self.add(Spot(rect))
        self.surface.fill(theme.PANEL, rect)
        pygame.draw.rect(self.surface, theme.RAISED, rect.inflate(2, 2), 1)

    def capture(self) -> None:
        """Let only the spots added from now on take the focus."""
        self.spots, self.steering = [spot._replace(part=True) for spot in self.spots], True

    def shut_out(self) -> None:
        """Dim all that has been drawn, and take its input away."""
        self.spots, self.keys, self._tip = [Spot(self.surface.get_rect())], {}, None
        self.steering, self.popup = True, None
        self.surface.fill((130, 130, 140), special_flags=pygame.BLEND_RGB_MULT)

    def button(self, rect: Rect, button: Button) -> bool:
        """Draw a button, and return whether the pointer or the focus is on it."""
        hovered = self.add(Spot(rect, button.label, button.press), button.tip)
        if button.key and button.press:
            self.keys[button.key] = button.press
        draw_button(self.surface, self.write, rect, button, hovered)
        return hovered

    def row(self, rect: Rect, buttons: list[Button], gap: int = 8) -> None:
        """Buttons of equal width that fill a rectangle."""
        pitch = (rect.width + px(gap)) // max(1, len(buttons))
        for place, button in enumerate(buttons):
            self.button(Rect(rect.x + place * pitch, rect.y, pitch - px(gap), rect.height), button)

    def finish(self) -> None:
        if not self.steering:
            self.focus = None
        if (focused := self._focused()) and stops([focused]):
            ring = focused.rect.inflate(px(4), px(4))
            pygame.draw.rect(self.surface, theme.TEXT, ring, px(2), border_radius=px(7))
        if self._tip:
            sheet, beside, avoid = self._tip
            draw_tip(self.surface, sheet, self.popup or beside, avoid)
