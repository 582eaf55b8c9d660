"""Reading a user's files into one record, with all that they include."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from ...components.content.campaign import Campaign
from ...components.content.rulebook import Ruleset
from ...components.content.scenario import FORMAT, Scenario
from ..errors import ContentError, unknown
from ..paths import typed_path, written_path
from ..suggestions import nearest
from .faults import BROKEN, SCENARIO, Faults, Mistakes, Place, TooMany
from .files import MAX_FILE_BYTES, canonical, convert, parse, read_text
from .origins import Origins
from .pictures import ART_KEYS, Pictures
from .screening import check_format, screened
from .shapes import salvaged, written_keys
from .toml_hints import put_right

MAX_INCLUDES = 64
CONTENT_KEYS = ("format", "include", "define")

_parsed = lru_cache(maxsize=2 * MAX_INCLUDES)(parse)


def kind_of_file(raw: dict[str, Any]) -> Literal["scenario", "campaign", "content", "ruleset"]:
    """Guess what kind of file this is from its keys, some of which may be misspelt."""
    if {"stages", "stage", "heroes"}.intersection(map(str.lower, raw)):
        return "campaign"
    tables = [raw, *(value for value in raw.values() if isinstance(value, dict))]
    if any("map" in table for table in tables) or isinstance(raw.get("creatures"), list):
        return "scenario"
    if "include" in raw or any(isinstance(value, dict) for value in raw.values()):
        return "content"
    policies = set(Ruleset.__struct_fields__) - {"name", "text"}
    extends = any(nearest(key, ["extends"]) for key in raw)
    return "ruleset" if policies & raw.keys() or extends else "scenario"


class Reading:
    """A context manager that gathers faults, and on exit raises them all with files and lines."""

    def __init__(self, file: str) -> None:
        self.faults = Faults()
        self.pictures = Pictures()
        """The pictures that the files name, keyed by the digests that replace their paths."""
        self._origins = Origins(file)
        self._included: set[Path] = set()
        self._define: dict[str, Any] = {}

    def __enter__(self) -> Reading:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            noted = self.faults.__exit__(kind, error, traceback)
        except TooMany:
            noted = True
        if self.faults.found and (noted or error is None or isinstance(error, TooMany)):
            raise Mistakes(*self._origins.traced(self.faults.found, self._define)) from None

    def table(self, text: str, place: Place) -> dict[str, Any]:
        """A file's keys, as a copy that may be changed."""
        raw = _parsed(text, Place(place.file or self._origins.file))
        self._origins.texts[place.file or self._origins.file] = text
        check_format(raw.get("format"), place)
        raw = dict(screened(raw, place, self.faults))
        salvaged(raw.pop("format", FORMAT), int, place / "format", self.faults)
        return raw

    def scenario(self, raw: dict[str, Any], path: Path) -> Scenario:
        self._fold(raw, path, SCENARIO, (path.resolve(),), written_keys(Scenario))
        if raw.pop("backdrop", None) is not None:
            self.faults.add(SCENARIO / "backdrop", "it comes from a Tiled map, and is not written")
        if raw.pop("drawn_from", None) is not None:
            self.faults.add(SCENARIO / "drawn_from", 'write it as map = "cave:seed=random"')
        self._refuse_pictures(raw)
        self.picture(raw, "background", path.parent, SCENARIO)
        scenario = convert(raw, Scenario, SCENARIO, self.faults)
        return replace(scenario, define=self._define, pictures=dict(self.pictures))

    def _refuse_pictures(self, raw: dict[str, Any]) -> None:
        if raw.pop("pictures", None) is not None:
            self.faults.add(SCENARIO / "pictures", "name each as a `look`, `icon` or `background`")

    def picture(self, raw: dict[str, Any], key: str, folder: Path, place: Place) -> None:
        """Read the picture whose path is in `raw[key]`, and replace the path with its digest."""
        if isinstance(raw.get(key), str) and (name := raw.pop(key)):
            try:
                raw[key] = self.pictures.read(name, folder)
            except ContentError as error:
                self.faults.add(place / key, str(error))

    def campaign(self, raw: dict[str, Any], path: Path) -> Campaign:
        self._fold(raw, path, SCENARIO, (path.resolve(),), written_keys(Campaign))
        if raw.pop("scenarios", None) is not None:
            self.faults.add(
                SCENARIO / "scenarios", "give each fight a [[stages]] with its `scenario`"
            )
        self._refuse_pictures(raw)
        if isinstance(heroes := raw.get("heroes"), list):
            raw["heroes"] = [{"kind": hero} if isinstance(hero, str) else hero for hero in heroes]
        return replace(convert(raw, Campaign, SCENARIO, self.faults), define=self._define)

    def content(self, path: Path, includers: tuple[Path, ...] = ()) -> dict[str, Any]:
        """Read a content file or a ruleset's file, and return all the entries read so far."""
        place = Place(str(path))
        text = read_text(path)
        if len(text) + sum(map(len, self._origins.texts.values())) > 2 * MAX_FILE_BYTES:
            raise place.error(f"the files together are over the limit of {MAX_FILE_BYTES >> 19} MB")
        raw = self.table(text, place)
        if (kind := kind_of_file(raw)) == "ruleset":
            name = raw.pop("name") if isinstance(raw.get("name"), str) else path.stem
            self._enter("rulesets", name, raw, place)
        elif kind == "campaign" or (kind == "scenario" and raw.keys() & {"map", "creatures"}):
            raise place.error(f"it is a {kind}, and only content and rulesets can be included")
        else:
            self._fold(raw, path, place, (*includers, path.resolve()), CONTENT_KEYS)
            for stray, value in raw.items():
                entry = f"an entry's heading names its section, as in [define.creatures.{stray}]"
                reason = entry if isinstance(value, dict) else unknown("key", stray, CONTENT_KEYS)
                self.faults.add(place / stray, reason)
        return self._define

    def _fold(
        self,
        raw: dict[str, Any],
        path: Path,
        place: Place,
        line: tuple[Path, ...],
        known: Collection[str],
    ) -> None:
        """Take `include` and `define` out of a file's keys, and gather what they give."""
        defines = list(put_right(raw, place, known, self.faults, self._origins))
        names = raw.pop("include", [])
        names = [names] if isinstance(names, str) else names
        names = salvaged(names, tuple[str, ...], place / "include", self.faults)
        for index, name in enumerate([BROKEN] if names is BROKEN else names):
            with self.faults:
                self._include(name, path.parent, place / "include" / index, line)
                continue
            self._define["(unread)"] = BROKEN
        for define, here in defines:
            define = salvaged(define, dict[str, dict[str, dict]], here, self.faults)
            for section, named in ({"": BROKEN} if define is BROKEN else define).items():
                self._origins.homes.setdefault(("define", section), here / section)
                if named is BROKEN:
                    self._define["(unread)"] = BROKEN
                    continue
                self._define.setdefault(section, {})
                for name, entry in named.items():
                    self._enter(section, name, entry, here / section / name)
                    for key in () if entry is BROKEN else ART_KEYS.get(section, ()):
                        # A name of shipped art has no dot or slash.
                        if isinstance(art := entry.get(key), str) and set(art) & set("./\\"):
                            self.picture(entry, key, path.parent, here / section / name)

    def _include(self, name: str, folder: Path, place: Place, line: tuple[Path, ...]) -> None:
        path = folder / typed_path(written_path(name, place.error))
        if os.path.isdir(path):  # noqa: PTH112, as Path's raises for a name that is too long
            raise place.error(f"{name!r} is a folder; name each file in it")
        if not os.path.isfile(path):  # noqa: PTH113
            beside = [file.name for file in path.parent.glob("*.toml")]
            where = f"in {path.parent}, " * (path.parent != Path())
            raise place.error(where + unknown("file", path.name, beside))
        if (real := path.resolve()) in line:
            raise place.error(f"files include each other in a circle, which closes at {path.name}")
        if real not in self._included:
            if len(self._included) == MAX_INCLUDES:
                raise place.error(f"the limit is {MAX_INCLUDES} included files")
            self._included.add(real)
            self.content(path, line)

    def _enter(self, section: str, name: str, entry: Any, place: Place) -> None:
        keys = ("define", section, canonical(name))
        if home := self._origins.homes.get(keys):
            other = home.file or self._origins.file
            # Name the file, or the fault would be traced to the first definition.
            here = place._replace(file=place.file or self._origins.file)
            self.faults.add(here, f"{keys[2]!r} is defined twice, here and in {other}")
        else:
            self._origins.homes[keys] = place
            self._define.setdefault(section, {})[keys[2]] = entry
