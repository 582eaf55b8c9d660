"""Short-lived pictures of what has just happened."""

import math
from dataclasses import dataclass

import pygame
from pygame import Surface, Vector2

from ....components.record import Cell
from ..ui import text, theme
from ..ui.art import box, glow
from ..ui.scale import px
from ..ui.sheet import Line, snug
from ..ui.theme import Color
from .camera import Camera

_GOLDEN_ANGLE = 137.5
"""Turning by this angle scatters sparks evenly without random numbers."""


@dataclass(kw_only=True)
class Effect:
    seconds: float
    age: float = 0

    @property
    def progress(self) -> float:
        return max(0, min(1, self.age / self.seconds))

    def draw(self, surface: Surface, camera: Camera) -> None:
        """Draw over the figures."""


@dataclass
class Motion(Effect):
    """Shifts a figure from the cell where the scene has it."""

    figure: int
    toward: Vector2

    def offset(self) -> Vector2:
        raise NotImplementedError


class Slide(Motion):
    def offset(self) -> Vector2:
        return self.toward * (1 - self.progress) - (0, 0.1 * math.sin(math.pi * self.progress))


class Lunge(Motion):
    def offset(self) -> Vector2:
        return self.toward * 0.45 * math.sin(math.pi * self.progress**2)


class Shudder(Motion):
    def offset(self) -> Vector2:
        return self.toward * 0.12 * math.sin(self.progress * 16) * (1 - self.progress)


@dataclass
class Stroke(Effect):
    """Something that passes from one cell to another."""

    start: Cell
    end: Cell
    color: Color

    def ends(self, camera: Camera) -> tuple[Vector2, Vector2]:
        return Vector2(camera.rect(self.start).center), Vector2(camera.rect(self.end).center)


class Slash(Stroke):
    def draw(self, surface: Surface, camera: Camera) -> None:
        start, end = self.ends(camera)
        blade = (end - start).normalize() * camera.size * 0.8
        sweep = [(110 * self.progress - 15 * n - 10, math.sin(n * math.pi / 6)) for n in range(7)]
        outer = [end + blade.rotate(turn) - blade * 0.8 for turn, _ in sweep]
        inner = [end + blade.rotate(turn) * (1 - 0.2 * wide) - blade * 0.8 for turn, wide in sweep]
        pygame.draw.polygon(surface, self.color, outer + inner[::-1])
        pygame.draw.aalines(surface, theme.TEXT, False, outer)


class Arrow(Stroke):
    def draw(self, surface: Surface, camera: Camera) -> None:
        start, end = self.ends(camera)
        head, back = start.lerp(end, self.progress), (start - end).normalize() * camera.size
        for ink, width in ((theme.NIGHT, 4), (self.color, 2)):
            pygame.draw.aaline(surface, ink, head, head + back * 0.7, width)
        barbs = [head + back.rotate(turn) * 0.22 for turn in (-24, 24)]
        pygame.draw.polygon(surface, theme.TEXT, [head - back * 0.06, *barbs])


class Bolt(Stroke):
    def draw(self, surface: Surface, camera: Camera) -> None:
        start, end = self.ends(camera)
        head, size = start.lerp(end, self.progress), camera.size
        for n in range(7):
            behind = head.move_towards(start, n * size * 0.2)
            glow(surface, behind, size * (8 - n) // 16, self.color, 1 - n / 9)
        glow(surface, head, size * 3 // 2, self.color, 0.4)
        pygame.draw.aacircle(surface, (255, 255, 245), head, size / 10 + 1)


@dataclass
class Blast(Effect):
    """An area, lit up from its origin outward."""

    cells: dict[Cell, float]
    """Each cell's distance from the origin, from 0 to 1."""
    color: Color

    def draw(self, surface: Surface, camera: Camera) -> None:
        for cell, far in self.cells.items():
            if 0 < (burnt := (self.progress - 0.45 * far) / 0.55) < 1:
                strength = 0.55 * math.sin(math.pi * math.sqrt(burnt))
                glow(surface, camera.rect(cell).center, camera.size * 3 // 2, self.color, strength)


@dataclass
class Sparks(Effect):
    at: Cell
    color: Color
    fall: float = 0.5
    """How many cells the sparks fall. They rise if it is negative."""

    def draw(self, surface: Surface, camera: Camera) -> None:
        centre, size, gone = Vector2(camera.rect(self.at).center), camera.size, self.progress
        glow(surface, centre, size, self.color, 1 - gone)
        for n in range(10):
            flown = Vector2(0.35 + n % 3 * 0.2, 0).rotate(n * _GOLDEN_ANGLE) * math.sqrt(gone)
            place = centre + (flown + Vector2(0, self.fall * gone**2)) * size
            pygame.draw.aacircle(surface, self.color, place, 0.5 + size / 14 * (1 - gone))


@dataclass
class Caption(Effect):
    """Words that rise from a cell and fade."""

    at: Cell
    words: str
    color: Color
    size: int = text.BODY
    row: int = 0
    """How many later captions have pushed this one up."""

    def draw(self, surface: Surface, camera: Camera) -> None:
        if not camera.rect(self.at).colliderect(camera.viewport):
            return
        words = text.shortened(self.words, 260, self.size, True)
        face = text.rendered(words, self.color, self.size, True)
        rim = text.rendered(words, theme.NIGHT, self.size, True)
        image = Surface((face.width + 4, face.height + 4), pygame.SRCALPHA)
        image.fblits([(rim, (x, y)) for x in (0, 2, 4) for y in (0, 2, 4)] + [(face, (2, 2))])
        image.set_alpha(round(255 * min(1, 3 * (1 - self.progress))))
        x, y = camera.rect(self.at).midtop
        y -= 22 * math.sqrt(self.progress) + text.font(text.BODY).get_height() * self.row - 8
        surface.blit(image, image.get_rect(midbottom=(x, y)).clamp(camera.viewport))


@dataclass
class Tidings(Effect):
    """Words for the whole board, along its foot. They fade in and out."""

    words: str
    color: Color = theme.TEXT

    def draw(self, surface: Surface, camera: Camera) -> None:
        room = camera.viewport.inflate(-px(60), -px(60))
        words = snug((Line(self.words, self.color),), max(1, min(room.width, px(620))))
        image = Surface((words.width + px(32), words.height + px(16)), pygame.SRCALPHA)
        box(image, image.get_rect(), theme.PANEL, theme.GOLD, 8)
        image.blit(words, words.get_rect(center=image.get_rect().center))
        image.set_alpha(round(255 * min(1, 6 * self.age, 3 * (self.seconds - self.age))))
        place = image.get_rect(midbottom=room.midbottom)
        surface.blit(image, place.move_to(top=max(place.top, camera.viewport.top)))
