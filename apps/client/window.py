"""The window, its loop, and the stack of screens that it shows."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from ...engine import GloamError
from .control.settings import Settings, change_settings, read_settings
from .sound import Speaker
from .ui import art, theme
from .ui.scale import set_scale
from .ui.spots import ARROWS
from .ui.widgets import Ui

SIZE, SMALLEST = (1280, 800), (960, 600)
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
        """It has come to the top of the stack, for the first time or again."""

    def take(self, path: Path) -> None:
        """A file was dropped on the window. The first screen is told, whichever is on top."""

    def leave(self) -> None:
        """It is taken off the stack, or the window is closing."""


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
            pygame.font.init()
            wide, high = pygame.display.get_desktop_sizes()[0]
            size = size or (min(SIZE[0], wide), min(SIZE[1], high))
            self.native = pygame.Window("Gloam", size, resizable=True)
        except pygame.error as error:
            raise GloamError(f"no window can be opened: {error}") from None
        self.native.minimum_size = SMALLEST
        if icon := art.picture("lights", "torch", 64):
            self.native.set_icon(icon)
        self.screens: list[Screen] = []
        self.notice = ""
        """What a screen that has gone still has to say: in the menu, or else in the terminal."""
        try:
            self.settings = read_settings()
        except GloamError as error:
            self.settings, self.notice = Settings(), f"The usual settings are in use. {error}"
        self.speaker = Speaker(self.settings.muted)
        self.held: set[int] = set()
        """The keys that are down, but for the arrows."""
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
        """The one that is set, or else the largest at which the screens still fit."""
        fits = min(have / need for have, need in zip(self.surface.size, SMALLEST, strict=True))
        return min(self.settings.scale, max(1, int(fits * _SCALE_STEPS)) / _SCALE_STEPS)

    def configure(self, **changes: object) -> str:
        """Gives words that say why they are not stored, if they are not."""
        self.settings = replace(self.settings, **changes)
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
        for event in filter(self._is_news, events):
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.close()
            elif event.type == pygame.DROPFILE and self.screens:
                while len(self.screens) > 1:  # each saves what it holds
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

    def _is_news(self, event: Event) -> bool:
        """Only arrows repeat: a held Space must not end one turn after another."""
        if event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.KEYDOWN and event.key not in ARROWS:
            if event.key in self.held:
                return False
            self.held.add(event.key)
        return True
