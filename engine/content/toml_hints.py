"""Common slips in TOML. Each is reported and mended, so that the rest of its file is checked."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from ...components.content.scenario import PlacedCreature, PlacedLight, PlacedTrap
from ..errors import unknown
from ..suggestions import nearest
from .faults import BROKEN, Faults, Place
from .hints import add_define
from .library import SECTIONS
from .lines import headed_tables
from .origins import Origins
from .shapes import written_keys

Table = dict[str, Any]

_PLACED = {"creatures": PlacedCreature, "lights": PlacedLight, "traps": PlacedTrap}
_ONLY_AT_THE_TOP = {"include", "map", "round_limit", "ambushed", "loot", "mirror", "levers"}
_ONLY_AT_THE_TOP |= {"creatures", "lights", "traps", "changes", "encounter"}
_ONLY_AT_THE_TOP |= {"zones", "prizes", "objectives", "events"}


def put_right(
    raw: Table, place: Place, known: Collection[str], faults: Faults, origins: Origins
) -> Iterator[tuple[Any, Place]]:
    """Report and mend the slips in a file's keys. Each table of entries is removed and yielded."""
    headed = cache(lambda: headed_tables(origins.texts[place.file or origins.file]))
    if "map" in known:
        _unwrap(raw, place, known, faults, origins)
        _mend_placed(raw, place, faults)
    for stray in [key for key in raw if key not in known and key not in SECTIONS]:
        if (meant := nearest(stray, known)) in ("include", "define"):
            faults.add(place / stray, unknown("key", stray, known))
            if meant == "define":
                yield raw.pop(stray), place / stray
            else:
                raw.setdefault("include", raw.pop(stray))
    for key in [key for key in raw if _holds_entries(raw[key])]:
        if (key in SECTIONS or key not in known) and (section := nearest(key, SECTIONS)):
            faults.add(place / key, add_define(f"{section}.{next(iter(raw[key]))}"))
            entries = raw.pop(key)
            yield {section: entries} if key == section else BROKEN, place
    for table, here in list(_under_headings(raw, place)):
        # After [[creatures]], TOML takes [creatures.orc] for a table inside the last of them.
        if (section := str(here.keys[0])) in _PLACED:
            keys = written_keys(_PLACED[section]) | written_keys(SECTIONS[section])
            for name in [key for key in table if type(table[key]) is dict]:
                if not nearest(name, keys) and (here / name).keys in headed():
                    faults.add(here / name, add_define(f"{section}.{name}"))
                    del table[name]
                    yield BROKEN, here
        # A key belongs to the last heading above it, however far up that is.
        own = {"lights"} if section == "events" or type(table.get("lights")) is str else set()
        for key in sorted(_ONLY_AT_THE_TOP.intersection(table, known) - own - raw.keys()):
            if here.keys in headed():
                reason = "it stands under a heading; move it above the first one"
            else:
                reason = f"it stands inside `{section}`; move it out, to a line of its own"
            faults.add(here / key, reason)
            raw[key], origins.homes[key,] = table.pop(key), here / key
    yield raw.pop("define", {}), place / "define"


def _unwrap(
    raw: Table, place: Place, known: Collection[str], faults: Faults, origins: Origins
) -> None:
    """Lift a scenario's keys out of a wrapping table that should not exist, such as [scenario]."""
    for name in [key for key in raw if key not in known and type(raw[key]) is dict]:
        if "map" in raw[name] and "map" not in raw:
            faults.add(place / name, f"a scenario has no table `{name}`; put its keys at the top")
            for key, value in raw.pop(name).items():
                if raw.setdefault(key, value) is value:
                    origins.homes[key,] = place / name / key


def _mend_placed(raw: Table, place: Place, faults: Faults) -> None:
    """Catch placed creatures, lights and traps that are written as if they were definitions."""
    define = raw["define"] if type(raw.get("define")) is dict else {}
    for key in _PLACED:
        remedy = f"what has a cell is listed in `{key}` at the top, or each under [[{key}]]"
        for table, here in ((raw, place), (define, place / "define")):
            value: Any = table.get(key)
            named = list(value.values()) if _holds_entries(value) else []
            listed = value if table is define and type(value) is list else named
            if listed and all(type(one) is dict and {"kind", "at"} <= one.keys() for one in listed):
                faults.add(here / key, remedy)
                del table[key]
                raw[key] = BROKEN


def _holds_entries(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(type(v) is dict for v in value.values())


def _under_headings(raw: Table, place: Place) -> Iterator[tuple[Table, Place]]:
    def tables(value: Any, here: Place) -> list[tuple[Any, Place]]:
        inside = value.items() if isinstance(value, dict) else ()
        inside = enumerate(value) if isinstance(value, list) else inside
        return [(item, here / key) for key, item in inside if isinstance(item, dict)]

    for key, value in raw.items():
        if key == "define":
            for section in tables(value, place / key):
                yield from tables(*section)
        elif isinstance(value, dict) and key != "zones":
            yield value, place / key
        else:
            yield from tables(value, place / key)
