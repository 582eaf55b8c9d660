"""Keys on any layout. SDL's keycode is what a key types, and its scancode is where it is."""

from string import ascii_uppercase, digits

import pygame
from pygame import Event

PANS = {
    pygame.KSCAN_W: (0, 1),
    pygame.KSCAN_A: (1, 0),
    pygame.KSCAN_S: (0, -1),
    pygame.KSCAN_D: (-1, 0),
}
FIT = pygame.KSCAN_Z
"""A scancode like the pan keys, since on AZERTY the letter Z is one of the pan keys."""

_US = {getattr(pygame, f"KSCAN_{c}"): ord(c.lower()) for c in ascii_uppercase + digits}
_US |= {pygame.KSCAN_MINUS: pygame.K_MINUS, pygame.KSCAN_EQUALS: pygame.K_EQUALS}
"""For each scancode, the keycode that it has on a US keyboard."""
_LATIN = range(ord("!"), ord("ɏ"))


def _scancode_of(keycode: int) -> int:
    """0 if the layout lacks the key. This is pygame's only way to `SDL_GetScancodeFromKey`."""
    return pygame.key.ScancodeWrapper(range(512))[keycode]  # pyright: ignore[reportArgumentType]


def translated(event: Event) -> Event:
    """Treat a key as the US key in its position if the layout lacks that key, as Russian does."""
    scancode = getattr(event, "scancode", 0) or _scancode_of(event.key)
    stands_in = scancode in _US and not _scancode_of(_US[scancode])
    key, mod = _US[scancode] if stands_in else event.key, getattr(event, "mod", 0)
    return Event(event.type, event.dict, key=key, scancode=scancode, mod=mod)


def label_at(scancode: int) -> str:
    """What is printed on a key. Keyboards for other scripts bear the US letters too."""
    typed = (code for code in _LATIN if _scancode_of(code) == scancode)
    return chr(next(typed, _US[scancode])).upper()


def zoom_labels() -> str:
    less = "−" if _scancode_of(pygame.K_MINUS) else label_at(pygame.KSCAN_MINUS)
    return f"+ and {less}"
