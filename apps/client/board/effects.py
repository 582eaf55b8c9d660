"""Short-lived pictures of what has just happened."""

import math
from dataclasses import dataclass

import pygame
from pygame import Surface, Vector2

from ....components.content.abilities import Area
from ....components.record import Cell
from ..ui import art, text, theme
from ..ui.theme import Color
from .camera import Camera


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
        return self.toward * (1 - self.progress)


class Lunge(Motion):
    def offset(self) -> Vector2:
        return self.toward * 0.45 * math.sin(math.pi * self.progress**2)


class Shudder(Motion):
    def offset(self) -> Vector2:
        return self.toward * 0.12 * math.sin(self.progress * 16) * (1 - self.progress)


@dataclass
class Missile(Effect):
    start: Cell
    end: Cell
    color: Color

    def draw(self, surface: Surface, camera: Camera) -> None:
        start, end = Vector2(camera.rect(self.start).center), camera.rect(self.end).center
        head = start.lerp(end, self.progress)
        tail = head.move_towards(start, camera.size * 0.9)
        pygame.draw.aaline(surface, self.color, tail, head, max(2, camera.size // 14))
        halo = art.halo(camera.size // 2, self.color)
        surface.blit(halo, halo.get_rect(center=head), special_flags=pygame.BLEND_RGB_ADD)


@dataclass
class Blast(Effect):
    """The front of an area as it spreads."""

    user: Cell
    at: Cell
    area: Area
    color: Color

    def draw(self, surface: Surface, camera: Camera) -> None:
        shape, aim = self.area.shape, Vector2(self.at) - self.user
        origin = Vector2(camera.rect(self.at if shape == "burst" else self.user).center)
        radius = (self.area.size + 0.5) * camera.size * math.sqrt(self.progress)
        spread = {"burst": 180, "cone": 45, "line": 2}[shape]
        ahead = (aim.normalize() if aim else Vector2(1, 0)) * radius
        front = [origin + ahead.rotate(spread * step / 16) for step in range(-16, 17)]
        color = theme.mix(self.color, theme.EMBER, self.progress**3)
        outline = front if shape == "burst" else [origin, *front]
        pygame.draw.lines(surface, color, True, outline, max(2, camera.size // 8))


@dataclass
class Caption(Effect):
    """Words that rise from a cell and fade."""

    at: Cell
    words: str
    color: Color
    size: int = text.BODY
    row: int = 0
    """How many later ones have pushed it up."""

    def draw(self, surface: Surface, camera: Camera) -> None:
        words = text.shortened(self.words, 260, self.size, True)
        face = text.rendered(words, self.color, self.size, True)
        rim = text.rendered(words, theme.NIGHT, self.size, True)
        image = Surface((face.width + 2, face.height + 2), pygame.SRCALPHA)
        image.fblits([(rim, (0, 0)), (rim, (2, 0)), (rim, (0, 2)), (rim, (2, 2)), (face, (1, 1))])
        image.set_alpha(round(255 * min(1, 3 * (1 - self.progress))))
        x, y = camera.rect(self.at).midtop
        y -= 22 * math.sqrt(self.progress) + 18 * self.row - 8
        surface.blit(image, image.get_rect(midbottom=(x, y)).clamp(camera.viewport))
