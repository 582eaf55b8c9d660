"""The lights that a viewpoint knows of, with their hues and their flicker."""

import math
from typing import NamedTuple

from pygame import Rect

from ....components.content.vocabulary import DEEPER_DARKNESS, DIM, LEVELS
from ....components.creature import ON_MAP
from ....components.record import Cell
from ....components.scene import TRUTH
from ....engine.replay.lexicon import Entry
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui.theme import Color
from .shadows import FURTHEST

FIRE: Color = (255, 172, 94)
_HUES: dict[str, Color] = {
    "candle": (255, 190, 112),
    "lantern": (255, 200, 122),
    "glowstone": (132, 228, 160),
    "witchlight": (140, 206, 255),
    "sunburst": (255, 226, 160),
}


class Source(NamedTuple):
    at: Cell
    level: int
    radius: int
    dim_radius: int
    hue: Color


class Lighting(NamedTuple):
    """All that a picture of the light is made from. It holds only what the viewpoint knows."""

    ambient: int
    sources: tuple[Source, ...]
    eyes: tuple[Cell, ...] | None
    """None for the viewpoint that sees everything."""


def hue_of(light: str) -> Color:
    return _HUES.get(light, FIRE)


def lighting_of(scene: Scene, glossary: Glossary, viewpoint: str, cells: Rect) -> Lighting:
    near = cells.inflate(2 * FURTHEST, 2 * FURTHEST)
    present = [f for f in scene.figures.values() if not f.ghost and f.state in ON_MAP]
    lights = [(lamp.at, lamp.kind) for lamp in scene.lamps if lamp.lit]
    lights += [(figure.at, figure.light) for figure in present if figure.lit]
    sources = [
        source_of(at, kind)
        for at, name in lights
        if near.collidepoint(at)
        and (kind := glossary.light(name)).level in LEVELS
        and (kind.tier or scene.moment.ambient != DEEPER_DARKNESS)
    ]
    eyes = tuple(f.at for f in present if f.serves == viewpoint and f.state == "conscious")
    sources.sort(key=lambda source: source.level >= DIM)  # darkness is applied before light
    return Lighting(scene.moment.ambient, tuple(sources), None if viewpoint == TRUTH else eyes)


def source_of(at: Cell, kind: Entry) -> Source:
    reach = _held(kind.radius), _held(kind.dim_radius)
    return Source(at, LEVELS.index(kind.level), *reach, hue_of(kind.name))


def _held(radius: int) -> int:
    return max(0, min(radius, FURTHEST))


def flicker(clock: float, phase: float = 0) -> float:
    """A flame's brightness, from 0 to 1. It never quite repeats."""
    waves = math.sin(clock * 2.3 + phase) + math.sin(clock * 7.1 + 2 * phase) * 0.6
    return 0.5 + (waves + math.sin(clock * 13.7 + 3 * phase) * 0.4) / 4
