"""The whole-map spaces. An observation is one flat array, which every learning library takes."""

from math import prod
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from ...engine import Action, View
from .abilities import TABLE_SHAPE, ability_table
from .planes import PLANES, Floats, mark_planes, terrain_planes
from .vector import VECTOR, fill_vector

_TABLE_SIZE = prod(TABLE_SHAPE)
_BLANK_VECTOR = np.zeros(len(VECTOR), np.float32)


class Parts(NamedTuple):
    planes: Floats
    """`[y, x, plane]`, named by `PLANES`."""
    vector: Floats
    """Named by `VECTOR`."""
    abilities: Floats
    """`[ability, column]`, in the order of `view.abilities`, named by `ABILITY_COLUMNS`."""


class WholeMap(NamedTuple):
    """The whole-map spaces, behind the interface that `Menu` has for the portable spaces."""

    view: View

    def observation(self) -> Floats:
        return observe(self.view)

    def mask(self) -> NDArray[np.int8]:
        return self.view.action_mask()

    def action(self, index: int) -> Action:
        return self.view.action_space.action(index)


def observe(view: View) -> Floats:
    """A new array of values from 0 to 1. Its length depends on the size of the map alone."""
    planes, actor = terrain_planes(view.terrain), view.actor
    table = ability_table(view.rules.repertoire(actor.profile) if actor else None)
    out = np.concatenate((planes, _BLANK_VECTOR, table))
    mark_planes(view, out)
    fill_vector(view, out[planes.size : -_TABLE_SIZE])
    return out


def split(observation: Floats, map_shape: tuple[int, ...]) -> Parts:
    """Split an observation or a batch without copying. `map_shape` is `(height, width)`."""
    batch, end = observation.shape[:-1], -_TABLE_SIZE - len(VECTOR)
    return Parts(
        observation[..., :end].reshape(*batch, *map_shape, len(PLANES)),
        observation[..., end:-_TABLE_SIZE],
        observation[..., -_TABLE_SIZE:].reshape(*batch, *TABLE_SHAPE),
    )


def observation_box(map_shape: tuple[int, ...]) -> Space[Any]:
    return Box(0, 1, (prod(map_shape) * len(PLANES) + len(VECTOR) + _TABLE_SIZE,), np.float32)
