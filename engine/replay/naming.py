"""Telling namesakes apart: "Skeleton 1" and "Skeleton 2", in the order that a viewpoint met them.

Numbers appear only once a second namesake has been met, so they never betray an unseen one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from ...components.scene import AnyChange, Figure, FigureChanged, SceneSnapshot
from ..plain_words import title

_ID = re.compile(r"[a-z]+(-[a-z]+)+")
"""A name written as an id, such as the bosses have in replays of the first release's gauntlet."""


class Names:
    def __init__(self) -> None:
        self._recorded: dict[int, Figure] = {}
        """The latest figure of every creature that has been met."""
        self._namesakes: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._given: dict[int, str] = {}

    def in_still(self, still: SceneSnapshot) -> SceneSnapshot:
        self._meet(still.figures)
        return replace(still, figures=tuple(map(self._named, still.figures)))

    def in_changes(self, changes: Sequence[AnyChange]) -> tuple[AnyChange, ...]:
        """The changes with numbered names, plus a change for each figure that just became "1"."""
        figures = [change.figure for change in changes if type(change) is FigureChanged]
        firsts = self._meet(figures) if figures else ()
        if not firsts and self._given.keys().isdisjoint([figure.id for figure in figures]):
            return tuple(changes)
        return tuple(
            FigureChanged(self._named(change.figure)) if type(change) is FigureChanged else change
            for change in (*map(FigureChanged, firsts), *changes)
        )

    def _named(self, figure: Figure) -> Figure:
        name = figure.kind and self._given.get(figure.id)
        return replace(figure, name=name) if name else figure

    def _meet(self, figures: Iterable[Figure]) -> list[Figure]:
        strangers: dict[int, Figure] = {}
        for figure in figures:
            if figure.kind:
                if figure.id not in self._recorded:
                    strangers[figure.id] = figure
                self._recorded[figure.id] = figure
        if not strangers:
            return []
        firsts = []
        # Creatures met together are numbered in the map's reading order, as their ids are secret.
        for figure in sorted(strangers.values(), key=lambda f: (f.at[::-1], f.health)):
            if figure.name == figure.kind.replace("-", " ").capitalize():
                (kin := self._namesakes[figure.side, figure.name]).append(figure.id)
                if len(kin) == 2:
                    self._given[kin[0]] = f"{figure.name} 1"
                    firsts += [self._recorded[kin[0]]] * (kin[0] not in strangers)
                if len(kin) > 1:
                    self._given[figure.id] = f"{figure.name} {len(kin)}"
            elif _ID.fullmatch(figure.name):
                self._given[figure.id] = title(figure.name).title()
        return firsts


def unnumbered(name: str) -> str:
    return name.rstrip(" 0123456789")


def numbered_as(figures: Collection[Figure], known: Mapping[int, Figure]) -> list[Figure]:
    """The omniscient viewpoint's figures, numbered as one side knew them. Unmet ones come last."""
    namesakes: dict[tuple[str, str], list[Figure]] = defaultdict(list)
    for figure in figures:
        namesakes[figure.side, unnumbered(figure.name)].append(figure)
    named = []
    for kin in namesakes.values():
        spare = [figure.name for figure in kin]
        for figure in sorted(kin, key=lambda one: one.id not in known):
            name = known[figure.id].name if figure.id in known else spare[0]
            name = next(one for one in (name, f"{name} 1", spare[0]) if one in spare)
            spare.remove(name)
            named.append(replace(figure, name=name))
    return named
