"""The part of an observation that lies on the map, as `[y, x, plane]`."""

from functools import lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ...components.content.rulebook import Tile
from ...components.content.vocabulary import BRIGHT
from ...engine import Offer, View
from ...systems.movement.terrain import Terrain
from .scaling import FEW, HEALTH, soft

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

_SEEN, _LIGHT, _LAMP, _MEMORY, _TRIGGER, _ACTOR = range(len(_TERRAIN), len(_TERRAIN) + 6)
# A creature's planes lie side by side, and struct writes them several times faster than numpy.
_write_creature = Struct(f"{len(_CREATURE)}f").pack_into
_LIGHT_VALUES = np.array([*np.linspace(0, 1, BRIGHT + 1), 0], np.float32)  # unseen, -1, is last


@lru_cache(maxsize=32)
def terrain_planes(terrain: Terrain) -> Floats:
    """All the planes, flat, with only the terrain's filled in."""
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
    depth, width, light = len(PLANES), view.terrain.width, view.light.ravel()
    end = depth * light.size
    out[_SEEN:end:depth] = light >= 0
    out[_LIGHT:end:depth] = _LIGHT_VALUES.take(light)

    cells = out.data
    for lamp in view.lamps:
        place = (lamp.at[1] * width + lamp.at[0]) * depth + _LAMP
        out[place] = max(cells[place], 1 if lamp.light.lit else 0.5)
    for memory in view.memories:
        if memory.conscious:
            place = (memory.at[1] * width + memory.at[0]) * depth + _MEMORY
            out[place] = max(cells[place], 1 / (1 + view.round - memory.round))
    if isinstance(decision := view.decision, Offer) and decision.at:
        out[(decision.at[1] * width + decision.at[0]) * depth + _TRIGGER] = 1

    side, actor, waiting = view.side, view.actor, view.turns.waiting
    for creature in view.creatures:
        if not creature.on_map:
            continue
        (x, y), health, flags = creature.at, creature.health, creature.statuses.flags
        conscious, ours = health.state == "conscious", creature.allegiance.serves == side
        _write_creature(
            cells,
            ((y * width + x) * depth + _ACTOR) * out.itemsize,
            creature is actor,
            conscious and ours,
            conscious and not ours,
            not conscious,
            health.current / health.maximum,
            soft(health.current, HEALTH),
            soft(creature.armor.physical, FEW),
            soft(creature.armor.magical, FEW),
            soft(creature.energy.current, FEW),
            creature.light.lit,
            creature.focus.concentration is not None,
            "hidden" in flags,
            "no-actions" in flags,
            soft(len(creature.statuses.active), FEW),
            creature.id in waiting,
        )
