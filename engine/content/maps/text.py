"""A map as text: its rows, and the cells that a scenario names."""

from collections.abc import Sequence

from ....components.content.scenario import MAX_MAP_SIDE, Scenario
from ....components.content.vocabulary import Mode
from ....components.fight import Board
from ....components.record import Cell
from ....systems.movement.terrain import Terrain, Tileset
from ..files import Place


def read_terrain(scenario: Scenario, tileset: Tileset, place: Place) -> Terrain:
    rows = tuple(row.strip() for row in scenario.map.strip().splitlines())
    if fault := fault_in_rows(rows, tileset):
        raise (place / "map").error(fault)
    terrain = Terrain(tileset, Board(rows, scenario.levers))
    for index, lever in enumerate(scenario.levers):
        here = place / "levers" / index
        for cell, key in [(lever.at, "at"), *((cell, "operates") for cell in lever.operates)]:
            _check_on_map(terrain, cell, here / key)
            tile = terrain[cell]
            if not (tile.operated_by == "hand" if key == "at" else tile.becomes):
                raise (here / key).error(f"{list(cell)} is {tile.name}, which cannot be operated")
    return terrain


def fault_in_rows(rows: Sequence[str], tileset: Tileset) -> str:
    if not rows or not rows[0]:
        return "it is empty"
    if max(len(rows), len(rows[0])) > MAX_MAP_SIDE:
        return f"it is {len(rows[0])}×{len(rows)}, and the limit is {MAX_MAP_SIDE}×{MAX_MAP_SIDE}"
    for number, row in enumerate(rows, start=1):
        if strange := set(row) - tileset.by_symbol.keys():
            column = min(map(row.index, strange))
            return (
                f"row {number} has {row[column]!r} in column {column + 1}, which is no tile; "
                f"the tiles are {' '.join(tileset.by_symbol)}"
            )
        if len(row) != len(rows[0]):
            return f"row {number} is {len(row)} cells long, but row 1 is {len(rows[0])}"
    return ""


def check_cell(terrain: Terrain, cell: Cell, place: Place, modes: Sequence[Mode] = ()) -> None:
    """Refuse a cell that is not open or, given modes, that none of them can enter."""
    _check_on_map(terrain, cell, place)
    if terrain[cell].opaque or (modes and not any(terrain.permits(cell, cell, m) for m in modes)):
        raise place.error(f"{list(cell)} is {terrain[cell].name}; cells are [x, y], counted from 0")


def _check_on_map(terrain: Terrain, cell: Cell, place: Place) -> None:
    if cell not in terrain:
        size = f"{terrain.width}×{terrain.height}"
        raise place.error(f"{list(cell)} is off the {size} map; cells are [x, y], counted from 0")
