"""A log as it is being written: passages that may yet grow, and the names to use in them."""

from collections import defaultdict
from typing import NamedTuple

from ...components.scene import AnyChange, FigureChanged
from .light_changes import AnyLightChange
from .naming import unnumbered
from .narration import UNSEEN
from .passages import Passage, Tone
from .playback import Playback


class Entry(NamedTuple):
    position: int
    """The playback position of the last event that the entry tells of."""
    words: str
    tone: Tone
    sums: tuple[str, ...] = ()
    """The lines of arithmetic that are shown when the entry is expanded."""


class Draft:
    def __init__(self, playback: Playback) -> None:
        self.viewpoint, self.lexicon = playback.viewpoint, playback.lexicon
        # The draft has its own scene, as a seeking playback skips beats. Its light is not updated.
        self.scene, self.position = playback.first_scene(), 0
        self.sums: list[str] = []
        """Lines of arithmetic that wait for the next passage to be written."""
        self._passages: list[Passage] = []
        self._entries: list[Entry] = []
        """The cached entries of the leading passages that have not changed since."""
        self._sides: dict[str, set[str]] = defaultdict(set)
        """For each creature name, the sides on which it has been met."""
        for figure in self.scene.figures.values():
            self.fold(FigureChanged(figure))

    def fold(self, change: AnyChange) -> None:
        if type(change) is FigureChanged:
            self._sides[unnumbered(change.figure.name)].add(change.figure.side)
        if not isinstance(change, AnyLightChange):
            self.scene.fold(change)

    def name(self, creature: int) -> str:
        """A creature's name, followed by its side if another side has a creature of that name."""
        figure = self.scene.figures.get(creature)
        if not (figure and figure.name):
            return UNSEEN
        is_shared = len(self._sides[unnumbered(figure.name)]) > 1
        return f"{figure.name} ({figure.side})" if is_shared else figure.name

    def tone_of_harm(self, victim: int) -> Tone:
        figure = self.scene.figures.get(victim)
        return "suffered" if figure and figure.side == self.viewpoint else "harm"

    @property
    def last(self) -> Passage:
        return self._passages[-1] if self._passages else Passage("news", [])

    def say(self, creature: int, phrase: str, tone: Tone) -> Passage:
        self.write(passage := Passage(tone, [phrase], creature, self.name(creature)))
        return passage

    def write(self, passage: Passage) -> None:
        """Put a new or changed passage at the end of the log."""
        self.erase(passage)
        passage.position, passage.sums, self.sums = self.position, passage.sums + self.sums, []
        self._passages.append(passage)

    def erase(self, passage: Passage) -> None:
        if passage.position:
            place = len(self._passages) - 1
            while self._passages[place] is not passage:
                place -= 1
            del self._passages[place], self._entries[place:]
            passage.position = 0

    def entries(self) -> list[Entry]:
        self._entries += [
            Entry(one.position, one.words(), one.tone, tuple(one.sums))
            for one in self._passages[len(self._entries) :]
        ]
        return self._entries
