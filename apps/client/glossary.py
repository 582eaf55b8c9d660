"""What the names in a scene mean, from the rulebook that the replay carries."""

import msgspec

from ...components.content.kinds import Item
from ...engine import Replay
from ...engine.content import shipped_library
from ...engine.replay.file import ItemNote
from ..skirmishes import note_of
from .ui.theme import Heraldry, heraldry_of


class Entry(msgspec.Struct, frozen=True):
    """The few fields that drawing needs. Others are ignored, so old replays outlive new rules."""

    name: str
    text: str = ""
    opaque: bool = False
    operated_by: str | None = None
    hazard: tuple[msgspec.Raw, ...] = ()
    level: str = "normal"
    radius: int = 4
    dim_radius: int = 0
    tier: int = 0

    @property
    def darkens(self) -> bool:
        return "darkness" in self.level


class _Rulebook(msgspec.Struct):
    statuses: tuple[Entry, ...] = ()
    tiles: tuple[Entry, ...] = ()
    lights: tuple[Entry, ...] = ()


class _Start(msgspec.Struct):
    rulebook: _Rulebook


class Glossary:
    def __init__(self, replay: Replay) -> None:
        header = replay.header
        try:
            book = msgspec.json.decode(header.start, type=_Start).rulebook
        except (ValueError, RecursionError):
            book = _Rulebook()
        tiles = {tile.name: tile for tile in book.tiles}
        self.tiles = {symbol: tiles.get(name, Entry(name)) for symbol, name in header.tiles.items()}
        self._statuses = {status.name: status for status in book.statuses}
        self._lights = {light.name: light for light in book.lights}
        self._items = {item.name: item for item in header.items}
        self._sides = heraldry_of(header.sides)

    def status(self, name: str) -> Entry:
        return self._statuses.get(name) or Entry(name)

    def light(self, name: str) -> Entry:
        return self._lights.get(name) or Entry(name)

    def item(self, name: str) -> ItemNote:
        if name not in self._items:
            library = shipped_library()
            shipped = name in library.names(Item)
            self._items[name] = note_of(library.get(Item, name)) if shipped else ItemNote(name)
        return self._items[name]

    def side(self, name: str) -> Heraldry:
        return self._sides.get(name) or Heraldry()
