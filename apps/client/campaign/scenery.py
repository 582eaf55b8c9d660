"""Silhouettes under a sky that darkens: the backdrop of every page, and each road's picture."""

import math
import random
from functools import lru_cache

import pygame
from PIL import ImageOps
from pygame import Rect, Surface

from ....components.content.campaign import Campaign, Road
from ....components.content.vocabulary import Level
from ...gauntlet.course import stage_ahead
from ...gauntlet.run import Run
from ..board.sources import flicker
from ..ui import art, own_art, theme
from ..ui.theme import Color
from .wording import look_of

SKIES: dict[Level, tuple[Color, Color]] = {
    "bright": ((120, 170, 220), (255, 244, 210)),
    "daylight": ((84, 134, 190), (240, 220, 170)),
    "normal": ((66, 88, 134), (226, 170, 110)),
    "dim": ((40, 38, 86), (196, 100, 84)),
    "darkness": ((10, 14, 34), (48, 72, 124)),
    "deeper-darkness": ((12, 6, 26), (92, 46, 136)),
}
"""The colour overhead, and on the horizon."""

_LEAVES: Color = (50, 130, 96)
_OVERSAMPLING = 2
_DEPTHS = (0.35, 0.62, 0.86)
Outline = list[tuple[float, float]]
"""A polygon's points, in units of the picture's height."""


def ground_of(road: Road, campaign: Campaign) -> str:
    """A scenario's map is taken for open country if few of its cells are walls."""
    if scenario := campaign.scenarios.get(road.scenario):
        return "field" if scenario.map.count("#") < len(scenario.map) / 8 else "hall"
    return road.map.partition(":")[0]


@lru_cache(maxsize=8)
def vista(size: tuple[int, int], ambient: Level, ground: str, seed: str) -> Surface:
    """`ground` is the name of a map generator. Any other is drawn as a hall."""
    overhead, horizon = SKIES[ambient]
    strip = Surface((1, 3))
    for y, color in enumerate((overhead, theme.mix(overhead, horizon, 0.55), horizon)):
        strip.set_at((0, y), color)
    high, aspect = size[1] * _OVERSAMPLING, size[0] / size[1]
    image = Surface((size[0] * _OVERSAMPLING, high))
    image.blit(pygame.transform.smoothscale(strip, (image.width, high * 3 // 4)))
    image.fill(horizon, (0, high * 3 // 4, image.width, high))
    dice, shapes = (
        random.Random(seed),
        {"field": _trees, "cave": _teeth}.get(ground, _pillars),
    )
    haze = theme.mix(horizon, _LEAVES, 0.6) if shapes is _trees else horizon
    for depth in _DEPTHS:
        level, phase = 0.52 + 0.36 * depth, dice.uniform(0, math.tau)
        swell = 0.05 * (1.1 - depth) * (shapes is not _pillars)
        steps = [aspect * step / 60 for step in range(61)]
        floor = [
            (0, 1),
            *((x, level + swell * math.sin(3 * x + phase)) for x in steps),
            (aspect, 1),
        ]
        for outline in (floor, *shapes(dice, aspect, level + swell, depth)):
            points = [(x * high, y * high) for x, y in outline]
            pygame.draw.polygon(image, theme.mix(haze, theme.NIGHT, depth), points)
    return pygame.transform.smoothscale(image, size)


def _trees(dice: random.Random, aspect: float, level: float, depth: float) -> list[Outline]:
    boughs = []
    for _ in range(round(9 * aspect * (1.1 - depth))):
        x, tall = dice.uniform(0, aspect), dice.uniform(0.25, 0.5) * (0.3 + depth)
        for tier in (0, 0.25, 0.5):
            foot, half = level - tall * tier, tall * 0.24 * (1 - tier)
            boughs.append([(x - half, foot), (x, foot - tall / 2), (x + half, foot)])
    return boughs


def _teeth(dice: random.Random, aspect: float, level: float, depth: float) -> list[Outline]:
    roof = 0.22 * (1 - depth)
    teeth: list[Outline] = [[(0, 0), (aspect, 0), (aspect, roof), (0, roof)]]
    for number in range(round(9 * aspect)):
        x, long = dice.uniform(0, aspect), dice.uniform(0.08, 0.34)
        root, tip = (roof, roof + long) if number % 3 else (level, level - long)
        teeth.append([(x - long / 4, root), (x, tip), (x + long / 4, root)])
    return teeth


def _pillars(_: random.Random, aspect: float, level: float, depth: float) -> list[Outline]:
    """Arches, with one of each row in the middle of the picture."""
    span, spring = 0.2 + 1.3 * depth**2, 0.52 - 0.16 * depth
    half, bays = span * 0.41, math.ceil(aspect / span / 2)
    edge: Outline = []
    for bay in range(-bays, bays + 1):
        middle, turns = aspect / 2 + bay * span, [math.pi * step / 24 for step in range(25)]
        arch = [(middle - half * math.cos(a), spring - 0.7 * half * math.sin(a)) for a in turns]
        edge += [(middle - half, level), *arch, (middle + half, level)]
    return [[(-span, -1), (-span, level), *edge, (aspect + span, level), (aspect + span, -1)]]


@lru_cache(maxsize=2)
def backdrop(size: tuple[int, int], ambient: Level, ground: str) -> Surface:
    image = vista(size, ambient, ground, "").copy()
    veil = Surface(size)
    veil.fill(theme.NIGHT)
    veil.set_alpha(165)
    image.blit(veil)
    return image


@lru_cache(maxsize=4)
def picture_of(size: tuple[int, int], road: Road, campaign: Campaign) -> Surface:
    """A road's picture: the middle of its scenario's painted map, or else silhouettes."""
    scenario = campaign.scenarios.get(road.scenario)
    data = own_art.files.get(scenario.background) if scenario else None
    if data and (painting := own_art.decoded(data)):
        return pygame.image.frombytes(ImageOps.fit(painting, size).tobytes(), size, "RGBA")
    return vista(size, road.ambient, ground_of(road, campaign), road.name)


def draw_portrait(surface: Surface, look: str, room: Rect, glow: Color) -> None:
    """Draw a figure as large as the room allows, in a pool of light."""
    size = min(room.size)
    art.glow(surface, room.center, size * 2 // 3, glow)
    figure = art.icon("figures", look, size)
    surface.blit(figure, figure.get_rect(center=room.center))


def draw_campfire(surface: Surface, rect: Rect, run: Run, clock: float) -> None:
    """Draw a fire with living heroes on both sides, under the sky of the stage ahead."""
    road, size = stage_ahead(run).roads[0], rect.height * 2 // 3
    scene = vista(rect.size, road.ambient, ground_of(road, run.campaign), "camp").copy()
    x, y = rect.width // 2, rect.height * 0.96
    glow = theme.mix((120, 64, 16), (150, 84, 24), round(flicker(clock), 1))
    art.glow(scene, (x, y - size / 4), rect.height * 3 // 2, glow)
    fire = art.icon("camp", "campfire", size * 3 // 4)
    scene.blit(fire, fire.get_rect(midbottom=(x, y)))
    left = len(run.heroes) // 2
    for seat, hero in enumerate(run.heroes, start=-left):
        place, look = 1.05 * (seat + (seat >= 0)), look_of(hero.kind, run.setting)
        if not hero.dead:
            figure = pygame.transform.flip(art.icon("figures", look, size), place > 0, False)
            scene.blit(figure, figure.get_rect(midbottom=(x + place * size, y)))
    surface.blit(scene, rect)
    pygame.draw.rect(surface, theme.EDGE, rect, 1)
