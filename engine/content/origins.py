"""Tracing a fault in a record back to the file and the line where it was written."""

import re
from collections.abc import Collection
from typing import Any

from .faults import MAX_FAULTS, SCENARIO, Fault, Keys, Place
from .files import canonical
from .lines import key_lines


class Origins:
    def __init__(self, file: str) -> None:
        self.file = file
        """The file that the user asked for, as opposed to those that it includes."""
        self.texts: dict[str, str] = {}
        self.homes: dict[Keys, Place] = {}
        """Where a part of the record was written, if not at the same keys of `file`."""

    def traced(self, faults: Collection[Fault], define: dict[str, Any]) -> list[Fault]:
        """The faults with their files and lines, sorted, less those that an entry inherits."""
        lines = {
            file: {_spelt(keys): line for keys, line in key_lines(text).items()}
            for file, text in self.texts.items()
        }
        traced = []
        for fault in faults:
            if not fault.place or fault.line:
                traced.append(fault)
                continue
            place = self._home_of(fault.place)
            if place.file.startswith("assets/") and place.file not in self.texts:
                continue  # a shipped entry can fail only because of an entry that the user replaced
            known, keys = lines.get(place.file, {}), _spelt(place.keys)
            written = keys in known and len(fault.place.keys) > 3
            if written or _in_parent(fault.place, fault.reason, define) not in faults:
                outward = (keys[:length] for length in range(len(keys), 0, -1))
                line = next((known[part] for part in outward if part in known), 0)
                if keys == ("map",) and line and (row := re.match(r"row (\d+)", fault.reason)):
                    line = _line_of_row(self.texts[place.file], line, int(row[1]))
                traced.append(Fault(place, fault.reason, line))
        traced.sort(key=lambda fault: ((fault.place or SCENARIO).file, fault.line))
        if len(faults) >= MAX_FAULTS:
            traced.append(Fault(None, f"the search stopped at {MAX_FAULTS} mistakes"))
        return traced or list(faults)

    def _home_of(self, place: Place) -> Place:
        for length in () if place.file else (3, 2, 1):
            if home := self.homes.get(place.keys[:length]):
                return Place(home.file or self.file, home.keys + place.keys[length:])
        return Place(place.file or self.file, place.keys)


def _in_parent(place: Place, reason: str, define: dict[str, Any]) -> Fault | None:
    """The same fault as it would be in the parent entry, which the faulty entry extends."""
    match place:
        case "", ("define", str(section), str(name), *inside):
            entry = define[section].get(name) if type(define.get(section)) is dict else None
            base = entry.get("extends") if isinstance(entry, dict) else None
            if isinstance(base, str) and canonical(base) != name:
                return Fault(Place("", ("define", section, canonical(base), *inside)), reason)
    return None


def _spelt(keys: Keys) -> Keys:
    return tuple(canonical(key) if isinstance(key, str) else key for key in keys)


def _line_of_row(text: str, opening: int, row: int) -> int:
    """The file's line for a row of the map, whose first row is the first text after its quotes."""
    lines = text.split("\n")[opening - 1 :]
    if lines[0].partition("=")[2].strip(" \t\r\"'"):
        return opening + row - 1 if re.search("\"\"\"|'''", lines[0]) else opening
    return opening + row + next((n for n, line in enumerate(lines[1:]) if line.strip()), 0)
