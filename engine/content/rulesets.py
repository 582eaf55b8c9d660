"""Finding a ruleset, and gathering the rulebook that goes with it."""

from typing import Any

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.rulebook import (
    Element,
    LightKind,
    Rulebook,
    Ruleset,
    Table,
    Tile,
    TrapKind,
)
from ...components.content.scenario import Scenario
from ...components.content.statuses import StatusKind
from ...systems.world.hooks import LOADED
from ..errors import GloamError
from .checks import check_everyones, checked
from .faults import SCENARIO, Place, is_whole
from .files import Source, canonical, locate, read_text, shipped_names, title_of
from .library import Entry, Library, shipped_library
from .reading import Reading


def ruleset_names() -> list[str]:
    return shipped_names("rulesets")


def load_ruleset(name: Source, scenario: Scenario | None = None) -> Ruleset:
    """A ruleset by name, from the scenario or else from those shipped; or one from a file."""
    library, word = shipped_library(), canonical(str(name))
    if scenario and "rulesets" in scenario.define:
        library = library.extended({"rulesets": scenario.define["rulesets"]}, SCENARIO / "define")
    if word in library.names(Ruleset):
        return library.get(Ruleset, word)
    path = locate(name, "ruleset", library.names(Ruleset))
    with Reading(str(path)) as reading:
        place, library = Place(str(path)), Library(reading.faults)
        raw = reading.table(read_text(path), place)
        ruleset = library.record_of(Ruleset, raw.pop("name", title_of(path)), Entry(raw, place))
        if scenario:
            own = list(map(canonical, scenario.define.get("abilities", ())))
            check_everyones(library, ruleset, place, own)
    return ruleset


def require_plugins(ruleset: Ruleset) -> None:
    for name in ruleset.plugins:
        if name not in LOADED:
            raise GloamError(
                f"this needs the plug-in {name!r}; name its file, as in gloam --plugin FILE.py ..."
            )


def with_plugins(ruleset: Ruleset) -> Ruleset:
    """The ruleset with every loaded plug-in in force, sorted so that load order does not matter."""
    require_plugins(ruleset)
    return replace(ruleset, plugins=tuple(sorted(LOADED))) if LOADED else ruleset


def rulebook_for(ruleset: Ruleset, library: Library, place: Place) -> Rulebook:
    """The rulebook lists every status, tile and light, used or not, so it reveals no enemy's."""

    def records(kind: type, names: list[str]) -> tuple[Any, ...]:
        found = []
        for name in dict.fromkeys(names):
            with library.faults:
                record = checked(library, kind, name)
                if not library.faults.found or is_whole(record):
                    found.append(record)
        return tuple(found)

    check_everyones(library, ruleset, place)
    tables, tiles = records(Table, library.names(Table)), records(Tile, library.names(Tile))
    statuses = records(StatusKind, library.names(StatusKind))
    book = Rulebook(
        ruleset,
        records(Ability, [*library.tagged("common"), *ruleset.abilities]),
        statuses,
        tiles,
        records(LightKind, library.names(LightKind)),
        # Encounter and loot tables are the scenario's secret.
        tuple(t for t in tables if not any(row.creatures or row.items for row in t.rows)),
        records(TrapKind, library.names(TrapKind)),
        records(Element, library.names(Element)),
        records(Ability, [name for status in statuses for name in status.abilities]),
        records(Ability, list(ruleset.situational)),
    )
    # If any tile is faulty, no map can be checked, so the rulebook gets no tiles at all.
    symbols = {tile.symbol: tile.name for tile in tiles}
    sound = all(t.becomes in symbols.values() for t in tiles if t.becomes or t.operated_by)
    return book if sound and len(symbols) == len(library.names(Tile)) else replace(book, tiles=())
