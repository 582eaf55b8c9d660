"""Telling a map that was made for Gloam from another game's, which may use the same words.

In a map made for Gloam, a slip is an error. In another game's, whatever Gloam cannot read is
decoration.
"""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from string import digits

from .....components.content.kinds import Kind
from .....components.content.rulebook import LightKind, TrapKind
from ...files import canonical
from ...library import Library
from .document import Document, Leaf
from .meanings import CREATURE, LIGHT, TELLTALES, TRAP, Meanings
from .records import Object


class Authorship:
    def __init__(self, document: Document, meanings: Meanings, library: Library) -> None:
        self._document = document
        records = {CREATURE: Kind, LIGHT: LightKind, TRAP: TrapKind}
        self.kinds = {meaning: set(library.names(kind)) for meaning, kind in records.items()}
        self._is_misspelt = cache(lambda meaning, kind: is_misspelt(kind, self.kinds[meaning]))
        self.is_ours = not meanings.foreign and any(
            self._is_telling(leaf, thing, meanings.of_object(leaf, thing))
            for leaf in document.leaves
            for thing in leaf.objects
        )

    def claims(self, leaf: Leaf, thing: Object, meaning: str) -> bool:
        """Whether an object is clearly meant for Gloam, whichever game the map was made for."""
        names = self._given(leaf, thing)
        if meaning.endswith("lever"):
            return any(name.startswith("operates") for name in names)
        return meaning == CREATURE and "side" in names

    def kind_of(self, leaf: Leaf, thing: Object) -> str:
        return canonical(str(self._given(leaf, thing).get("kind", thing.name)))

    def _given(self, leaf: Leaf, thing: Object) -> dict[str, object]:
        return self._document.inherited(leaf, thing) | thing.properties

    def _is_telling(self, leaf: Leaf, thing: Object, meaning: str) -> bool:
        if self.claims(leaf, thing, meaning):
            return True
        given, kind = self._given(leaf, thing), self.kind_of(leaf, thing)
        if not meaning:
            return bool(thing.properties.keys() & TELLTALES)
        if meaning == CREATURE:
            sided = any(len(name) < 6 and set("sid") <= set(name) <= set("side") for name in given)
            return kind in self.kinds[CREATURE] and (sided or "kind" in given)
        return meaning in self.kinds and self._is_misspelt(meaning, kind)


def is_misspelt(word: str, known: Collection[str]) -> bool:
    """For example, `torhc` is misspelt, but `torch` and `torch 2` are not."""
    word = word[:40].rstrip(f"{digits}-")
    return word not in known and bool(get_close_matches(word, known, cutoff=0.8))
