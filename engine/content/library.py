"""All the named content: what ships, with a scenario's own laid over it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, TypeVar

import msgspec

from ...components.content.abilities import Ability
from ...components.content.kinds import CreatureClass, Item, Kind, Skill
from ...components.content.rulebook import (
    Element,
    LightKind,
    Ruleset,
    Table,
    Tile,
    TrapKind,
    Weather,
)
from ...components.content.statuses import StatusKind
from ...components.content.temperaments import Temperament
from ...components.scene import ItemNote
from ..errors import unknown
from ..suggestions import nearest
from .faults import BROKEN, FIRST_ONLY, Faults, Place, Spoiled
from .files import ASSETS, canonical, convert, read_text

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
    "elements": Element,
    "traps": TrapKind,
    "tiles": Tile,
    "weather": Weather,
    "tables": Table,
    "temperaments": Temperament,
    "rulesets": Ruleset,
}
"""Each section is a folder under `assets/`, and users add to it with `[define.SECTION.NAME]`."""

_NOUNS = {
    Kind: "creature",
    CreatureClass: "class",
    StatusKind: "status",
    LightKind: "light",
    TrapKind: "trap",
}


class Entry:
    def __init__(self, raw: dict[str, Any], place: Place) -> None:
        self.raw, self.place = raw, place

    def may_have_tag(self, tag: str) -> bool:
        return True


class ShippedEntry(Entry):
    """An entry that is parsed only on first use, since most entries are never used."""

    def __init__(self, text: str, place: Place) -> None:
        self.text, self.place = text, place

    @cached_property
    def raw(self) -> dict[str, Any]:  # type: ignore[override]
        table = tomllib.loads(self.text)
        return table[str(self.place.keys[0])] if self.place.keys else table

    def may_have_tag(self, tag: str) -> bool:
        return tag in self.text or "\ntags =" not in self.text


def _section_of(kind: type) -> str:
    return next(section for section in SECTIONS if SECTIONS[section] is kind)


@cache
def shipped_entries(kind: type) -> dict[str, ShippedEntry]:
    section = _section_of(kind)
    entries: dict[str, ShippedEntry] = {}
    for path in sorted((ASSETS / section).glob("*.toml")):
        place, text = Place(f"assets/{section}/{path.name}"), read_text(path)
        if kind is Ruleset:
            entries[path.stem] = ShippedEntry(text, place)
            continue
        _, *pieces = re.split(r"(?m)^\[([\w-]+)\]", text)
        for name, body in zip(pieces[::2], pieces[1::2], strict=True):
            if name in entries:
                raise (place / name).error(f"it is also in {entries[name].place.file}")
            entries[name] = ShippedEntry(f"[{name}]{body}", place / name)
    return entries


class Library:
    """Entries become records on first use, so a fight pays only for the entries that it uses."""

    def __init__(self, faults: Faults = FIRST_ONLY) -> None:
        self.faults = faults
        self.own: dict[type, dict[str, Entry]] = {}
        self.checked: set[tuple[type, str]] = set()
        self.has_gaps = False
        """Some entries could not be read, so a name that is missing may be among them."""
        self._records: dict[tuple[type, str], Any] = {}

    def extended(
        self, define: Mapping[str, Mapping[str, Any]], place: Place, faults: Faults = FIRST_ONLY
    ) -> Library:
        library = Library(faults)
        library.own = {kind: dict(named) for kind, named in self.own.items()}
        for section, named in ({"": BROKEN} if define is BROKEN else define).items():
            if named is BROKEN:
                library.has_gaps = True
            elif section in SECTIONS:
                library._add(SECTIONS[section], named, place / section)
            else:
                faults.add(place / section, unknown("section", section, SECTIONS))
                if meant := nearest(section, SECTIONS):
                    library._add(SECTIONS[meant], named, place / section)
                else:
                    library.has_gaps = True
        if not library.own:
            library._records = self._records
        return library

    def _add(self, kind: type, named: Mapping[str, Any], place: Place) -> None:
        own = self.own.setdefault(kind, {})
        for name, raw in named.items():
            key, here = canonical(name), place / name
            if key in ("", "none"):
                self.faults.add(here, f"{name!r} cannot be an entry's name")
            elif own.setdefault(key, Entry(raw, here)).place != here:
                self.faults.add(here, f"{key!r} is defined twice")

    def names(self, kind: type) -> list[str]:
        return list(shipped_entries(kind) | self.own.get(kind, {}))

    def every(self, kind: type[T]) -> list[T]:
        return [self.get(kind, name) for name in self.names(kind)]

    def note_on(self, item: str) -> ItemNote:
        return msgspec.convert(self.get(Item, item), ItemNote, from_attributes=True)

    def entry(self, kind: type, name: str, wanted_at: Place | None = None) -> Entry:
        """Find an entry. An unknown name is reported at `wanted_at` or, without that, is taken to
        have been reported by another check."""
        if entry := self.own.get(kind, {}).get(name) or shipped_entries(kind).get(name):
            return entry
        if wanted_at is None or self.has_gaps:
            raise Spoiled
        raise wanted_at.error(self._unknown(kind, name))

    def _unknown(self, kind: type, name: str) -> str:
        noun, section = _NOUNS.get(kind, kind.__name__.lower()), _section_of(kind)
        others = [other for other in SECTIONS if name in self.names(SECTIONS[other])]
        if others and not nearest(name, self.names(kind)):
            return f"unknown {noun} {name!r}; it is one of the {others[0]}, not of the {section}"
        remedy = f"see `gloam list {section}`, or write your own under [define.{section}.{name}]"
        return unknown(noun, name, self.names(kind), remedy)

    def place_of(self, kind: type, name: str) -> Place:
        return self.entry(kind, name).place

    def tagged(self, tag: str) -> list[str]:
        """The abilities with a tag, without the cost of making every record."""
        found = []
        for name in self.names(Ability):
            with self.faults:
                possible = self.entry(Ability, name).may_have_tag(tag)
                if possible and tag in self.get(Ability, name).tags:
                    found.append(name)
        return found

    def get(self, kind: type[T], name: str, wanted_at: Place | None = None) -> T:
        if (kind, name) not in self._records:
            entry = self.entry(kind, name, wanted_at)
            self._records[kind, name] = self.record_of(kind, name, entry)
        return self._records[kind, name]

    def keys_of(self, kind: type, name: str) -> dict[str, Any]:
        """An entry's keys as they are written, together with those that it inherits."""
        return self._merged(kind, [(name, self.entry(kind, name))])

    def record_of(self, kind: type[T], name: str, entry: Entry) -> T:
        raw = self._merged(kind, [(name, entry)])
        if "name" in raw:
            self.faults.add(entry.place / "name", "an entry takes its name from its heading")
        if kind is Ruleset and len(raw) < len(Ruleset.__struct_fields__) / 2:
            self.faults.add(entry.place, 'it needs `extends = "standard"`, or else every key')
            raw = shipped_entries(Ruleset)["standard"].raw | raw
        return convert({**raw, "name": name}, kind, entry.place, self.faults)

    def _merged(self, kind: Any, line: list[tuple[str, Entry]]) -> dict[str, Any]:
        """The keys of the last entry in `line`, with those that it inherits.

        `line` is the chain followed so far, in which each entry extends the next.
        """
        name, entry = line[-1]
        raw = dict(entry.raw)
        if "extends" not in raw:
            strays = (key for key in raw if key not in kind.__struct_encode_fields__)
            if not (stray := next((key for key in strays if nearest(key, ["extends"])), None)):
                return raw
            self.faults.add(entry.place / stray, unknown("key", stray, ["extends"]))
            raw["extends"] = raw.pop(stray)
        base, place = raw.pop("extends"), entry.place / "extends"
        with self.faults:
            if not isinstance(base, str):
                raise Spoiled if base is BROKEN else place.error("expected a name in quotes")
            base = canonical(base)
            # An entry that extends its own name changes the shipped one.
            parent = shipped_entries(kind).get(base) if base == name else None
            parent = parent or self.entry(kind, base, place)
            inherited = self._merged(kind, _longer(line, base, parent))
            if kind is Kind:
                inherited.setdefault("look", base)
            return overlaid(inherited, raw)
        return dict.fromkeys(set(kind.__struct_fields__) - {"name"}, BROKEN) | raw


def _longer(line: list[tuple[str, Entry]], name: str, parent: Entry) -> list[tuple[str, Entry]]:
    entries = [entry for _, entry in line]
    if parent in entries:
        circle = line[entries.index(parent) :]
        first = min(circle, key=lambda pair: pair[0])[1]
        names = ", ".join(sorted(name for name, _ in circle))
        raise (first.place / "extends").error(f"entries extend each other in a circle ({names})")
    if len(line) > MAX_EXTENDS:
        raise (entries[0].place / "extends").error(f"`extends` goes over {MAX_EXTENDS} deep")
    return [*line, (name, parent)]


def overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key. Lists and plain values are replaced."""
    merged = base | changes
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = base[key] | change
    return merged


@cache
def shipped_library() -> Library:
    return Library()
