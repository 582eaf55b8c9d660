"""Light on the ground. A cell's level picks its colour; nearness to a source only shades that."""

import math
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from pygame import Rect, Surface

from ....components.content.vocabulary import DARKNESS, DIM, LEVELS, UNSEEN
from ....components.record import Cell
from ....engine.replay.scene import Scene
from ..ui.theme import Color
from .outlines import Outliner
from .shadows import FURTHEST, Field, Flags, beam, part_of
from .sources import FIRE, Lighting

_floats = partial(np.array, dtype=np.float32)

# What the ground is multiplied by, where 128 leaves it as it is.
NATURAL: tuple[Color, ...] = (
    (62, 32, 104),
    (30, 46, 92),
    (80, 91, 118),
    (158, 149, 132),
    (208, 194, 152),
    (250, 248, 236),
)
"""The colour of each light level."""
SEEN_IN_DARKNESS: Color = (64, 67, 73)
"""Darkness that a side sees all the same, by darkvision or from an adjacent cell."""
_REMEMBERED, _REMEMBERED_DEEP = _floats([(31, 40, 70), (40, 23, 68)])
_HAZE = _floats((0.98, 1.02, 1.1))
"""Under a lit sky, unseen ground is as bright as the rest, so it is not taken for shadow."""
_UNDER_LAMPS = ((0, 0, 0), (0, 0, 0), (24, 26, 42), (14, 10, 12), (24, 24, 22), (62, 58, 46))
_CAST = _floats([0, 0, 0.4, 0.74, 0.8, 0.8])
"""By level, for a lamplit cell: its base colour, and how much of the lamps' colour it gets."""
_PALING = _floats([0.6, 0.42, 0.3])[:, None, None]
_SOFTNESS = 0.9
"""The width of the soft edge of a pool of light, in cells."""
_MOST_EYES = 12
_FLICKER = 0.075
_scratch = lru_cache(maxsize=1)(Surface)


def palette_of(ambient: int, is_a_sides: bool) -> Field:
    """A row for each level: its base colour, and how much of the lamps' colour it gets."""
    own = _floats(NATURAL)
    if is_a_sides:
        own[DARKNESS] = SEEN_IN_DARKNESS
    lamplit = np.arange(len(LEVELS)) > max(ambient, DARKNESS)
    own[lamplit] = _floats(_UNDER_LAMPS)[lamplit]
    return np.column_stack([own, _CAST * lamplit])


def unseen_under(ambient: int) -> Field:
    """The colour of ground that is out of sight."""
    return _HAZE * np.mean(NATURAL[ambient], dtype=np.float32) if ambient > DIM else _REMEMBERED


class LightMap:
    """The light on some cells, at `fine` samples across each. Arrays are indexed `[x, y]`."""

    def __init__(
        self, scene: Scene, walls: Flags, cells: Rect, fine: int, lighting: Lighting
    ) -> None:
        self._walls, self._cells, self._fine = walls, cells, fine
        here = np.s_[cells.left : cells.right, cells.top : cells.bottom]
        levels, outliner = scene.light.T[here], Outliner(walls[here], fine)
        seen = levels != UNSEEN
        guesses, hues, nearness = self._cast(lighting, outliner.on_wall)

        # Each level is a shape, laid over those beneath it.
        palette = palette_of(lighting.ambient, lighting.eyes is not None)
        shapes, unshaded = guesses, guesses[DIM].copy()
        for level in range(DARKNESS, len(LEVELS)):
            # A remembered darkness may be gone, or reach less far than was guessed.
            is_guessed = level == DARKNESS and guesses[level].min() < 1
            if is_guessed or (((levels >= level) != (level <= lighting.ambient)) & seen).any():
                shapes[level] = outliner.outline(levels >= level, guesses[level], seen)
            elif level > DARKNESS:
                shapes[level] = level <= lighting.ambient
            np.minimum(shapes[level], shapes[level - 1], out=shapes[level])
        steps = np.diff(palette, axis=0, prepend=_floats(0))
        mixed = np.tensordot(steps, shapes, (0, 0))

        # Light is palest at its source, and deepens in hue as it fades.
        hues += (255 - hues) * _PALING * nearness**2
        self._steady, self._glow = mixed[:3], hues * (mixed[3] * (0.62 + 0.95 * nearness))
        if lighting.eyes is not None:
            visible = np.maximum(shapes[DIM], 2 * outliner.smooth(seen & (levels < DIM)))
            in_line = self._in_sight(lighting.eyes)
            guess = in_line * visible.clip(0, 1)
            shown = outliner.outline(seen, guess, np.ones_like(seen))
            deep = (_REMEMBERED_DEEP - _REMEMBERED)[:, None, None] * (1 - shapes[DARKNESS])
            unseen = _REMEMBERED[:, None, None] + deep
            if lighting.ambient > DIM:
                hazy = unshaded * (1 - 3 * outliner.smooth(self._pools(in_line, seen))).clip(0, 1)
                unseen += (unseen_under(lighting.ambient) - _REMEMBERED)[:, None, None] * hazy
            self._steady = self._steady * shown + unseen * (1 - shown)
            self._glow *= shown

    def _cast(self, lighting: Lighting, on_wall: Flags) -> tuple[Field, Field, Field]:
        """From the known sources: each level's guessed shape, the hue, and nearness to light."""
        guesses = np.zeros((len(LEVELS), *on_wall.shape), np.float32)
        guesses[: lighting.ambient + 1] = 1
        # Light whose source is out of sight gets the hue of fire.
        weights, farness = np.full(on_wall.shape, 1e-6, np.float32), guesses[0].copy()
        hues = _floats(FIRE)[:, None, None] * weights
        for at, level, radius, dim_radius, hue in lighting.sources:
            reach = max(radius, dim_radius) + 1
            if not (found := beam(self._walls, at, reach, self._fine, self._cells)):
                continue
            cells, distance, reached = found
            part = part_of(self._cells, cells, self._fine)
            here, inner = guesses[:, *part], _disc(distance, radius) * reached
            if level < DIM:
                here[level + 1 :] *= 1 - inner
                continue
            np.maximum(here[1 : level + 1], inner, out=here[1 : level + 1])
            outer = _disc(distance, dim_radius) * reached
            np.maximum(here[1 : DIM + 1], outer, out=here[1 : DIM + 1])
            fading = np.maximum(0, 1 - distance / (reach + 0.5)) ** 2
            lit = fading * np.maximum(reached, _floats(on_wall[part]) * 0.8)
            farness[part] *= 1 - 0.9 * lit
            weight = lit + 0.02 * fading
            weights[part] += weight
            hues[:, *part] += _floats(hue)[:, None, None] * weight
        return guesses, hues / weights, 1 - farness

    def _in_sight(self, eyes: tuple[Cell, ...]) -> Field:
        sight = np.zeros(self._glow.shape[1:], np.float32)
        for at in eyes[:_MOST_EYES]:
            if found := beam(self._walls, at, FURTHEST, self._fine, self._cells):
                part = sight[part_of(self._cells, found.cells, self._fine)]
                np.maximum(part, found.reached, out=part)
        return sight

    def _pools(self, in_line: Field, seen: Flags) -> Flags:
        """Cells in line of sight but unseen, which must be dark.

        Thin strips are left out, since they are only errors in the guessed lines of sight.
        """
        middle = np.s_[self._fine // 2 :: self._fine]
        dark = np.pad((in_line[middle, middle] > 0.9) & ~seen, 1, "edge")
        return sliding_window_view(dark, (3, 3)).min(axis=(2, 3))

    def shine_on(self, ground: Surface, clock: float, lit: Surface) -> None:
        """Fill `lit` with the ground as this light shows it."""
        # Waves cross the map, so that no two flames flicker in step.
        x, y = (
            np.arange(count, dtype=np.float32) / self._fine + first
            for first, count in zip(self._cells.topleft, self._glow.shape[1:], strict=True)
        )
        across = np.sin(x * 0.31 + clock * 2.3 % math.tau) + np.sin(x * 0.17 - clock * 9 % math.tau)
        down = np.sin(y * 0.23 + clock * 5.3 % math.tau) * _FLICKER / 2
        shades = self._steady + self._glow * (1 + np.outer(across, down))
        small = Surface(shades.shape[1:])
        pygame.surfarray.pixels3d(small)[:] = (shades / 1.5).clip(0, 255).transpose(1, 2, 0)
        light = pygame.transform.smoothscale(small, lit.size, _scratch(lit.size))
        light.blit(ground, special_flags=pygame.BLEND_RGB_MULT)
        # Tripled, so that light can brighten the ground as well as darken it.
        lit.blit(light)
        lit.fblits([(light, (0, 0))] * 2, pygame.BLEND_RGB_ADD)


def _disc(distance: Field, radius: int) -> Field:
    """The rules' circle (LIT-7), with a soft edge."""
    return ((math.sqrt(radius * radius + radius) - distance) / _SOFTNESS + 0.5).clip(0, 1)
