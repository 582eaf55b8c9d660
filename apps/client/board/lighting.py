"""Light on the ground. A cell's level picks its colour; nearness to a source only shades that."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from ....components.content.vocabulary import DARKNESS, DEEPER_DARKNESS
from ....components.creature import ON_MAP
from ....components.record import Cell
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui.theme import Color

Field = NDArray[np.floating]

# What the ground is multiplied by, where 128 leaves it as it is.
REMEMBERED: Color = (28, 35, 60)
NATURAL: tuple[Color, ...] = (
    (70, 34, 112),
    (30, 44, 88),
    (96, 100, 122),
    (150, 146, 140),
    (196, 188, 164),
    (250, 248, 236),
)
"""By level."""
SEEN_IN_DARKNESS: Color = (66, 70, 78)
"""Darkness that a side sees all the same, by darkvision or from an adjacent cell."""
_FIRE: Color = (255, 174, 98)
_HUES: dict[str, Color] = {
    "lantern": (255, 208, 136),
    "glowstone": (160, 240, 176),
    "witchlight": (150, 214, 255),
    "sunburst": (255, 246, 220),
}
_CAST = np.array([0, 0, 0.52, 0.82, 0.92, 1.05], np.float32)
"""By level: how much of its source's hue a lit cell gets."""
_FINE = 4
"""Samples across a cell. Edges are blurred over one, so the middle of a cell keeps its level."""
_FLARE = 0.25
_PALING = np.array([0.5, 0.5, 0.2], np.float32)


class Source(NamedTuple):
    at: Cell
    reach: int
    hue: Color


class LitGround(NamedTuple):
    calm: Surface
    flaring: Surface | None
    """The part that lamps light, as it looks at the top of a flicker."""
    flare_at: tuple[int, int]


def hue_of(light: str) -> Color:
    return _HUES.get(light, _FIRE)


def sources_in(scene: Scene, glossary: Glossary) -> tuple[Source, ...]:
    lights = [(lamp.at, lamp.kind) for lamp in scene.lamps if lamp.lit]
    bearers = (f for f in scene.figures.values() if f.lit and not f.ghost and f.state in ON_MAP)
    lights += [(figure.at, figure.light) for figure in bearers]
    return tuple(
        Source(at, max(kind.radius, kind.dim_radius, 1), hue_of(name))
        for at, name in lights
        if not (kind := glossary.light(name)).darkens
        and (kind.tier or scene.moment.ambient != DEEPER_DARKNESS)
    )


def flicker(clock: float, phase: float = 0) -> float:
    """From 0 to 1, and never quite repeating."""
    waves = math.sin(clock * 2.3 + phase) + math.sin(clock * 7.1 + 2 * phase) * 0.6
    return 0.5 + (waves + math.sin(clock * 13.7 + 3 * phase) * 0.4) / 4


def light_up(
    ground: Surface, scene: Scene, cells: Rect, sources: tuple[Source, ...], sees_all: bool
) -> LitGround:
    """Light `ground`, a picture of `cells`, in place."""
    levels = scene.light[cells.top : cells.bottom, cells.left : cells.right].T
    palette = np.array([*NATURAL, REMEMBERED], np.float32)  # UNSEEN, being -1, takes the last
    if not sees_all:
        palette[DARKNESS] = SEEN_IN_DARKNESS
    cast = levels > max(scene.moment.ambient, DARKNESS)
    shades = _finer(palette[levels] * ~cast[..., None])
    if not cast.any():
        return LitGround(_multiplied(ground, _blurred(shades)), None, (0, 0))

    columns, rows = np.flatnonzero(cast.any(axis=1)), np.flatnonzero(cast.any(axis=0))
    lit = Rect(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)
    strength = (_CAST[levels] * cast)[_slices(lit, 1)]
    glow = _glow(lit.move(cells.topleft), sources) * _finer(strength[..., None])
    shades[_slices(lit, _FINE)] += glow
    calm = _multiplied(ground, _blurred(shades))

    size = ground.width // cells.width
    part = calm.subsurface([side * size for side in lit])
    flaring = pygame.transform.scale(_as_surface(glow * _FLARE), part.size)
    flaring.blit(part, special_flags=pygame.BLEND_RGB_MULT)
    flaring.blit(part, special_flags=pygame.BLEND_RGB_ADD)
    return LitGround(calm, flaring, (lit.x * size, lit.y * size))


def _glow(cells: Rect, sources: tuple[Source, ...]) -> Field:
    """The hue of the nearest sources at each sample, the stronger the nearer."""
    shape = (cells.width * _FINE, cells.height * _FINE)
    # Light whose source is out of sight is taken for fire.
    nearest, weights = np.zeros(shape, np.float32), np.full(shape, 1e-6, np.float32)
    hues = weights[..., None] * np.array(_FIRE, np.float32)
    for (x, y), reach, hue in sources:
        if near := Rect(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1).clip(cells):
            across, down = _offsets(near.left - x, near.w), _offsets(near.top - y, near.h)
            nearness = np.maximum(0, 1 - np.hypot(across[:, None], down) / (reach + 0.5))
            part, weight = _slices(near.move(-cells.x, -cells.y), _FINE), nearness**3
            np.maximum(nearest[part], nearness, out=nearest[part])
            weights[part] += weight
            hues[part] += weight[..., None] * np.array(hue, np.float32)
    # Light is palest at its source, and deepens in hue as it fades.
    hues = hues / weights[..., None]
    hues += (255 - hues) * _PALING * (nearest**2)[..., None]
    return hues * (0.66 + 0.62 * nearest**1.5)[..., None]


def _offsets(first: int, count: int) -> Field:
    return (np.arange(count * _FINE, dtype=np.float32) + 0.5) / _FINE + (first - 0.5)


def _slices(rect: Rect, scale: int) -> tuple[slice, slice]:
    return np.s_[rect.left * scale : rect.right * scale, rect.top * scale : rect.bottom * scale]


def _finer(field: Field) -> Field:
    return field.repeat(_FINE, axis=1).repeat(_FINE, axis=0)


def _blurred(field: Field) -> Field:
    field[1:-1] = (field[:-2] + field[1:-1] + field[2:]) / 3
    field[:, 1:-1] = (field[:, :-2] + field[:, 1:-1] + field[:, 2:]) / 3
    return field


def _as_surface(field: Field) -> Surface:
    surface = Surface(field.shape[:2])
    pygame.surfarray.blit_array(surface, np.minimum(field, 255).astype(np.uint8))
    return surface


def _multiplied(ground: Surface, shades: Field) -> Surface:
    light = pygame.transform.smoothscale(_as_surface(shades), ground.size)
    light.blit(ground, special_flags=pygame.BLEND_RGB_MULT)
    # Doubled, so that light can brighten the ground as well as darken it.
    ground.blit(light)
    ground.blit(light, special_flags=pygame.BLEND_RGB_ADD)
    return ground
