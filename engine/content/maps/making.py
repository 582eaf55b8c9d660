"""Generating or importing the map that a name stands for."""

from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from ....components.content.kinds import Kind
from ....components.content.rulebook import Tile
from ....components.content.scenario import Scenario
from ....systems.board.terrain import Tileset
from ....systems.rules.dice import derive_seed
from ...errors import ContentError, GloamError, unknown
from ...options import options_in
from ...paths import typed_path
from ..faults import Fault, Mistakes, reasons_of
from ..files import canonical
from ..library import Library
from .generators import generate
from .grid import FLOOR, grid_of, walkable
from .moving_ai import read_moving_ai
from .names import GENERATORS, SUFFIXES, UNIVERSAL_VTT, name_and_options
from .options import RANDOM, GeneratorOptions, MapOptions, TiledOptions, listed, typed
from .parties import find_camps, muster, parties_in, places_near


def make_map(
    source: str, folder: Path, library: Library, needs_sides: bool, **given: str
) -> Scenario:
    name, text = name_and_options(source)
    path = folder / typed_path(name)
    try:
        given = options_in(text) | given
        if name.lower().endswith(SUFFIXES):
            return _import(path, given, library)
        kinds = tuple(library.names(Kind))
        if any(canonical(key) == "seed" and canonical(given[key]) == RANDOM for key in given):
            written = ",".join(f"{canonical(key)}={value}" for key, value in given.items())
            return draw_map(f"{name}:{written}", kinds, 0)
        names, options = _generators(name, bool(text)), _generator_options(given)
        wanted = needs_sides or options.party or options.foes or options.pool
        return generate(names, options, kinds if wanted else None)
    except GloamError as error:
        reasons = (reason.removeprefix(f"{path}: ") for reason in reasons_of(error))
        raise Mistakes(*(Fault(None, f"{name}: {reason}") for reason in reasons)) from None
    except OSError as error:
        raise ContentError(f"{name}: cannot be read: {error.strerror}") from None


@lru_cache(maxsize=8)
def draw_map(source: str, kinds: tuple[str, ...], seed: int) -> Scenario:
    """The map that a `seed=random` source gives for a fight's seed. It does not reveal the seed."""
    name, text = name_and_options(source)
    options = _generator_options(options_in(text) | {"seed": "0"})
    options = replace(options, seed=derive_seed("map", seed))
    return replace(generate(_generators(name, True), options, kinds, drawn=True), drawn_from=source)


def _generators(text: str, has_options: bool) -> list[str]:
    """The generators that a text such as `cave` or `dungeon+cave` names."""
    names = listed(text) or [text]
    for name in names:
        if canonical(name) not in GENERATORS:
            why = "only generators and map files take options: " * has_options
            raise ContentError(why + unknown("generator", name, GENERATORS))
    return list(map(canonical, names))


def _generator_options(given: dict[str, str]) -> GeneratorOptions:
    return GeneratorOptions(**typed(given, GeneratorOptions, "option"))


def _import(path: Path, given: dict[str, str], library: Library) -> Scenario:
    if path.name.lower().endswith(UNIVERSAL_VTT):
        raise ContentError(
            "Gloam does not read the Universal VTT format. Export the map as a picture, "
            "put that on an image layer in Tiled, and draw the walls over it"
        )
    tileset = Tileset(library.every(Tile))
    if path.name.lower().endswith(".map"):
        options = MapOptions(**typed(given, MapOptions, "option"))
        scenario = read_moving_ai(path)
    else:
        from .tiled import read_tiled  # imported late, as it loads Pillow and zstandard

        options = TiledOptions(**typed(given, TiledOptions, "option"))
        scenario = read_tiled(path, options, library, tileset)
    ambient = options.ambient or scenario.ambient
    scenario = replace(scenario, name=scenario.name or path.stem, ambient=ambient)
    if not (options.party or options.foes):
        return scenario
    if scenario.creatures:
        raise ContentError("the map has creatures of its own, so leave out `party` and `foes`")
    grid, parties = grid_of(scenario.map), parties_in(options, library.names(Kind))
    passable, free = walkable(grid, tileset), grid == FLOOR
    camps = zip(find_camps(passable, free), parties, strict=True)
    places = [places_near(camp, len(party), passable, free) for camp, party in camps]
    return replace(scenario, creatures=muster(parties, places, ambient))
