"""From a name such as `cave:seed=7` or `keep.tmx:walls=Rocks` to a scenario."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from os import PathLike
from os.path import expanduser
from pathlib import Path

from msgspec.structs import replace

from ....components.content.rulebook import Tile
from ....components.content.scenario import Scenario
from ....systems.movement.terrain import Tileset
from ...errors import ContentError, GloamError, unknown
from ...options import options_in, split_options
from ..files import Place, canonical
from ..library import Library, shipped_library
from .generators import GENERATORS, generate
from .grid import FLOOR, grid_of, walkable
from .moving_ai import read_moving_ai
from .options import GeneratorOptions, Options, TiledOptions, typed
from .parties import find_camps, muster, parties_in, places_near

SUFFIXES = (".tmx", ".tmj", ".json", ".map")
_SETTINGS = ("text", "ambient", "sun", "weather", "round_limit", "backdrop")


def names_a_map(source: str | PathLike[str]) -> bool:
    """Whether it stands for a generator or a map file, rather than for a scenario's TOML."""
    name, options = _split(str(source))
    if name.lower().endswith(SUFFIXES) or canonical(name) in GENERATORS:
        return True
    return bool(options) and not options.lower().endswith(".toml")


def read_map(source: str | PathLike[str]) -> Scenario:
    """It has no creatures if the map file has none, and no option asks for any."""
    return _read(str(source), Path(), shipped_library(), needs_sides=True)


def scenario_of_map(source: str | PathLike[str]) -> Scenario:
    scenario = read_map(source)
    if not scenario.creatures:
        name, options = _split(str(source))
        example = f"{name}:{options}{',' * bool(options)}party=heroes"
        raise ContentError(
            f"{name}: the map has no creatures. To have two parties placed for you, write "
            f"{example!r}; or place your own in a scenario that says map = {Path(name).name!r}"
        )
    return scenario


def with_map(scenario: Scenario, keys: Collection[str], folder: Path, place: Place) -> Scenario:
    """The scenario with the map that it names. What its own keys say comes first."""
    source = scenario.map.strip()
    if "\n" in source or not re.search(r"[^\W\d]{2}", source):
        return scenario
    if not (names_a_map(source) or get_close_matches(canonical(source), GENERATORS)):
        return scenario
    library = shipped_library().extended(scenario.define, place / "define")
    ambient = {"ambient": scenario.ambient} if "ambient" in keys else {}
    try:
        found = _read(source, folder, library, needs_sides=not scenario.creatures, **ambient)
    except GloamError as error:
        raise (place / "map").error(str(error)) from None
    return replace(
        scenario,
        map=found.map,
        creatures=scenario.creatures + found.creatures,
        lights=scenario.lights + found.lights,
        levers=scenario.levers + found.levers,
        mirror=scenario.mirror if "mirror" in keys or scenario.creatures else found.mirror,
        **{key: getattr(found, key) for key in _SETTINGS if key not in keys},
    )


def _split(source: str) -> tuple[str, str]:
    """After a generator or a map file, whatever follows a colon is meant as options."""
    name, options = split_options(source)
    head, _, tail = name.rpartition(":")
    if not options and (canonical(head) in GENERATORS or head.lower().endswith(SUFFIXES)):
        return head, tail
    return name, options


def _read(source: str, folder: Path, library: Library, needs_sides: bool, **given: str) -> Scenario:
    name, text = _split(source)
    path = folder / expanduser(name)  # noqa: PTH111 (Path's raises for a user who is unknown)
    try:
        given = options_in(text) | given
        if name.lower().endswith(SUFFIXES):
            return _import(path, given, library)
        if canonical(name) not in GENERATORS:
            why = "only generators and map files take options: " * bool(text)
            raise ContentError(why + unknown("generator", name, GENERATORS))
        options = GeneratorOptions(**typed(given, GeneratorOptions, "option"))
        wanted = needs_sides or options.party or options.foes
        return generate(canonical(name), options, parties_in(options, library) if wanted else None)
    except GloamError as error:
        raise ContentError(f"{name}: {str(error).removeprefix(f'{path}: ')}") from None
    except OSError as error:
        raise ContentError(f"{name}: cannot be read: {error.strerror}") from None


def _import(path: Path, given: dict[str, str], library: Library) -> Scenario:
    tileset = Tileset(library.every(Tile))
    if path.name.lower().endswith(".map"):
        options = Options(**typed(given, Options, "option"))
        scenario = read_moving_ai(path)
    else:
        from .tiled import read_tiled  # it loads pytiled-parser

        options = TiledOptions(**typed(given, TiledOptions, "option"))
        scenario = read_tiled(path, options, tileset)
    ambient = options.ambient or scenario.ambient
    scenario = replace(scenario, name=scenario.name or path.stem, ambient=ambient)
    if not (options.party or options.foes):
        return scenario
    if scenario.creatures:
        raise ContentError("the map has creatures of its own, so leave out `party` and `foes`")
    grid, parties = grid_of(scenario.map), parties_in(options, library)
    passable, free = walkable(grid, tileset), grid == FLOOR
    camps = zip(find_camps(passable, free), parties, strict=True)
    places = [places_near(camp, len(party), passable, free) for camp, party in camps]
    return replace(scenario, creatures=muster(parties, places, ambient))
