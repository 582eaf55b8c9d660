"""From a name such as `cave:seed=7` or `keep.tmx:walls=Rocks` to a scenario."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from ....components.content.kinds import Kind
from ....components.content.scenario import Scenario
from ...errors import ContentError, GloamError
from ..faults import Fault, Mistakes, Place, reasons_of
from ..files import canonical
from ..library import shipped_library
from ..pictures import within_limits
from .names import GENERATORS, name_and_options, names_a_map, with_option

_SETTINGS = ("text", "ambient", "sun", "weather", "round_limit", "backdrop")
_DRAWN = ("map", "creatures", "lights", "zones")
_PLACED = (*_DRAWN, "levers", "traps", "prizes", "encounter")


def read_map(source: str | PathLike[str]) -> Scenario:
    """A map as a scenario. It has no creatures if a map file has none and no option adds any."""
    from .making import make_map  # most fights need no generator or importer

    return make_map(str(source), Path(), shipped_library(), needs_sides=True)


def scenario_of_map(source: str | PathLike[str]) -> Scenario:
    scenario = read_map(source)
    if not scenario.creatures:
        name, example = name_and_options(str(source))[0], with_option(str(source), "party=heroes")
        raise ContentError(
            f"{name}: the map has no creatures. To have two parties placed for you, write "
            f"{example!r}; or place your own in a scenario that says map = {Path(name).name!r}"
        )
    return scenario


def with_map(scenario: Scenario, keys: Collection[str], folder: Path, place: Place) -> Scenario:
    """The scenario with the map that it names. The scenario's own `keys` override the map's."""
    source = scenario.map.strip()
    if "\n" in source or not re.search(r"[^\W\d]{2}", source):
        return scenario
    if not (names_a_map(source) or get_close_matches(canonical(source), GENERATORS)):
        return scenario
    from .making import make_map

    library = shipped_library().extended(scenario.define, place / "define")
    ambient = {"ambient": scenario.ambient} if "ambient" in keys else {}
    try:
        found = make_map(source, folder, library, needs_sides=not scenario.creatures, **ambient)
    except GloamError as error:
        raise Mistakes(*(Fault(place / "map", why) for why in reasons_of(error))) from None
    if found.drawn_from:
        _refuse_fixed_cells(scenario, Scenario(scenario.map), place)
    if found.backdrop and "background" in keys:
        raise (place / "background").error("the map has pictures; put this one on an image layer")
    own_zones = set(map(canonical, scenario.zones))
    own_prizes = {canonical(prize.name) for prize in scenario.prizes}
    return replace(
        scenario,
        map=found.map,
        drawn_from=found.drawn_from,
        creatures=scenario.creatures + found.creatures,
        lights=scenario.lights + found.lights,
        levers=scenario.levers + found.levers,
        traps=scenario.traps + found.traps,
        zones=scenario.zones | {k: zone for k, zone in found.zones.items() if k not in own_zones},
        prizes=scenario.prizes + tuple(one for one in found.prizes if one.name not in own_prizes),
        pictures=within_limits(scenario.pictures | found.pictures),
        mirror=scenario.mirror if "mirror" in keys or scenario.creatures else found.mirror,
        **{key: getattr(found, key) for key in _SETTINGS if key not in keys},
    )


def redrawn(scenario: Scenario, seed: int, place: Place) -> Scenario:
    """The scenario that one with `seed=random` becomes in a fight with this seed."""
    from .making import draw_map

    kinds = tuple(shipped_library().extended(scenario.define, place / "define").names(Kind))
    # A program may have changed the record, and redrawing would silently undo the change.
    _refuse_fixed_cells(scenario, draw_map(scenario.drawn_from, kinds, 0), place)
    found = draw_map(scenario.drawn_from, kinds, seed)
    return replace(scenario, drawn_from="", **{key: getattr(found, key) for key in _DRAWN})


def _refuse_fixed_cells(scenario: Scenario, untouched: Scenario, place: Place) -> None:
    if places := list(_fixed_cells(scenario, untouched, place)):
        why = (
            "the map is drawn anew for each fight (seed=random), so nothing can be given a cell "
            "on it. Give the generator a number as its seed, or use its options party, foes, "
            "pool and zone"
        )
        raise Mistakes(*(Fault(here, why) for here in places))


def _fixed_cells(scenario: Scenario, untouched: Scenario, place: Place) -> Iterator[Place]:
    yield from (place / key for key in _PLACED if getattr(scenario, key) != getattr(untouched, key))
    for index, event in enumerate(scenario.events):
        tiles = [change for change in event.tiles if change.at]
        cells = {"spawn": event.spawn, "lights": event.lights, "tiles": tiles}
        yield from (place / "events" / index / key for key in cells if cells[key])
