"""The window, its loop, and the stack of screens that it shows."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import pygame
from pygame import Event, Surface

from ...engine import GloamError
from .control.settings import Settings, change_settings, changed, read_settings
from .sound import Speaker
from .ui import art, theme
from .ui.keys import translated
from .ui.scale import set_scale
from .ui.spots import ARROWS, ENTERS
from .ui.widgets import Ui

SIZE, SMALLEST = (1280, 800), (960, 600)
"""Beyond `SIZE`, the automatic scale grows with the window."""
_SHARE_OF_DESKTOP = 0.85
_FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1
"""A stall counts as no more seconds than this, so that it skips no animation."""
_REPEAT = 300, 60
"""The milliseconds before a held arrow repeats, and between repeats."""
_SCALE_STEPS = 20


def finds_real_driver() -> bool:
    """With no display to reach, SDL falls back on a driver that shows nothing."""
    try:
        pygame.display.init()
        return pygame.display.get_driver() not in ("offscreen", "dummy")
    except pygame.error:
        return False
    finally:
        pygame.display.quit()


def _opening_size() -> tuple[int, int]:
    """The window's first size, which leaves room for the title bar and the desktop's panels."""
    wide, high = (round(n * _SHARE_OF_DESKTOP) for n in pygame.display.get_desktop_sizes()[0])
    return max(SMALLEST[0], min(wide, high * 16 // 9)), max(SMALLEST[1], high)


class Screen:
    def __init__(self, window: Window) -> None:
        self.window, self.ui = window, Ui()

    def handle(self, event: Event) -> None:
        """Take input that no widget wanted."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """Called when the screen comes to the top of the stack, for the first time or again."""

    def take(self, path: Path) -> None:
        """A file was dropped on the window. The first screen is told, whichever is on top."""

    def leave(self) -> None:
        """Called when the screen is taken off the stack, or the window is closing."""


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
            pygame.font.init()
            self.native = pygame.Window("Gloam", size or _opening_size(), resizable=True)
        except pygame.error as error:
            raise GloamError(f"no window can be opened: {error}") from None
        self.native.minimum_size = SMALLEST
        if icon := art.picture("lights", "torch", 64):
            self.native.set_icon(icon)
        self.screens: list[Screen] = []
        self.notice = ""
        """A message from a closed screen. It is shown in the menu, or else in the terminal."""
        try:
            self.settings = read_settings()
        except GloamError as error:
            self.settings, self.notice = Settings(), f"The usual settings are in use. {error}"
        self.speaker = Speaker(self.settings.muted)
        if self.settings.fullscreen:
            self.native.set_fullscreen(desktop=True)
        self.held: dict[int, int] = {}
        """The keycodes of the keys that are down, except the arrows, by scancode."""
        pygame.key.set_repeat(*_REPEAT)
        gc.freeze()  # the collector would otherwise walk every library's objects, and drop frames

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.close()
        finally:
            set_scale(1)
            self.speaker.close()
            self.native.destroy()
            pygame.display.quit()
        if self.notice:
            print(self.notice)

    @property
    def surface(self) -> Surface:
        return self.native.get_surface()

    @property
    def scale(self) -> float:
        """The scale in the settings, or else the largest at which the screens still fit."""
        wanted = self.settings.scale or max(1, self._scale_that_fits(SIZE))
        return min(wanted, self._scale_that_fits(SMALLEST))

    def _scale_that_fits(self, size: tuple[int, int]) -> float:
        fits = min(have / need for have, need in zip(self.surface.size, size, strict=True))
        return max(1, int(fits * _SCALE_STEPS)) / _SCALE_STEPS

    def configure(self, **changes: Any) -> str:
        """Change and store settings. Returns why they could not be stored, or "" if they were."""
        self.settings = changed(self.settings, **changes)
        if changes.get("fullscreen"):
            self.native.set_fullscreen(desktop=True)
        elif "fullscreen" in changes:
            self.native.set_windowed()
        self.speaker.muted = self.settings.muted
        try:
            change_settings(**changes)
        except GloamError as error:
            return f"The settings are not saved. {error}"
        return ""

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.enter()

    def swap(self, screen: Screen) -> None:
        self.screens.pop().leave()
        self.push(screen)

    def back(self) -> None:
        self.screens.pop().leave()
        if self.screens:
            self.screens[-1].enter()

    def close(self) -> None:
        while self.screens:
            self.screens.pop().leave()

    def run(self, first: Screen) -> None:
        self.push(first)
        clock = pygame.Clock()
        while self.screens:
            seconds = min(clock.tick(_FRAMES_A_SECOND) / 1000, _LONGEST_FRAME)
            self.frame(pygame.event.get(), seconds)
            self.native.flip()

    def frame(self, events: Iterable[Event], seconds: float) -> None:
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                event = translated(event)
                if self._takes_key(event):
                    continue
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.close()
            elif event.type == pygame.DROPFILE and self.screens:
                while len(self.screens) > 1:  # each screen saves its state as it closes
                    self.back()
                self.screens[0].take(Path(event.file))
            if self.screens and not self.screens[-1].ui.handle(event):
                self.screens[-1].handle(event)
            elif event.type == pygame.MOUSEBUTTONDOWN:
                self.speaker.play("click")
        if self.screens:
            self.screens[-1].update(seconds)
        if self.screens:
            set_scale(self.scale)
            screen, surface = self.screens[-1], self.surface
            surface.fill(theme.NIGHT)
            screen.ui.begin(surface)
            screen.draw(surface)
            screen.ui.finish()

    def _takes_key(self, event: Event) -> bool:
        """Whether the window keeps a key from the screens. A held Space must not end many turns."""
        if event.type == pygame.KEYUP:
            self.held.pop(event.scancode, None)
            return False
        if event.scancode in self.held:
            return True
        if event.key not in ARROWS:
            self.held[event.scancode] = event.key
        # Alt+Tab and the like belong to the desktop
        alt = bool(event.mod & pygame.KMOD_ALT)
        if event.key == pygame.K_F11 or (alt and event.key in ENTERS):
            self.configure(fullscreen=not self.settings.fullscreen)
            return True
        return alt
