"""Rooms on a loose grid, joined by corridors with many loops."""

from itertools import product
from typing import NamedTuple

from .....components.record import Cell
from ..grid import FLOOR, WALL
from .site import CRATE, DOOR, LOW_WALL, OPEN_DOOR, RUBBLE, WATER, Site

_PLOT = 7
"""The least width and height of a room's plot, walls included, where the map has the space."""


class Room(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def middle(self) -> Cell:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2


def dungeon(site: Site) -> None:
    """Dark rooms and corridors with doors, pillars, crates and cisterns. Some rooms are lit."""
    columns, rows = max(2, (site.width - 1) // _PLOT), max(2, (site.height - 1) // _PLOT)
    rooms: dict[Cell, Room] = {}
    own: list[Cell] = []
    for row, column in product(range(rows), range(columns)):
        if (column, row) not in rooms:
            (left, right) = _span(site, column, columns, site.width)
            (top, bottom) = _span(site, row, rows, site.height)
            if site.mirror:
                twin = Room(*site.twin((right, bottom)), *site.twin((left, top)))
                rooms[columns - 1 - column, rows - 1 - row] = twin
            rooms[column, row] = Room(left, top, right, bottom)
            site.fill((left, top), (right, bottom), FLOOR)
            own.append((column, row))

    mouths: list[Cell] = []
    joined: set[frozenset[Cell]] = set()
    for column, row in own:
        for other in ((column + 1, row), (column, row + 1)):
            pair = frozenset(((column, row), other))
            if other in rooms and pair not in joined and site.chance(85):
                mouths += _corridor(site, rooms[column, row], rooms[other], other[1] == row)
                if site.mirror:
                    joined.add(frozenset((columns - 1 - i, rows - 1 - j) for i, j in pair))
    for mouth in mouths:
        _hang_door(site, *mouth)
    for plot in own:
        _furnish(site, rooms[plot])

    def home(camp: Cell) -> Cell:
        return rooms[camp[0] * columns // site.width, camp[1] * rows // site.height].middle

    first = home(site.camps[0])
    site.camps = first, site.twin(first) if site.mirror else home(site.camps[1])
    site.clear_camps(1)
    site.light(site.middle, "torch")
    for spot in site.spots(150):
        site.light(home(spot), site.pick(("torch", "lamp")))


def _span(site: Site, index: int, count: int, length: int) -> tuple[int, int]:
    """A room's first and last cell along one axis. A room is at least three cells across."""
    first, last = index * (length - 1) // count + 1, (index + 1) * (length - 1) // count - 1
    slack = (last - first - 1) // 3
    return first + site.between(0, slack), last - site.between(0, slack)


def _corridor(site: Site, a: Room, b: Room, eastward: bool) -> list[Cell]:
    """Dig straight from one room to the next, and give the two ends."""
    low = max(a.top, b.top) if eastward else max(a.left, b.left)
    high = min(a.bottom, b.bottom) if eastward else min(a.right, b.right)
    if low > high:
        return []
    line = site.between(low, high)
    beside = min(high, line + site.chance(35))
    if eastward:
        site.fill((a.right, line), (b.left, beside), FLOOR)
        return [(a.right + 1, line), (b.left - 1, line)]
    site.fill((line, a.bottom), (beside, b.top), FLOOR)
    return [(line, a.bottom + 1), (line, b.top - 1)]


def _hang_door(site: Site, x: int, y: int) -> None:
    across, along = (site[x - 1, y], site[x + 1, y]), (site[x, y - 1], site[x, y + 1])
    if {across, along} == {(WALL, WALL), (FLOOR, FLOOR)} and site.chance(55):
        site.put((x, y), site.pick((DOOR, DOOR, OPEN_DOOR)))


def _furnish(site: Site, room: Room) -> None:
    """The cells along the walls stay free, so nothing blocks a door."""
    left, top, right, bottom = room.left + 1, room.top + 1, room.right - 1, room.bottom - 1
    x, y = room.middle

    def anywhere() -> Cell:
        return site.between(left, right), site.between(top, bottom)

    match site.pick(("hall", "hall", "cistern", "store", "barricade", "ruin")):
        case "hall" if right - left > 1:
            for pillar in product((left, right), (top, bottom) if bottom - top > 1 else (y,)):
                site.put(pillar, WALL)
        case "cistern":
            site.fill((x, y), (min(right, x + 1), min(bottom, y + 1)), WATER)
        case "barricade":
            site.fill((x, top), (x, bottom), LOW_WALL)
        case "ruin":
            for tile in (RUBBLE, RUBBLE, RUBBLE, LOW_WALL):
                site.put(anywhere(), tile)
        case _:
            for _ in range(3):
                site.put(anywhere(), CRATE)
