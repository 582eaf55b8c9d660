"""A board as the rules use it: arrays of costs and opacity, and queries about cells."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ...components.content.rulebook import Tile
from ...components.content.vocabulary import MODES, Mode
from ...components.fight import Board
from ...components.record import Cell
from ..read_only import ReadOnly, read_only_grid
from ..vision.kernels import Mask, has_line
from .geometry import adjacent, distance, ray
from .kernels import WALL, Costs

FLOOR = "."
DOOR_COST = 2
"""What a closed door counts as in a plan that may take several turns."""


class Tileset(ReadOnly):
    """The kinds of tile, with `bytes.translate` tables from a map's symbols to each layer."""

    def __init__(self, tiles: Iterable[Tile]) -> None:
        self.by_symbol = by_symbol = MappingProxyType({tile.symbol: tile for tile in tiles})
        self.by_name = MappingProxyType({tile.name: tile for tile in by_symbol.values()})
        self.fixtures = bytes(ord(s) for s, t in by_symbol.items() if t.pushable or t.operated_by)
        self.hazards = bytes(ord(symbol) for symbol, tile in by_symbol.items() if tile.hazard)
        self.exits = bytes(ord(symbol) for symbol, tile in by_symbol.items() if tile.exit)
        tables: dict[str, bytearray] = {}
        for tile in by_symbol.values():
            values: dict[str, int] = {"clear": not tile.opaque, "hazard": bool(tile.hazard)}
            values |= {"cover": tile.cover, "sheltered": tile.sheltered, "exit": tile.exit}
            for mode in MODES:
                cost = values[mode] = WALL if tile.opaque else getattr(tile, mode)
                opens = tile.operated_by == "hand" and getattr(self.by_name[tile.becomes], mode)
                values[f"{mode}-plan"] = DOOR_COST if opens and cost in (0, WALL) else cost
            for layer, value in values.items():
                tables.setdefault(layer, bytearray(256))[ord(tile.symbol)] = value
        self.tables = MappingProxyType({layer: bytes(table) for layer, table in tables.items()})


class Terrain(ReadOnly):
    def __init__(self, tileset: Tileset, board: Board) -> None:
        self.tileset, self.board = tileset, board
        self.width, self.height = len(board.rows[0]), len(board.rows)
        self._symbols = "".join(board.rows).encode("ascii")
        self._fixtures: frozenset[Cell] | None = None
        self._layers: dict[str, Any] = {}
        self.has_exit = any(map(self._symbols.__contains__, tileset.exits))
        self._clear = grid_of(self, "clear")

    @property
    def clear(self) -> Mask:
        """Where sight passes, as a read-only array."""
        return self.layer("clear", np.bool_)

    def layer(self, name: str, kind: type[np.generic] = np.uint8) -> NDArray:
        """An array of one property: a movement mode's cost, `cover`, `hazard`, and so on."""
        return read_only_grid(grid_of(self, name).base, self.width, kind)

    @property
    def has_hazard(self) -> bool:
        return any(map(self._symbols.__contains__, self.tileset.hazards))

    def entry_costs(self, mode: Mode, *, through_doors: bool = False) -> Costs:
        return self.layer(f"{mode}-plan" if through_doors else mode)

    def permits(self, start: Cell, end: Cell, mode: Mode) -> bool:
        """Whether the terrain allows a step from `start` to `end`. Creatures are ignored."""
        (x, y), width = end, self.width
        if not (0 <= x < width and 0 <= y < self.height):
            return False
        entry, symbols = self.tileset.tables[mode], self._symbols
        return (
            0 < entry[symbols[y * width + x]] < WALL
            and entry[symbols[start[1] * width + x]] != WALL
            and entry[symbols[y * width + start[0]]] != WALL
        )

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> Tile:
        if cell not in self:
            raise IndexError(f"{cell} is off the {self.width}×{self.height} map")
        return self.tileset.by_symbol[self.board.rows[cell[1]][cell[0]]]

    def has_line(self, a: Cell, b: Cell) -> bool:
        return has_line(self._clear, a[0], a[1], b[0], b[1])

    def has_slit_between(self, a: Cell, b: Cell) -> bool:
        """Whether the line between two cells passes where two walls meet at their corners."""
        if a[0] == b[0] or a[1] == b[1]:
            return False
        if self._clear.item(a[1], b[0]) and adjacent(a, b):  # by far the commonest case
            return False
        # A line that runs exactly between two cells rounds to a different one in each direction.
        return self._is_pinched(a, b) and self._is_pinched(b, a)

    def slits_around(self, cell: Cell, distance: int) -> list[Cell]:
        """The cells within `distance` of `cell` for which `has_slit_between` holds."""
        x, y = cell
        if self._clear[
            max(0, y - distance) : y + distance + 1, max(0, x - distance) : x + distance + 1
        ].all():
            return []
        return [near for near in self.around(cell, distance) if self.has_slit_between(cell, near)]

    def touching(self, a: Cell, b: Cell) -> bool:
        """Whether creatures in the two cells could touch each other."""
        return adjacent(a, b) and not self.has_slit_between(a, b)

    def _is_pinched(self, start: Cell, end: Cell) -> bool:
        clear, (x, y) = self._clear.item, start
        for next_x, next_y in ray(start, end, distance(start, end)):
            if x != next_x and y != next_y and not (clear(y, next_x) or clear(next_y, x)):
                return True
            x, y = next_x, next_y
            if (x, y) != end and not clear(y, x):
                return True
        return False

    def around(self, cell: Cell, distance: int) -> Iterator[Cell]:
        """The map's cells within `distance` of `cell` along each axis, row by row."""
        x, y = cell
        for near_y in range(max(0, y - distance), min(self.height, y + distance + 1)):
            for near_x in range(max(0, x - distance), min(self.width, x + distance + 1)):
                yield near_x, near_y

    def fixtures(self) -> frozenset[Cell]:
        """The cells whose tile can be operated or pushed."""
        if self._fixtures is None:
            found = []
            for symbol in self.tileset.fixtures:
                place = -1
                while (place := self._symbols.find(symbol, place + 1)) >= 0:
                    found.append((place % self.width, place // self.width))
            self._fixtures = frozenset(found)
        return self._fixtures

    def is_closed_door(self, at: Cell) -> bool:
        tile = self[at]
        return tile.operated_by == "hand" and tile.opaque and not tile.walk

    def crate_can_slide(self, at: Cell, to: Cell) -> bool:
        return self[at].pushable and self.permits(at, to, "walk") and self[to].symbol == FLOOR

    def changed(self, symbols: Mapping[Cell, str]) -> "Terrain":
        rows = list(self.board.rows)
        for (x, y), symbol in symbols.items():
            rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
        return terrain_of(self.tileset, replace(self.board, rows=tuple(rows)))


def grid_of(terrain: Terrain, layer: str) -> Any:
    """A layer's cached array, for the engine only. `Terrain.layer` wraps it anew for views."""
    grid = terrain._layers.get(layer)
    if grid is None:
        cells = terrain._symbols.translate(terrain.tileset.tables[layer])
        kind = np.bool_ if layer == "clear" else np.uint8
        grid = terrain._layers[layer] = read_only_grid(cells, terrain.width, kind)
    return grid


def terrain_of(tileset: Tileset, board: Board) -> Terrain:
    """The board's `Terrain`. It is cached, since the same boards recur as doors open and close."""
    small = len(board.rows) * len(board.rows[0]) <= _SMALL_MAP
    return (_familiar if small else _latest)(tileset, board)


_familiar, _latest = lru_cache(maxsize=256)(Terrain), lru_cache(maxsize=2)(Terrain)
_SMALL_MAP = 64 * 64
