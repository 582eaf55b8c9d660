"""The part of an observation that lies on the map, as `[y, x, plane]`."""

from functools import lru_cache
from struct import Struct
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...components.content.rulebook import Tile
from ...engine import Offer, View
from ...engine.rules import Terrain
from ..features.scaling import FEW, HEALTH
from .kernels import mark_light

Floats = NDArray[np.float32]

_TERRAIN = ("opaque", "walk", "fly", "swim", "cover", "hazard", "fixture", "exit", "sheltered")
_CREATURE = (
    "actor",
    "ally",
    "enemy",
    "fallen",
    "health",
    "health-points",
    "physical-armor",
    "magical-armor",
    "energy",
    "carries-light",
    "concentrating",
    "hidden",
    "helpless",
    "statuses",
    "waiting",
)
PLANES = (*_TERRAIN, "seen", "light", "lamp", "memory", "trigger", *_CREATURE)

_SEEN, _LAMP, _MEMORY, _TRIGGER, _ACTOR = map(
    PLANES.index, ("seen", "lamp", "memory", "trigger", "actor")
)
# A creature's planes lie side by side, and struct writes them several times faster than numpy.
_write_creature = Struct(f"{len(_CREATURE)}f").pack_into


@lru_cache(maxsize=32)
def terrain_planes(terrain: Terrain) -> Floats:
    """All the planes, flattened, with only the terrain planes filled in."""
    by_symbol = np.zeros((128, len(PLANES)), np.float32)
    for symbol, tile in terrain.tileset.by_symbol.items():
        by_symbol[ord(symbol), : len(_TERRAIN)] = _describe(tile)
    symbols = np.frombuffer("".join(terrain.board.rows).encode("ascii"), np.uint8)
    return by_symbol.take(symbols, axis=0).ravel()


def _describe(tile: Tile) -> tuple[float, ...]:
    ease = [
        1 / cost if cost and not tile.opaque else 0 for cost in (tile.walk, tile.fly, tile.swim)
    ]
    fixture = tile.pushable or tile.operated_by is not None
    return tile.opaque, *ease, tile.cover, bool(tile.hazard), fixture, tile.exit, tile.sheltered


def mark_planes(view: View, out: Floats) -> None:
    """Add all but the terrain to the planes at the start of `out`."""
    depth, width = len(PLANES), view.terrain.width
    cells = cast("memoryview[float]", out.data)  # quicker than numpy for single numbers
    mark_light(view.light, out, _SEEN, depth)
    for lamp in view.lamps:
        place = (lamp.at[1] * width + lamp.at[0]) * depth + _LAMP
        cells[place] = 1 if lamp.light.lit else cells[place] or 0.5
    for memory in view.memories:
        if memory.conscious:
            place = (memory.at[1] * width + memory.at[0]) * depth + _MEMORY
            cells[place] = max(cells[place], 1 / (1 + view.round - memory.round))
    if isinstance(decision := view.decision, Offer) and decision.at:
        cells[(decision.at[1] * width + decision.at[0]) * depth + _TRIGGER] = 1

    side, actor, waiting = view.side, view.actor, view.turns.waiting
    for creature in view.creatures:
        at, health, flags = creature.at, creature.health, creature.statuses.flags
        conscious, ours = health.state == "conscious", creature.allegiance.serves == side
        if not (conscious or creature.on_map):
            continue
        _write_creature(
            cells,
            ((at.y * width + at.x) * depth + _ACTOR) * out.itemsize,
            creature is actor,
            conscious and ours,
            conscious and not ours,
            not conscious,
            health.current / health.maximum,
            HEALTH[health.current],
            FEW[creature.armor.physical],
            FEW[creature.armor.magical],
            FEW[creature.energy.current],
            creature.light.lit,
            creature.concentration is not None,
            "hidden" in flags,
            "no-actions" in flags,
            FEW[len(creature.statuses.active)],
            creature.id in waiting,
        )
