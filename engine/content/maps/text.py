"""A map as text: its rows, and the cells that a scenario names."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....components.content.scenario import MAX_MAP_SIDE, Lever, Scenario
from ....components.content.vocabulary import Mode
from ....components.fight import Board
from ....components.record import Cell
from ....systems.board.terrain import FLOOR, Terrain, Tileset
from ..faults import FIRST_ONLY, Faults, Place, Spoiled


def read_terrain(
    scenario: Scenario, tileset: Tileset, place: Place, faults: Faults = FIRST_ONLY
) -> Terrain:
    rows = tuple(row.strip() for row in scenario.map.strip().splitlines())
    if not tileset.by_symbol:
        raise Spoiled
    if fault := _fault_in_size(rows):
        raise (place / "map").error(fault)
    if found := list(_faults_in_rows(rows, tileset)):
        for fault in found:
            faults.add(place / "map", fault)
        # Put floor in place of bad and missing cells, so that creatures' cells can be checked too.
        width = max(map(len, rows))
        floors = {ord(c): FLOOR for c in set("".join(rows)) - tileset.by_symbol.keys()}
        rows = tuple(row.translate(floors).ljust(width, FLOOR) for row in rows)
    terrain = Terrain(tileset, Board(rows, scenario.levers))
    with faults:
        for index, lever in enumerate(scenario.levers):
            faults.attempt(_check_lever, terrain, lever, place / "levers" / index, faults)
    return terrain


def _check_lever(terrain: Terrain, lever: Lever, place: Place, faults: Faults) -> None:
    for cell, key in [(lever.at, "at"), *((cell, "operates") for cell in lever.operates)]:
        with faults:
            check_on_map(terrain, cell, place / key)
            tile = terrain[cell]
            if not (tile.operated_by == "hand" if key == "at" else tile.becomes):
                raise (place / key).error(f"{list(cell)} is {tile.name}, which cannot be operated")


def fault_in_rows(rows: Sequence[str], tileset: Tileset) -> str:
    return _fault_in_size(rows) or next(_faults_in_rows(rows, tileset), "")


def _fault_in_size(rows: Sequence[str]) -> str:
    width, most = max(map(len, rows), default=0), MAX_MAP_SIDE
    if max(width, len(rows)) > most:
        return f"it is {width}×{len(rows)}, and the limit is {most}×{most}"
    return "" if width else "it is empty"


def _faults_in_rows(rows: Sequence[str], tileset: Tileset) -> Iterator[str]:
    """Report rows whose length is not the commonest, and each unknown symbol's first use."""
    lengths = [len(row) for row in rows]
    ((usual, _),) = Counter(lengths).most_common(1)
    met = dict.fromkeys(map(ord, tileset.by_symbol))  # a `translate` table that deletes them
    for number, row in enumerate(rows, start=1):
        strange = set(row.translate(met))
        for symbol in sorted(strange, key=row.index)[:3]:
            yield (
                f"row {number} has {symbol!r} in column {row.index(symbol) + 1}, which is no tile; "
                f"the tiles are {' '.join(tileset.by_symbol)}"
            )
        met |= dict.fromkeys(map(ord, strange))
        if len(row) != usual:
            model = lengths.index(usual) + 1
            yield f"row {number} is {len(row)} cells long, but row {model} is {usual}"


def check_cell(terrain: Terrain, cell: Cell, place: Place, modes: Sequence[Mode] = ()) -> None:
    """Refuse a cell that is off the map or opaque, or that none of the given modes can enter."""
    check_on_map(terrain, cell, place)
    if terrain[cell].opaque or (modes and not any(terrain.permits(cell, cell, m) for m in modes)):
        raise place.error(f"{list(cell)} is {terrain[cell].name}; cells are [x, y], counted from 0")


def check_on_map(terrain: Terrain, cell: Cell, place: Place) -> None:
    if cell not in terrain:
        size = f"{terrain.width}×{terrain.height}"
        raise place.error(f"{list(cell)} is off the {size} map; cells are [x, y], counted from 0")
