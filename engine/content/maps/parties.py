"""Putting two sides on a map that has none."""

from collections.abc import Collection
from itertools import islice

import numpy as np

from ....components.content.scenario import PlacedCreature
from ....components.content.vocabulary import DIM, LEVELS, Level
from ....components.record import Cell
from ....systems.vision.kernels import Mask
from ...errors import ContentError, unknown
from ..files import canonical
from .grid import Flood, nearest
from .options import GeneratorOptions, MapOptions, listed

HEROES = "knight+archer+mage+cleric"
MAX_PARTY = 24
FROM_A_POOL = 4
STEPS_APART = 36
"""The most steps between two camps. Any farther, and the sides would spend the fight searching."""

Parties = tuple[list[str], list[str]]


def parties_in(options: MapOptions, known: Collection[str]) -> Parties:
    """The creature kinds of each side. Unless `foes` is given, both sides have the same kinds."""
    party = _kinds(options.party or HEROES, known)
    return party, _kinds(options.foes, known) if options.foes else party


def pool_in(options: GeneratorOptions, known: Collection[str]) -> list[str]:
    if options.party or options.foes:
        raise ContentError("`pool` gives both sides their party, so leave out `party` and `foes`")
    if len(pool := _kinds(options.pool, known)) < FROM_A_POOL:
        raise ContentError(f"a pool has at least {FROM_A_POOL} creatures, not {len(pool)}")
    return pool


def _kinds(text: str, known: Collection[str]) -> list[str]:
    kinds = [canonical(word) for word in listed(HEROES if canonical(text) == "heroes" else text)]
    if not 1 <= len(kinds) <= MAX_PARTY:
        raise ContentError(f"a party has 1 to {MAX_PARTY} creatures, not {len(kinds)}")
    for kind in kinds:
        if kind not in known:
            raise ContentError(unknown("creature", kind, [*known, "heroes"]))
    return kinds


def find_camps(passable: Mask, free: Mask) -> tuple[Cell, Cell]:
    """Two cells that are well apart, on the largest stretch of ground."""
    region = max(Flood(passable).regions(), key=len, default=np.empty((0, 2), np.int64))
    region = region[free[region[:, 1], region[:, 0]]]
    if not len(region):
        raise ContentError("the map has no floor to put the sides on")

    def farthest(start: Cell, steps: int) -> Cell:
        rings = islice(Flood(passable).rings(start), steps + 1)
        cells = [(x, y) for ring in rings for x, y in ring if free[y, x]][-4 * steps :]
        return max(cells, key=lambda at: (at[0] - start[0]) ** 2 + (at[1] - start[1]) ** 2)

    first = farthest(nearest(region, region.sum(axis=0) // len(region)), STEPS_APART // 2)
    return first, farthest(first, STEPS_APART)


def places_near(camp: Cell, count: int, passable: Mask, free: Mask) -> list[Cell]:
    """The `count` free cells that are fewest steps from the camp. They are removed from `free`."""
    cells = ((x, y) for ring in Flood(passable).rings(camp) for x, y in ring if free[y, x])
    if len(places := list(islice(cells, count))) < count:
        raise ContentError(f"the map has too little floor for a party of {count}")
    for x, y in places:
        free[y, x] = False
    return places


def muster(
    parties: Parties, places: list[list[Cell]], ambient: Level, lit: bool = True
) -> tuple[PlacedCreature, ...]:
    """Place both parties. In the dark, the first creature of each side carries a torch."""
    dark = LEVELS.index(ambient) < DIM
    return tuple(
        PlacedCreature(kind, side, at, light="torch" if dark and at == cells[0] else "", lit=lit)
        for side, kinds, cells in zip(("red", "blue"), parties, places, strict=True)
        for kind, at in zip(kinds, cells, strict=True)
    )
