"""Reading a ruleset, and gathering the rulebook that goes with it."""

from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import fields

from ...components.content.abilities import Ability
from ...components.content.rulebook import LightKind, Rulebook, Ruleset, Table, Tile
from ...components.content.statuses import StatusKind
from ..errors import unknown
from .checks import checked
from .files import ASSETS, Place, canonical, convert, locate, parse, read_text, shipped_names
from .library import Library, overlaid


def ruleset_names() -> list[str]:
    return shipped_names("rulesets")


def load_ruleset(name: str | PathLike[str]) -> Ruleset:
    """A shipped ruleset by name, or one from a file."""
    path = locate(name, "rulesets", "ruleset")
    return parse_ruleset(read_text(path), path)


@lru_cache(maxsize=32)
def parse_ruleset(text: str, path: Path) -> Ruleset:
    place = Place(str(path))
    raw: dict[str, Any] = {"name": path.stem} | parse(text, place)
    if "extends" in raw:
        base = canonical(str(raw.pop("extends")))
        if base not in ruleset_names():
            raise (place / "extends").error(unknown("ruleset", base, ruleset_names()))
        raw = overlaid(parse(read_text(ASSETS / "rulesets" / f"{base}.toml"), place), raw)
    elif missing := [f.name for f in fields(Ruleset) if f.required and f.name not in raw]:
        raise place.error(f'it needs `extends = "standard"`, or else the keys {", ".join(missing)}')
    return convert(raw, Ruleset, place)


def rulebook_for(ruleset: Ruleset, library: Library, place: Place) -> Rulebook:
    """It holds every status, tile and light, used or not, so it tells nothing about an enemy."""
    common = [name for name in library.names(Ability) if library.has_tag(name, "common")]

    def records(kind: type, names: list[str]) -> tuple[Any, ...]:
        return tuple(checked(library, kind, name, place) for name in dict.fromkeys(names))

    tables = records(Table, library.names(Table))
    return Rulebook(
        ruleset,
        records(Ability, [*common, *ruleset.abilities]),
        records(StatusKind, library.names(StatusKind)),
        records(Tile, library.names(Tile)),
        records(LightKind, library.names(LightKind)),
        # Encounter and loot tables are the scenario's secret.
        tuple(t for t in tables if not any(row.creatures or row.items for row in t.rows)),
    )
