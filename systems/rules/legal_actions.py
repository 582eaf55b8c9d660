"""A sequence of legal actions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import cast, overload

from ...components.actions import Action, Concede, Move, Use
from ...components.content.vocabulary import Mode

Run = tuple[type[Move] | type[Use], str, tuple[int, ...]]
"""Actions that differ only in their cell: (type, mode or ability, the cells' flat indices)."""


class LegalActions(Sequence[Action]):
    """The legal actions. The many moves and uses aimed at any cell are made only on demand."""

    __slots__ = ("_find_runs", "_handed_out", "_length", "_listed", "_runs", "_width")

    def __init__(
        self,
        listed: Sequence[Action],
        runs: Callable[[], tuple[Run, ...]] | None = None,
        width: int = 1,
    ) -> None:
        self._listed, self._find_runs, self._width = tuple(listed), runs, width
        self._runs: Sequence[Run] = ()
        self._length = len(listed)
        self._handed_out: Action | None = None
        """The action last fetched by index, which `find` accepts without a search."""

    @property
    def listed(self) -> Sequence[Action]:
        """The few actions made up front: all but moves and abilities that can aim at any cell."""
        return self._listed

    @property
    def runs(self) -> Sequence[Run]:
        """The actions that are not `listed`. They are found lazily, as many agents need none."""
        len(self)
        return self._runs

    def __len__(self) -> int:
        if find := self._find_runs:
            self._runs, length = find(), len(self._listed)
            for run in self._runs:
                length += len(run[2])
            self._length, self._find_runs = length, None
        return self._length

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        runs = self.runs if self._find_runs else self._runs
        if isinstance(index, slice):
            return list(map(self.__getitem__, range(self._length)[index]))
        place = index + self._length if index < 0 else index
        if not 0 <= place < self._length:
            raise IndexError(f"there are {self._length} legal actions, so none at {index}")
        if place < len(self._listed):
            return self._listed[place]
        place -= len(self._listed)
        for run in runs:
            if place < len(run[2]):
                self._handed_out = action = self._make(run, run[2][place])
                return action
            place -= len(run[2])
        raise AssertionError("the runs add up to the length")

    def __iter__(self) -> Iterator[Action]:
        yield from self._listed
        for run in self.runs:
            for cell in run[2]:
                yield self._make(run, cell)

    def __contains__(self, action: object) -> bool:
        return self.find(action) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def find(self, action: object) -> Action | None:
        """The legal action equal to `action`, or None. `action` may hold numpy integers."""
        if action is (known := self._handed_out):
            return known
        if type(action) is Move:
            name, at = action.mode, action.to
        elif action in self._listed:
            return self._listed[self._listed.index(action)]
        elif type(action) is Use:
            name, at = action.ability, action.at
        else:
            return action if type(action) is Concede and self._listed else None
        for run in self.runs:
            if run[0] is type(action) and run[1] == name:
                try:
                    x, y = at  # type: ignore[misc]
                    found = self._make(run, run[2][run[2].index(y * self._width + x)])
                except (TypeError, ValueError):
                    return None
                return found if 0 <= x < self._width and x == int(x) and y == int(y) else None
        return None

    def moves(self) -> list[tuple[Mode, tuple[int, ...]]]:
        """For each movement mode, the flat indices of the cells that the actor can move to."""
        return [(cast(Mode, name), cells) for kind, name, cells in self.runs if kind is Move]

    def _make(self, run: Run, cell: int) -> Action:
        y, x = divmod(cell, self._width)
        return Move((x, y), run[1]) if run[0] is Move else Use(run[1], (x, y))  # type: ignore[arg-type]
