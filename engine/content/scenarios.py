"""From a name, a file or a record to a scenario, and on to the world that its fights fork."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from ...components.content.kinds import Item
from ...components.content.rulebook import Ruleset
from ...components.content.scenario import Scenario
from ...components.scene import ItemNote, ReplayMetadata
from ...systems.world.hooks import LOADED, Mechanic
from ...systems.world.perception import notice
from ...systems.world.store import World
from ..paths import typed_path
from ..schedule import build_world
from .assembly import Assembly, assemble
from .faults import BROKEN, SCENARIO, Place, gathering
from .files import (
    ASSETS,
    Source,
    canonical,
    convert,
    locate,
    parse,
    read_text,
    shipped_names,
    title_of,
)
from .maps import GENERATORS, names_a_map, redrawn, scenario_of_map, with_map
from .maps.pictures import stretched_under
from .packs import names_a_pack, unpacked
from .reading import Reading, kind_of_file
from .rulesets import load_ruleset, with_plugins
from .screening import check_format, screened

_IS_A_CAMPAIGN = "it is a campaign, and this takes one scenario; `gloam play` opens a campaign"


class Blueprint(NamedTuple):
    world: World
    """This world is never played: each fight starts from a fork of it."""
    metadata: ReplayMetadata


def scenario_names() -> list[str]:
    return list(_shipped_names())


def read_scenario(source: Source, ruleset: Source | Ruleset = "standard") -> Scenario:
    """A shipped scenario by name, a generated one, or one from a file. It needs no other file.

    A file is checked in full here, under `ruleset`, because only here can its faults be given
    lines.
    """
    if (name := canonical(str(source))) in _shipped_names():
        return _shipped(name)
    if names_a_map(source):
        return scenario_of_map(source)
    if names_a_pack(source):
        return _unpacked(typed_path(source), ruleset)
    path = locate_scenario(source)
    return _checked(read_text(path), path, ruleset)


def locate_scenario(source: Source) -> Path:
    if (name := canonical(str(source))) in _shipped_names():
        return ASSETS / "scenarios" / f"{name}.toml"
    return locate(source, "scenario", [*_shipped_names(), *GENERATORS])


def load_blueprint(
    source: Source | Scenario, ruleset: Source | Ruleset, seed: int = 0
) -> Blueprint:
    """`seed` is the fight's seed, and matters only to a scenario with `seed=random`."""
    if isinstance(source, Scenario):
        scenario, file = source, str(source.name or "scenario")
    else:
        scenario, file = read_scenario(source, ruleset), str(source)
    with Reading(file):
        if scenario.drawn_from:
            scenario = redrawn(scenario, seed, SCENARIO)
        world, items = _built(_encoded(scenario), ruleset_for(scenario, ruleset), *LOADED.values())
    backdrop, pictures = scenario.backdrop, scenario.pictures
    if data := pictures.get(scenario.background):
        with world:
            backdrop = stretched_under(world.terrain, scenario.background, data)
    return Blueprint(world, ReplayMetadata(scenario.name, backdrop, items, scenario.text, pictures))


def blueprint_of(text: str, path: Path, ruleset: Source | Ruleset, seed: int = 0) -> Blueprint:
    return load_blueprint(_checked(text, path, ruleset), ruleset, seed)


def without_plugins(text: str) -> Blueprint:
    """A blueprint for one of Gloam's internal fights, which no user's plug-in was written for."""
    place = Place("scenario")
    scenario = convert(parse(text, place), Scenario, place)
    return Blueprint(_built(_encoded(scenario), load_ruleset("standard"))[0], ReplayMetadata())


def draft(reading: Reading, text: str, path: Path) -> Scenario:
    """A file's scenario, with `BROKEN` for whatever could not be read."""
    raw = reading.table(text, SCENARIO)
    if kind_of_file(raw) == "campaign":
        raise SCENARIO.error(_IS_A_CAMPAIGN)
    scenario = reading.scenario(raw, path)
    if scenario.name is not BROKEN and not scenario.name:
        scenario = replace(scenario, name=title_of(path))
    with reading.faults:
        return with_map(scenario, raw.keys(), path.parent, SCENARIO)
    # The map might have brought creatures of its own.
    placed = () if scenario.creatures is BROKEN else scenario.creatures
    return replace(scenario, map=BROKEN, creatures=(*placed, BROKEN))


def ruleset_for(scenario: Scenario, ruleset: Source | Ruleset) -> Ruleset:
    return with_plugins(
        ruleset if isinstance(ruleset, Ruleset) else load_ruleset(ruleset, scenario)
    )


_shipped_names = cache(lambda: shipped_names("scenarios"))


@cache
def _shipped(name: str) -> Scenario:
    """Shipped scenarios skip the full reading: they include no files, and the tests check them."""
    place = Place(f"assets/scenarios/{name}.toml")
    raw = parse(read_text(path := locate_scenario(name)), place)
    return with_map(convert(raw, Scenario, place), raw.keys(), path.parent, place)


def _checked(text: str, path: Path, ruleset: Source | Ruleset) -> Scenario:
    with Reading(str(path)) as reading:
        scenario = draft(reading, text, path)
        if reading.faults.found:  # the scenario's own ruleset may be among the faulty parts
            assemble(scenario, load_ruleset("standard"), reading.faults)
        else:
            check_record(scenario, ruleset)
    return scenario


def _unpacked(path: Path, ruleset: Source | Ruleset) -> Scenario:
    with Reading(str(path)):
        if not isinstance(scenario := unpacked(path), Scenario):
            raise SCENARIO.error(_IS_A_CAMPAIGN)
        check_record(scenario, ruleset)
    return scenario


def check_record(scenario: Scenario, ruleset: Source | Ruleset = "standard") -> None:
    _assembly(_encoded(scenario), ruleset_for(scenario, ruleset))


def _encoded(scenario: Scenario) -> bytes:
    try:
        return json.encode(replace(scenario, backdrop=None, pictures={}))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise SCENARIO.error(f"it holds what JSON cannot: {error}") from None


@lru_cache(maxsize=8)
def _assembly(encoded: bytes, ruleset: Ruleset) -> Assembly:
    """Cached by the scenario's contents, so an edited file is never served stale.

    A record that a program made has not been checked, so it gets the same checks as a file.
    """
    with gathering() as faults:
        raw = screened(json.decode(encoded), SCENARIO, faults)
        scenario = convert(raw, Scenario, SCENARIO, faults)
        check_format(scenario.format, SCENARIO)
        return assemble(scenario, ruleset, faults)


@lru_cache(maxsize=32)
def _built(encoded: bytes, ruleset: Ruleset, *_: Mechanic) -> tuple[World, tuple[ItemNote, ...]]:
    """The plug-ins are in the cache's key, since one may be loaded again under its old name."""
    assembly = _assembly(encoded, ruleset)
    with build_world(assembly.rules, assembly.entities) as world:
        notice(world)
    return world, tuple(map(assembly.library.note_on, assembly.library.own.get(Item, {})))
