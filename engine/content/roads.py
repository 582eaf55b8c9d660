"""What a road puts on its map to fight over. The map may differ in every run."""

from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np
from msgspec.structs import replace

from ...components.content.campaign import FOES, PARTY, ROAD_ROUNDS, Road, Spot
from ...components.content.objectives import PlacedPrize, Zone
from ...components.content.scenario import MAX_MAP_SIDE, PlacedCreature, PlacedLight, Scenario
from ...components.goals import Goal
from ...components.record import Cell
from ...systems.board.terrain import Tileset
from .faults import Place
from .files import canonical
from .maps.grid import FLOOR, Flood, Grid, grid_of, walkable
from .objectives import goals_for


def foes_at(road: Road, kinds: Sequence[str], cells: Sequence[Cell]) -> list[PlacedCreature]:
    agents = {canonical(kind): agent for kind, agent in road.temperaments.items()}
    return [
        PlacedCreature(
            kind, FOES, at, "" if n else road.boss, agent=agents.get(canonical(kind), "")
        )
        for n, (kind, at) in enumerate(zip(kinds, cells, strict=False))
    ]


def goals_on(road: Road, ground: Scenario | None, place: Place) -> list[Goal]:
    """A road's goals, checked before its map exists. `ground` is the map's file, if any."""
    ground, foes = ground or Scenario(""), foes_at(road, road.foes, [(0, 0)] * len(road.foes))
    # The spots are apart and off any map, so that a zone holds only the lamp of its own spot.
    spots = {spot: (3 * n, MAX_MAP_SIDE + 1) for n, spot in enumerate(get_args(Spot))}
    sketch = _at_spots(ground, road, spots, (2 * MAX_MAP_SIDE,) * 2)
    sketch = replace(sketch, creatures=tuple(foes), round_limit=ROAD_ROUNDS)
    return [
        goal
        for number, objective in enumerate(road.objectives)
        for goal in goals_for(sketch, objective, (PARTY, FOES), place / "objectives" / number)
    ]


def furnished(ground: Scenario, road: Road, tileset: Tileset) -> Scenario:
    """The map with the road's objectives, zones, prizes and lamps added.

    The `party` spot is the first creature's cell, and the `foes` spot is that of its first enemy.
    """
    grid = grid_of("\n".join(ground.map.split()))
    start = ground.creatures[0]
    camp = next(placed.at for placed in ground.creatures if placed.side != start.side)
    middle = _halfway(grid, tileset, start.at, camp)
    return _at_spots(ground, road, {"party": start.at, "middle": middle, "foes": camp}, grid.shape)


def _at_spots(
    ground: Scenario, road: Road, spots: Mapping[Spot, Cell], shape: tuple[int, ...]
) -> Scenario:
    def around(x: int, y: int) -> Zone:
        last = min(shape[1] - 1, x + 1), min(shape[0] - 1, y + 1)
        return Zone((max(0, x - 1), max(0, y - 1)), last)

    prizes = [PlacedPrize(name, spots[spot]) for name, spot in road.prizes.items()]
    lamps = [PlacedLight(kind, spots[spot]) for spot, kind in (road.lamps or {}).items()]
    return replace(
        ground,
        objectives=ground.objectives + road.objectives,
        zones=ground.zones | {name: around(*spots[spot]) for name, spot in road.zones.items()},
        prizes=(*ground.prizes, *prizes),
        lights=ground.lights if road.lamps is None else tuple(lamps),
    )


def _halfway(grid: Grid, tileset: Tileset, one: Cell, other: Cell) -> Cell:
    """The floor cell with the fewest steps to the farther of `one` and `other`."""
    passable, steps = walkable(grid, tileset), np.full((2, *grid.shape), grid.size)
    for counts, start in zip(steps, (one, other), strict=True):
        for count, ring in enumerate(Flood(passable).rings(start)):
            for x, y in ring:
                counts[y, x] = count
    farther = np.where(grid == FLOOR, steps.max(axis=0), grid.size + 1)
    y, x = divmod(int(farther.argmin()), grid.shape[1])
    return x, y
