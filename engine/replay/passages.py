"""The kinds of entry in a log, while they can still grow."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from ...components.events import Used
from ...components.record import NOBODY
from ..plain_words import listed
from .action_text import means
from .narration import PUSHED, miss_text

Tone = Literal[
    "round", "end", "turn", "news", "plain", "quiet", "suffered", "harm", "heal", "status", "prize"
]
"""`suffered` is harm to the viewpoint's side, and `harm` is to anyone else."""

_VERB = re.compile(r"(is no longer |is (?!forced)|gains |loses (?!\d))?")


@dataclass(eq=False, slots=True)
class Passage:
    """A sentence about one creature or, with no `who`, about the whole fight."""

    tone: Tone
    phrases: list[str]
    creature: int = NOBODY
    who: str = ""
    sums: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The names of other creatures that the same sentence is about."""
    position: int = 0
    """The playback position of the passage's last event, or 0 while it is not in the log."""

    def takes(self, creature: int, who: str, phrase: str) -> bool:
        """Add an effect's phrase to this passage if it fits here, and return whether it did."""
        if creature == self.creature and self.tone != "quiet" and not self.others:
            return _add(self.phrases, phrase)
        return self.tone == "status" and self.shares(who, phrase)

    def shares(self, who: str, phrase: str) -> bool:
        """Add `who` as a subject if the passage says just this of another.

        Return whether it did.
        """
        if self.phrases == [phrase] and phrase.startswith("is ") and who != self.who:
            self.others.append(who)
            return True
        return False

    def words(self) -> str:
        if self.others:
            return f"{listed([self.who, *self.others])} are {self.phrases[0].removeprefix('is ')}."
        return f"{self.who} {_joined(self.phrases)}." if self.who else "".join(self.phrases)


@dataclass(eq=False, slots=True, kw_only=True)
class Deed(Passage):
    """An ability's use, with its effects on its user or else on its target."""

    use: Used
    aimed: int = NOBODY
    results: list[str] = field(default_factory=list)

    @property
    def may_be_an_aid(self) -> bool:
        """Whether the ability may only be a bonus to a roll, as luck is."""
        use = self.use
        return "quiet" in use.tags and not (use.at or use.area or use.prepared)

    def takes(self, creature: int, who: str, phrase: str) -> bool:
        if creature == self.aimed and len(self.phrases) == 1:
            return _add(self.results, phrase)
        return creature == self.creature and not self.results and _add(self.phrases, phrase)

    def words(self) -> str:
        if self.results:
            return f"{self.who} {self.phrases[0]}, who {_joined(self.results)}."
        return Passage.words(self)


@dataclass(eq=False, slots=True, kw_only=True)
class Blow(Passage):
    """An attack on one creature. Its `phrases` are the attack's effects other than damage."""

    attacker: int
    by: str
    ability: str
    tags: tuple[str, ...]
    aids: list[str]
    missed: str = ""
    """Why the attack missed, or "" if it did not."""
    over: bool = False
    """Whether the miss is final, so that no reroll can follow."""
    critical: bool = False
    lost: int | None = None
    dice: set[str] = field(default_factory=set)
    """The dice expression of each damage effect so far."""

    @property
    def is_settled(self) -> bool:
        return self.over or self.lost is not None or bool(self.phrases)

    def takes(self, creature: int, who: str, phrase: str) -> bool:
        return creature == self.creature and not self.missed and _add(self.phrases, phrase)

    def words(self) -> str:
        whom = "itself" if self.attacker == self.creature else self.who
        how = f" with {means(self.ability, self.tags)}" if self.ability else ""
        if self.aids:
            how += f", {'despite' if self.missed == 'roll' else 'helped by'} {listed(self.aids)}"
        if self.missed:
            words = miss_text(self.by, whom, how, self.missed)
            words += f", and still deals {self.lost}" if self.lost else ""
        else:
            verb = "critically hits" if self.critical else "hits"
            verb = "hurts" if "passive" in self.tags and self.lost else verb
            words = f"{self.by} {verb} {whom}{f' for {self.lost}' if self.lost else ''}{how}"
            words += ", but does no harm" * (self.lost == 0)
        return f"{words}. {Passage.words(self)}" if self.phrases else f"{words}."


def _add(phrases: list[str], phrase: str) -> bool:
    if phrase.startswith(PUSHED):  # a push goes cell by cell
        phrases[:] = [earlier for earlier in phrases if not earlier.startswith(PUSHED)]
    phrases += [phrase] * (phrase not in phrases)
    return True


def _joined(phrases: list[str]) -> str:
    """
    >>> _joined(["is soaked", "is slowed", "gains Oakhide"])
    'is soaked and slowed, and gains Oakhide'
    """
    if len(phrases) == 1:
        return phrases[0]
    parts: list[str] = []
    for verb, alike in groupby(phrases, lambda phrase: (_VERB.match(phrase) or [""])[0]):
        rests = [one.removeprefix(verb) for one in alike]
        parts += [verb + listed(rests)] if verb else rests
    return listed(parts) if len(parts) == len(phrases) else ", and ".join(parts)
