"""Where a scenario's creatures could ever go.

The answer is optimistic: a door opens for whoever comes to it, a gate opens once anyone gets to its
lever, a crate can be pushed aside, and every event happens at the best moment.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...components.content.abilities import Ability
from ...components.content.effects import (
    Custom,
    Damage,
    Inflict,
    LayTrap,
    Reshape,
    RollTable,
    Teleport,
)
from ...components.content.rulebook import Tile
from ...components.content.scenario import Scenario
from ...components.content.vocabulary import MODES, Mode
from ...components.creature import Creature
from ...components.record import Cell
from ...engine.content.assembly import Assembly
from ...engine.content.faults import BROKEN
from ...engine.content.files import canonical
from ...engine.content.limits import MAX_REACH
from ...engine.rules import WALL, Mask, reach


class Mover(NamedTuple):
    at: Cell
    name: str
    modes: tuple[Mode, ...]
    range: int
    """How far it can strike or teleport."""
    teleports: bool
    abilities: tuple[Ability, ...] = ()
    summoned: bool = False


class Ground:
    def __init__(self, scenario: Scenario, assembly: Assembly) -> None:
        self._terrain, self._cues = assembly.terrain, assembly.cues
        self._opened: set[Cell] = set()
        self.sides: dict[str, list[Mover]] = {}
        """Each side's movers, including those that events bring, by the side's canonical name."""
        forms = [cue.becomes for cue in self._cues if cue.becomes]
        for placed, creature in zip(scenario.creatures, assembly.creatures, strict=True):
            with assembly.library.faults:
                if placed.at in self._terrain and not self._terrain[placed.at].opaque:
                    self._join(placed.side, _movers(placed.at, creature, forms))
        for newcomer, _ in (one for cue in self._cues for one in cue.newcomers):
            if (at := newcomer.at[:2]) in self._terrain:
                self._join(newcomer.side, _movers(at, newcomer, forms))
        self._pull_levers()

    def _join(self, side: str, movers: Iterable[Mover]) -> None:
        self.sides.setdefault(canonical(side), []).extend(movers)

    def _pull_levers(self) -> None:
        terrain, everyone = self._terrain, [m for side in self.sides.values() for m in side]
        while terrain.board.levers:
            near = widened(self.roamed(everyone, teleporting=True))
            levers = [lever for lever in terrain.board.levers if lever.at in terrain]
            pulled = [lever for lever in levers if near[lever.at[1], lever.at[0]]]
            gates = {cell for lever in pulled for cell in lever.operates if cell in terrain}
            if gates <= self._opened:
                return
            self._opened |= gates

    def roamed(self, movers: Sequence[Mover], *, teleporting: bool = False) -> Mask:
        """The cells the movers can reach. With `teleporting`, teleporters cross any clear tile."""
        roamed, nobody = np.zeros(self._terrain.clear.shape, np.bool_), np.empty(0, np.int64)
        starts: dict[tuple[tuple[Mode, ...], bool], list[Cell]] = {}
        for mover in movers:
            starts.setdefault((mover.modes, teleporting and mover.teleports), []).append(mover.at)
        for means, cells in starts.items():
            entry, reached = self._entry(*means), np.zeros_like(roamed)
            for x, y in cells:
                if not reached[y, x]:
                    reached.flat[reach(entry, nobody, x, y, entry.size, 1, 1)] = True
                    reached[y, x] = True
            roamed |= reached
        return roamed

    def struck(self, movers: Sequence[Mover]) -> Mask:
        """The cells the movers could affect, assuming that attacks round corners as areas do."""
        clear = self._entry(MODES, teleports=True) == 1
        struck = np.zeros_like(clear)
        for far in range(max((mover.range for mover in movers), default=0), 0, -1):
            struck |= self.roamed([m for m in movers if m.range == far], teleporting=True)
            struck = widened(struck) & clear
        return struck

    def tiles_in(self, cells: Mask) -> list[Tile]:
        """The tiles that are in these cells, or that an event puts there."""
        symbols = set(np.unique(self._symbols()[cells]).tobytes().decode())
        laid = [tile for first, last, tile in self._changes() if cells[between(first, last)].any()]
        return [*(self._terrain.tileset.by_symbol[symbol] for symbol in symbols), *laid]

    def _symbols(self) -> NDArray[np.uint8]:
        rows = self._terrain.board.rows
        return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)

    def _entry(self, modes: Collection[Mode], teleports: bool) -> NDArray[np.uint8]:
        terrain, tiles = self._terrain, self._terrain.tileset

        def cost(tile: Tile, pulled: bool = False) -> int:
            operated = pulled or tile.operated_by in ("hand", "whisper")
            states = [tile, tiles.by_name[tile.becomes]] if operated and tile.becomes else [tile]
            clear = [state for state in states if not state.opaque]
            if any(teleports or getattr(s, m) or s.pushable for s in clear for m in modes):
                return 1
            return WALL if tile.opaque else 0

        costs = np.zeros(128, np.uint8)
        for symbol, tile in tiles.by_symbol.items():
            costs[ord(symbol)] = cost(tile)
        entry = costs[self._symbols()]
        for x, y in self._opened:
            entry[y, x] = cost(terrain[x, y], pulled=True)
        for first, last, tile in self._changes():
            if cost(tile, pulled=True) == 1:
                entry[between(first, last)] = 1
        return entry

    def _changes(self) -> Iterator[tuple[Cell, Cell, Tile]]:
        for cue in self._cues:
            for change in cue.event.tiles:
                zone = dict(cue.zones).get(change.zone)
                first, last = (zone.first, zone.last) if zone else (change.at, change.at)
                if first and last and (tile := self._terrain.tileset.by_name.get(change.tile)):
                    yield first, last, tile


def anything_at(at: Cell) -> Mover:
    return Mover(at, "", MODES, MAX_REACH, teleports=True)


def _movers(at: Cell, creature: Creature, forms: Sequence[Creature]) -> Iterator[Mover]:
    """Movers for a creature and its summons. An event might turn it into any of `forms`."""
    if creature is BROKEN:
        yield anything_at(at)
        return
    shapes = creature, *forms
    abilities = [a for one in shapes for a in (one.kit or one.profile).abilities]
    blinks = [ability for ability in abilities if Teleport in map(type, ability.effects)]
    far = max((_farthest(a) for a in abilities if a in blinks or _is_attack(a)), default=1)
    modes: list[Mode] = [m for m in MODES if any(getattr(s.profile.speed, m) for s in shapes)]
    yield Mover(at, creature.name, tuple(modes), max(1, far), bool(blinks), tuple(abilities))
    for summon in (summon for one in shapes for summon in one.profile.summons):
        for mover in _movers(at, summon, ()):  # a summon can appear beyond bars
            yield mover._replace(name="", teleports=True, summoned=True)


def _is_attack(ability: Ability) -> bool:
    """Effects are checked too, since an aura or a fire on the ground harms without a roll."""
    types = set(map(type, ability.effects))
    return bool(ability.against or types & {Damage, Inflict, RollTable, Custom, Reshape, LayTrap})


def _farthest(ability: Ability) -> int:
    area, thrown = ability.area, ability.target != "self"
    if area and area.shape == "burst":
        return area.size + ability.range * thrown
    return area.size if area else ability.range


def between(first: Cell, last: Cell) -> tuple[slice, slice]:
    """The index of a rectangle in a mask."""
    return slice(first[1], last[1] + 1), slice(first[0], last[0] + 1)


def widened(cells: Mask) -> Mask:
    """The cells and all their neighbours."""
    framed, (height, width) = np.pad(cells, 1), cells.shape
    shifts = [framed[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    return np.logical_or.reduce(shifts)
