"""A replay's lexicon, with what only the client shows: items, pictures and heraldry."""

from ...components.content.kinds import Item
from ...components.scene import Badge, ItemNote
from ...engine import Replay
from ...engine.content import shipped_library
from ...engine.replay.lexicon import Entry, Lexicon
from .ui import art, own_art
from .ui.theme import Heraldry, heraldry_of

_PRIZE = "A prize. It can be picked up from beside it, and stolen. A bearer that falls drops it."
_MARKS = {"prize": _PRIZE, "fuel": "It burns down only while it is lit, and is then gone."}


class Glossary(Lexicon):
    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.header)
        own_art.admit(replay.header.pictures)
        self._items = {item.name: item for item in replay.header.items}
        self.sides = replay.header.sides
        self._sides = heraldry_of(replay.header.sides)

    def item(self, name: str) -> ItemNote:
        if name not in self._items:
            library = shipped_library()
            shipped = name in library.names(Item)
            self._items[name] = library.note_on(name) if shipped else ItemNote(name)
        return self._items[name]

    def badge(self, status: str) -> tuple[str, str]:
        """The folder and the name of a status's picture."""
        return "statuses", art.chosen("statuses", self.status(status).icon, status)

    def marked(self, badge: Badge) -> Entry:
        """What a prop's badge stands for: a trap, a prize, or a plug-in's own thing."""
        if badge.status == "trap":
            return self.trap(badge.label)
        return Entry(badge.label, _MARKS.get(badge.status, ""))

    def side(self, name: str) -> Heraldry:
        return self._sides.get(name) or Heraldry()
