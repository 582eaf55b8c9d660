"""The legal actions at a decision. They come from the side's outlook, so they can leak nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import overload

from ...components.actions import Action, Decline, EndTurn, Move, Release, Use
from ...components.content.vocabulary import UNAIMED
from ...components.knowledge import Outlook
from ...components.steps import Offer, Pause
from ..abilities.targeting import FINDERS, Standpoint, open_cells
from ..movement.paths import Paths
from ..movement.terrain import Terrain
from ..rules import Rules
from .offers import answers
from .usable import usable_in_turn

Run = tuple[type[Move] | type[Use], str, list[int]]
"""Many actions alike but for their cell: their type, their mode or ability, and flat indices."""

_END_TURN, _DECLINE = EndTurn(), Decline()


class Options(Sequence[Action]):
    """A sequence that makes each of the many moves and aimed cells only when it is asked for."""

    __slots__ = ("_length", "_listed", "_runs", "_width")

    def __init__(self, listed: Sequence[Action], runs: Sequence[Run] = (), width: int = 1) -> None:
        self._listed, self._runs, self._width = listed, runs, width
        self._length = len(listed)
        for run in runs:
            self._length += len(run[2])

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        if isinstance(index, slice):
            return [self[place] for place in range(self._length)[index]]
        place = index + self._length if index < 0 else index
        if not 0 <= place < self._length:
            raise IndexError(f"there are {self._length} legal actions, so none at {index}")
        if place < len(self._listed):
            return self._listed[place]
        place -= len(self._listed)
        for run in self._runs:
            if place < len(run[2]):
                return self._make(run, run[2][place])
            place -= len(run[2])
        raise AssertionError("the runs add up to the length")

    def __iter__(self) -> Iterator[Action]:
        yield from self._listed
        for run in self._runs:
            for cell in run[2]:
                yield self._make(run, cell)

    def __contains__(self, action: object) -> bool:
        return self.find(action) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def find(self, action: object) -> Action | None:
        """The legal action that equals this one, which may hold numpy's integers."""
        if type(action) is Move:
            name, at = action.mode, action.to
        elif action in self._listed:
            return self._listed[self._listed.index(action)]
        elif type(action) is Use:
            name, at = action.ability, action.at
        else:
            return None
        for run in self._runs:
            if run[0] is type(action) and run[1] == name:
                try:
                    x, y = at  # type: ignore[misc]
                    found = self._make(run, run[2][run[2].index(y * self._width + x)])
                except (TypeError, ValueError):
                    return None
                return found if 0 <= x < self._width and x == int(x) and y == int(y) else None
        return None

    def parts(self) -> tuple[Sequence[Action], Sequence[Run]]:
        return self._listed, self._runs

    def _make(self, run: Run, cell: int) -> Action:
        y, x = divmod(cell, self._width)
        return Move((x, y), run[1]) if run[0] is Move else Use(run[1], (x, y))  # type: ignore[arg-type]


NO_OPTIONS = Options(())


def standpoint(rules: Rules, terrain: Terrain, outlook: Outlook) -> Standpoint | None:
    """That of the creature that must decide, if any."""
    if decision := outlook.decision:
        for creature in outlook.creatures:
            if creature.id == decision.actor:
                return Standpoint(rules, terrain, outlook, creature)
    return None


def options_at(view: Standpoint, paths: Paths | None) -> Options:
    """What the deciding creature can do. `paths` is for a turn; an offer has none."""
    rules, terrain, outlook, actor = view
    runs: list[Run] = []
    if isinstance(offer := outlook.decision, Offer):
        listed: list[Action] = [_DECLINE]
        for ability in answers(rules, actor, offer):
            if ability.target in UNAIMED:
                listed.append(Use(ability.name))
            elif offer.at and offer.at in FINDERS[ability.target](view, ability):
                listed.append(Use(ability.name, offer.at))
        if len(listed) == 1:
            return Options(listed)
    else:
        usable = usable_in_turn(rules, actor)
        listed = [_END_TURN, *usable.unaimed]
        for mode, cells in paths.reach() if paths else ():
            runs.append((Move, mode, cells))
        for ability in usable.aimed:
            if ability.target == "cell":
                runs.append((Use, ability.name, open_cells(view, ability)))
            else:
                for x, y in FINDERS[ability.target](view, ability):
                    listed.append(Use(ability.name, (x, y)))
    for creature in outlook.creatures:
        if creature.focus.concentration and creature.serves == outlook.side:
            listed.append(Release((creature.at.x, creature.at.y)))
    return Options(listed, runs, terrain.width)


class Choices:
    """A side's outlook, and what follows from it for the decision at hand."""

    __slots__ = ("actor", "options", "outlook", "paths", "rules", "terrain")

    def __init__(self, rules: Rules, terrain: Terrain, outlook: Outlook) -> None:
        self.rules, self.terrain, self.outlook = rules, terrain, outlook
        self.actor, self.paths = None, None
        self.options = Options([_DECLINE]) if type(outlook.decision) is Pause else NO_OPTIONS
        if view := standpoint(rules, terrain, outlook):
            self.actor = view.actor
            if type(outlook.decision) is not Offer:
                self.paths = Paths(rules, terrain, view.actor, outlook.creatures)
            self.options = options_at(view, self.paths)
