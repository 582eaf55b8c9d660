"""All the named content: what ships, with a scenario's own laid over it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ...components.content.abilities import Ability
from ...components.content.kinds import CreatureClass, Item, Kind, Skill
from ...components.content.rulebook import LightKind, Table, Tile, Weather
from ...components.content.statuses import StatusKind
from ...components.content.temperaments import Temperament
from ..errors import unknown
from .files import ASSETS, Place, canonical, convert, parse, read_text

T = TypeVar("T")

MAX_EXTENDS = 16
SECTIONS: dict[str, type] = {
    "creatures": Kind,
    "classes": CreatureClass,
    "skills": Skill,
    "abilities": Ability,
    "items": Item,
    "statuses": StatusKind,
    "lights": LightKind,
    "tiles": Tile,
    "weather": Weather,
    "tables": Table,
    "temperaments": Temperament,
}
"""Each is a folder under `assets/`, and can be added to as `[define.SECTION.NAME]`."""

_NOUNS = {Kind: "creature", CreatureClass: "class", StatusKind: "status", LightKind: "light"}


class Entry(NamedTuple):
    raw: dict[str, Any]
    place: Place
    replaces: Entry | None = None


class Library:
    """Entries become records when they are first asked for, so a fight pays only for its own."""

    def __init__(self, entries: Mapping[type, Mapping[str, Entry]]) -> None:
        self._entries = entries
        self._records: dict[tuple[type, str], Any] = {}

    def extended(self, define: Mapping[str, Mapping[str, dict[str, Any]]], place: Place) -> Library:
        if not define:
            return self
        entries = {kind: dict(named) for kind, named in self._entries.items()}
        for section, named in define.items():
            if section not in SECTIONS:
                raise place.error(unknown("section", section, SECTIONS))
            shipped, own = self._entries[SECTIONS[section]], entries[SECTIONS[section]]
            for name, raw in named.items():
                key, here = canonical(name), place / section / name
                if own.get(key) is not shipped.get(key):
                    raise here.error(f"{key!r} is defined twice")
                own[key] = Entry(raw, here, shipped.get(key))
        return Library(entries)

    def names(self, kind: type) -> list[str]:
        return list(self._entries[kind])

    def every(self, kind: type[T]) -> list[T]:
        return [self.get(kind, name, entry.place) for name, entry in self._entries[kind].items()]

    def place_of(self, kind: type, name: str) -> Place:
        return self._entries[kind][name].place

    def has_tag(self, name: str, tag: str) -> bool:
        """Whether an ability has a tag, without the cost of making its record."""
        tags = self._merged(Ability, name, self._entries[Ability][name], 0).get("tags")
        return isinstance(tags, list) and tag in [canonical(str(word)) for word in tags]

    def get(self, kind: type[T], name: str, wanted_at: Place) -> T:
        if (kind, name) not in self._records:
            entry = self._entry(kind, name, wanted_at)
            raw = self._merged(kind, name, entry, 0)
            if "name" in raw:
                raise (entry.place / "name").error("an entry takes its name from its heading")
            self._records[kind, name] = convert({**raw, "name": name}, kind, entry.place)
        return self._records[kind, name]

    def _entry(self, kind: type, name: str, wanted_at: Place) -> Entry:
        if name not in self._entries[kind]:
            noun = _NOUNS.get(kind, kind.__name__.lower())
            raise wanted_at.error(unknown(noun, name, self._entries[kind]))
        return self._entries[kind][name]

    def _merged(self, kind: type, name: str, entry: Entry, depth: int) -> dict[str, Any]:
        raw = dict(entry.raw)
        if "extends" not in raw:
            return raw
        place, base = entry.place / "extends", canonical(str(raw.pop("extends")))
        if depth == MAX_EXTENDS:
            raise place.error(f"entries extend each other in a circle, or over {MAX_EXTENDS} deep")
        parent = (
            entry.replaces if base == name and entry.replaces else self._entry(kind, base, place)
        )
        inherited = self._merged(kind, base, parent, depth + 1)
        if kind is Kind:
            inherited.setdefault("look", base)
        return overlaid(inherited, raw)


def overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key. Lists and plain values are replaced."""
    merged = base | changes
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = base[key] | change
    return merged


@cache
def shipped_library() -> Library:
    entries: dict[type, dict[str, Entry]] = {kind: {} for kind in SECTIONS.values()}
    for section, kind in SECTIONS.items():
        for path in sorted((ASSETS / section).glob("*.toml")):
            place = Place(f"assets/{section}/{path.name}")
            for name, raw in parse(read_text(path), place).items():
                if name in entries[kind]:
                    raise (place / name).error(f"it is also in {entries[kind][name].place.file}")
                entries[kind][name] = Entry(raw, place / name)
    return Library(entries)
