"""The sight table and the other arrays that the kernels work on. All are caches of components."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...components.content.vocabulary import BRIGHT, DEEPER_DARKNESS, UNSEEN
from ...components.fight import Glow
from ...components.record import Cell
from ..read_only import read_only_grid
from . import kernels
from .kernels import COLUMNS, NONE, REACH, Levels, Mask, Space, Table

NO_GLOW = np.zeros((2, 0, 0), np.int8)
_NO_ROWS = (1 << 30, -1)
_NO_ROW = np.full((1, COLUMNS), NONE, np.int32)


class _Lighting(Struct, gc=False):
    """The latest light levels, and the sight table that they were computed from."""

    things: Table
    levels: Levels


class _Sight(Struct, gc=False):
    """What a side last saw, and the sight table that this was computed from."""

    things: Table
    eyes: NDArray[np.int16]
    draft: Levels
    """The levels that the side sees. Like `eyes`, this array is changed in place."""
    light: Levels
    """A read-only copy of `draft`."""


class Optics:
    """Answers who sees what. Whole grids are updated on demand, only where something changed."""

    __slots__ = (
        "_ambient",
        "_blank",
        "_clear",
        "_frozen",
        "_glided",
        "_glow",
        "_light_stirred",
        "_lighting",
        "_noticed",
        "_outdated",
        "_scrap",
        "_sights",
        "_things",
        "_unnoticed",
        "_vetted",
        "_watchers",
        "news",
        "watchers",
    )

    def __init__(self, clear: Mask, ambient: int, glow: Glow, rows: list[tuple[int, ...]]) -> None:
        self._things: Table = np.array(rows, np.int32)
        self._watchers: Table = np.zeros(len(rows), np.int32)
        self.watchers = self._watchers.copy().data
        """For each entity, a bitmask of the sides that see it. Replaced, never changed."""
        self._blank: Mask = np.zeros(clear.shape, np.bool_)
        """A scratch grid. The kernel clears its marks afterwards, so forks can share it."""
        self._scrap: Mask = np.empty(clear.shape, np.bool_)
        self._glided: tuple[Cell | None] | None = None
        self.news = 0
        """The NEW_WATCHERS and NEW_TILES flags that moves have set since `update_watchers`."""
        self.set_space(clear, ambient, glow)

    def copy(self) -> Optics:
        twin = Optics.__new__(Optics)
        twin._clear, twin._ambient, twin._glow = self._clear, self._ambient, self._glow
        twin._things, twin._watchers = self._things.copy(), self._watchers.copy()
        twin.watchers, twin._outdated = self.watchers, self._outdated.copy()
        twin._noticed, twin._vetted = self._noticed.copy(), self._vetted
        twin._frozen, twin._lighting = self._frozen, self._lighting
        twin._light_stirred, twin._unnoticed = self._light_stirred, self._unnoticed
        twin._blank, twin._glided, twin.news = self._blank, None, self.news
        twin._scrap = self._scrap
        twin._sights = {
            side: _Sight(sight.things, sight.eyes.copy(), sight.draft.copy(), sight.light)
            for side, sight in self._sights.items()
        }
        return twin

    def set_space(self, clear: Mask, ambient: int, glow: Glow) -> None:
        """Set the map and the ambient light. Anything may change, so cached results are dropped."""
        self._clear, self._ambient, self._glow = clear, ambient, _bounds(glow, clear.shape)
        self._noticed: Table = np.full_like(self._things, NONE)
        self._vetted = self._noticed.copy()
        """The sight table as of the last `vet_the_hidden`. Forks share it."""
        self._frozen: Table | None = None
        self._lighting: _Lighting | None = None
        self._light_stirred = False
        """Whether any source's row has changed since `_lighting` was made."""
        self._sights: dict[int, _Sight] = {}
        self._unnoticed = 0, len(self._things) - 1
        """The first and last row that may have changed since the watchers were worked out."""

    def set_row(self, entity: int, row: tuple[int, ...]) -> bool:
        """Set an entity's row in the sight table, and return whether the row changed."""
        if entity == len(self._things):
            self._add_row()
        if tuple(self._things[entity].tolist()) == row:
            return False
        self._light_stirred |= max(row[REACH], self._things.item(entity, REACH)) != NONE
        self._things[entity] = row
        first, last = self._unnoticed
        self._frozen, self._unnoticed = None, (min(first, entity), max(last, entity))
        return True

    def _add_row(self) -> None:
        """Append an empty row to the sight table and to every cached copy of the table."""

        def longer(table: Table) -> Table:
            return np.concatenate((table, _NO_ROW))

        self._things, self._noticed = longer(self._things), longer(self._noticed)
        self._vetted = longer(self._vetted)
        self._watchers = np.append(self._watchers, np.int32(0))
        self.watchers = np.append(self.watchers, np.int32(0)).data
        if self._lighting:
            self._lighting = _Lighting(longer(self._lighting.things), self._lighting.levels)
        for sight in self._sights.values():
            sight.things = longer(sight.things)

    def set_outdated(self, tiles: list[tuple[int, int, int]]) -> None:
        """Set the changed tiles that a side has not yet seen, each as `(x, y, side)`."""
        self._outdated: Table = np.array([(*tile, 0) for tile in tiles], np.int32).reshape(-1, 4)

    def glide(self, entity: int, stops: Sequence[Cell]) -> int:
        """Move an entity's row along `stops` until what any side sees changes.

        Returns the number of cells entered. The caller then writes only the last cell to the world,
        which spares a walk one write for each step.
        """
        self._frozen = None
        self._light_stirred |= self._things.item(entity, REACH) != NONE
        flat = np.fromiter(chain(*stops), np.int32)
        entered, news = kernels.glide(*self._take_unnoticed(), entity, flat)
        self._glided, self.news = (stops[entered - 2] if entered > 1 else None,), self.news | news
        return entered

    def move(self, entity: int, to: Cell) -> Cell | None:
        """Move an entity's row, unless `glide` has already done so.

        Returns the last cell but one of a glide through several cells, or else None.
        """
        if not self._glided:
            self.glide(entity, [to])
        (came_from,), self._glided = self._glided or (None,), None
        return came_from

    def update_watchers(self) -> tuple[list[int], list[tuple[int, int, int]]]:
        """Return the entities whose watchers changed, and the outdated tiles that came in sight."""
        news, self.news = self.news, 0
        if self._unnoticed is not _NO_ROWS:
            news |= kernels.update_watchers(*self._take_unnoticed())
        changed, tiles = [], []
        if news & kernels.NEW_WATCHERS:
            changed = (self._watchers != self.watchers.obj).nonzero()[0].tolist()
            self.watchers = self._watchers.copy().data
        if news & kernels.NEW_TILES:
            tiles = [(x, y, side) for x, y, side, seen in self._outdated.tolist() if seen]
        return changed, tiles

    def _take_unnoticed(self) -> tuple[Space, Table, Table, Table, int, int]:
        """The arguments for a kernel that updates the watchers. Resets the range of dirty rows."""
        (first, last), self._unnoticed = self._unnoticed, _NO_ROWS
        return self._space(), self._noticed, self._watchers, self._outdated, first, last

    def _space(self) -> Space:
        return self._clear, self._things, self._ambient, self._glow, self._scrap

    def eye_sees(self, eye: int, cell: Cell) -> bool:
        """Whether one creature, without its allies' help, sees an open cell."""
        return kernels.sides_seeing(self._space(), cell[0], cell[1], 0, 0, eye) > 0

    def foes_in_line(self, entity: int) -> list[int]:
        """The conscious creatures of other sides with a line to an entity, whatever the light."""
        return kernels.foes_in_line(self._clear, self._things, entity, self._scrap)

    def vet_the_hidden(self, stays_hidden: Callable[[int], bool]) -> list[int]:
        """The Hidden creatures that fail `stays_hidden`.

        A creature is retested only if something has changed for it, so the test must depend on the
        map, the sky and the sight table alone.
        """
        disturbed = kernels.disturbed(self._clear, self._vetted, self._things)
        exposed = [entity for entity in disturbed if not stays_hidden(entity)]
        self._vetted = self._things.copy()
        for entity in exposed:
            self._vetted[entity, kernels.TRAITS] = 0  # so it is retested if it hides again
        return exposed

    def creatures_near(self, cell: Cell, distance: int) -> list[int]:
        return kernels.creatures_near(self._things, cell[0], cell[1], distance)

    def level_at(self, cell: Cell, *, with_lights: bool = True) -> int:
        passes = kernels.ALL_PASSES if with_lights else kernels.DARKNESS_PASSES
        return kernels.level_at(self._clear, self._things, self._ambient, self._glow, *cell, passes)

    def levels(self) -> Levels:
        """The level of every cell. The array is shared, so it must not be changed."""
        things, last = self.snapshot(), self._lighting
        if last is None:
            height, width = self._clear.shape
            levels = np.empty((height, width), np.int8)
            window = (0, 0, width, height)
            kernels.light_window(self._clear, things, self._ambient, self._glow, levels, window)
        elif not self._light_stirred:
            return last.levels
        else:
            levels = last.levels.copy()
            kernels.relight(self._clear, last.things, things, self._ambient, self._glow, levels)
        self._lighting, self._light_stirred = _Lighting(things, levels), False
        return levels

    def seen_by(self, side: int) -> Levels:
        """The light that a side sees, as a read-only array."""
        last = self._sights.get(side)
        if last is not None and last.things is self._frozen:
            return last.light
        things, levels = self.snapshot(), self.levels()
        if last is None:
            before = np.full((len(things), COLUMNS), NONE, np.int32)
            eyes, draft = np.zeros((2, *levels.shape), np.int16), np.full_like(levels, UNSEEN)
        else:
            before, eyes, draft = last.things, last.eyes, last.draft
        kernels.update_sight(self._clear, before, things, side, eyes, self._blank, levels, draft)
        light = read_only_grid(draft.tobytes(), draft.shape[1], np.int8)
        self._sights[side] = _Sight(things, eyes, draft, light)
        return light

    def snapshot(self) -> Table:
        """A copy of the sight table. The same object is returned until the table changes."""
        if self._frozen is None:
            self._frozen = self._things.copy()
        return self._frozen


def _bounds(glow: Glow, shape: tuple[int, ...]) -> Levels:
    if not (glow.at_least or glow.at_most):
        return NO_GLOW
    bounds = np.empty((2, *shape), np.int8)
    bounds[0], bounds[1] = DEEPER_DARKNESS, BRIGHT
    for plane, cells in enumerate((glow.at_least, glow.at_most)):
        for x, y, level in cells:
            bounds[plane, y, x] = level
    return bounds
