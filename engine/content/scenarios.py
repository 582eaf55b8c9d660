"""From a scenario file to a world that lacks only its dice."""

from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from ...components.content.kinds import Kind
from ...components.content.rulebook import LightKind, Ruleset, Table, Weather
from ...components.content.scenario import FORMAT, MAX_SIDES, PlacedCreature, PlacedLight, Scenario
from ...components.content.temperaments import Temperament
from ...components.content.vocabulary import LEVELS, Mode
from ...components.creature import Creature, Light, Position
from ...components.fight import Agenda, Clock, Conditions, Glow, Plot, Sky, TurnOrder, Wanderers
from ...components.knowledge import Knowledge, Role
from ...components.scene import TRUTH
from ...systems.abilities.summons import needs_command
from ...systems.movement.forced import footing
from ...systems.movement.terrain import Terrain
from ...systems.rules import Rules, rules_of
from ...systems.vision.noticing import notice
from ...systems.vision.things import derive_optics
from ...systems.world import FIGHT, World, components_of
from ..errors import unknown
from .checks import checked
from .creatures import build_creature
from .files import Place, canonical, convert, locate, parse, read_text, shipped_names
from .library import SECTIONS, Library, shipped_library
from .maps import check_cell, read_terrain
from .rulesets import load_ruleset, rulebook_for

Source = str | PathLike[str]
_ONLY_AT_THE_TOP = frozenset(("map", "round_limit", "ambushed", "loot", "mirror"))


class Blueprint(NamedTuple):
    scenario: Scenario
    world: World
    """Never played: each fight starts from a fork of it."""


def scenario_names() -> list[str]:
    return shipped_names("scenarios")


def read_scenario(source: Source) -> Scenario:
    """A shipped scenario by name, or one from a file. It needs no other file to be played."""
    path = locate(source, "scenarios", "scenario")
    return _parse_scenario(read_text(path), path)


def load_blueprint(source: Source | Scenario, ruleset: Source | Ruleset) -> Blueprint:
    if isinstance(source, Scenario):
        return _blueprint(source, source.name or "scenario", ruleset)
    return _blueprint(read_scenario(source), str(locate(source, "scenarios", "scenario")), ruleset)


def blueprint_of(text: str, path: Path, ruleset: Source | Ruleset) -> Blueprint:
    return _blueprint(_parse_scenario(text, path), str(path), ruleset)


def _blueprint(scenario: Scenario, file: str, ruleset: Source | Ruleset) -> Blueprint:
    if isinstance(ruleset, Ruleset):
        return _build(json.encode(scenario), file, ruleset, ruleset.name)
    path = locate(ruleset, "rulesets", "ruleset")
    return _build(json.encode(scenario), file, load_ruleset(path), str(path))


@lru_cache(maxsize=32)
def _parse_scenario(text: str, path: Path) -> Scenario:
    place = Place(str(path))
    raw = parse(text, place)
    if raw.get("format", FORMAT) != FORMAT:
        raise (place / "format").error(f"this Gloam reads format {FORMAT}, not {raw['format']!r}")
    _refuse_misplaced(raw, place)
    scenario = convert(raw, Scenario, place)
    return replace(scenario, name=scenario.name.strip() or path.stem)


def _refuse_misplaced(raw: dict[str, Any], place: Place) -> None:
    """Two slips that TOML invites, and for which the nearest key would be no help."""
    for section, entries in raw.items():
        if section in SECTIONS and isinstance(entries, dict) and section != "weather":
            heading = f"[define.{section}.{next(iter(entries), 'NAME')}]"
            raise (place / section).error(f"a scenario's own content goes under {heading}")
    # A key belongs to the last heading above it, however far up that is.
    last: Any = raw
    while isinstance(last, dict | list) and last:
        if last is not raw and isinstance(last, dict):
            for key in _ONLY_AT_THE_TOP.intersection(last):
                raise place.error(f"{key!r} stands under a heading; move it above the first one")
        values = list(last.values()) if isinstance(last, dict) else last
        last = values[-1]


@lru_cache(maxsize=32)
def _build(encoded: bytes, file: str, ruleset: Ruleset, ruleset_file: str) -> Blueprint:
    """Keyed by what the scenario says, so an edited file is never served stale."""
    scenario, place = json.decode(encoded, type=Scenario), Place(file)
    library = shipped_library().extended(scenario.define, place / "define")
    rules = rules_of(rulebook_for(ruleset, library, Place(ruleset_file, "abilities")))
    _check_own_content(scenario, library, rules, place)

    terrain = read_terrain(scenario, rules.tileset, place)
    sides = _sides(scenario, place)
    creatures = _creatures(scenario, library, rules, terrain, FIGHT + len(sides) + 1, place)
    fight = (
        Clock(scenario.round_limit),
        TurnOrder(),
        Agenda(),
        terrain.board,
        _sky(scenario, library, place),
        Glow(),
        _plot(scenario, library, rules, terrain, sides, place),
    )
    lights = enumerate(scenario.lights)
    entities: list[tuple[Any, ...]] = [
        fight,
        *((Knowledge(side, roles=_roles(scenario, side, library, place)),) for side in sides),
        *map(components_of, creatures),
        *(_lamp(light, library, terrain, place / "lights" / index) for index, light in lights),
    ]
    with World(rules, entities) as world:
        derive_optics(world)
        notice(world)
    return Blueprint(scenario, world)


def _check_own_content(scenario: Scenario, library: Library, rules: Rules, place: Place) -> None:
    """A mistake is reported even in an entry that nobody uses yet."""
    for section, named in scenario.define.items():
        for name in map(canonical, named):
            checked(library, SECTIONS[section], name, place)
            if SECTIONS[section] is Kind:
                placed = PlacedCreature(name, "", (0, 0))
                build_creature(library, rules, placed, library.place_of(Kind, name))


def _sides(scenario: Scenario, place: Place) -> list[str]:
    named = [(c.side, place / "creatures" / i / "side") for i, c in enumerate(scenario.creatures)]
    if scenario.encounter:
        named.append((scenario.encounter.side, place / "encounter" / "side"))
    sides: dict[str, str] = {}
    for side, here in named:
        if side.strip() in ("", TRUTH):
            raise here.error(f"{side!r} cannot be a side's name")
        if (first := sides.setdefault(canonical(side), side)) != side:
            raise here.error(
                f"{side!r} is spelt {first!r} earlier; use one spelling, or another name"
            )
    if not 2 <= len(sides) <= MAX_SIDES:
        raise (place / "creatures").error(f"a fight has 2 to {MAX_SIDES} sides, not {len(sides)}")
    return list(sides.values())


def _creatures(
    scenario: Scenario,
    library: Library,
    rules: Rules,
    terrain: Terrain,
    first_id: int,
    place: Place,
) -> list[Creature]:
    built: dict[Position, Creature] = {}
    for index, placed in enumerate(scenario.creatures):
        here = place / "creatures" / index
        creature = replace(build_creature(library, rules, placed, here), id=first_id + index)
        modes: list[Mode] = [footing(creature)]
        if creature.profile.speed.swim:
            modes.append("swim")
        check_cell(terrain, placed.at, here / "at", modes)
        if other := built.get(creature.at):
            raise (here / "at").error(f"{list(placed.at)} is taken by {other.name}")
        built[creature.at] = creature
    creatures = list(built.values())
    for index, placed in enumerate(scenario.creatures):
        if placed.master:
            here = place / "creatures" / index / "master"
            creatures[index] = _as_companion(creatures[index], placed.master, creatures, here)
    return creatures


def _as_companion(
    follower: Creature, name: str, everyone: list[Creature], place: Place
) -> Creature:
    allies = [c for c in everyone if c.side == follower.side and c.id != follower.id]
    masters = [ally for ally in allies if canonical(ally.name) == canonical(name)]
    if not masters:
        raise place.error(unknown("ally", name, {ally.name for ally in allies}))
    if len(masters) > 1:
        raise place.error(f"{len(masters)} allies are called {name!r}; give its master a `name`")
    obedient = needs_command(follower, masters[0])
    bond = replace(follower.allegiance, master=masters[0].id, needs_command=obedient)
    return replace(follower, allegiance=bond)


def _roles(scenario: Scenario, side: str, library: Library, place: Place) -> tuple[Role, ...]:
    """A side numbers its own creatures from 1, in the scenario's order."""
    own = [(index, c) for index, c in enumerate(scenario.creatures) if c.side == side]
    return tuple(
        Role(number, library.get(Temperament, c.agent, place / "creatures" / index / "agent"), c.at)
        for number, (index, c) in enumerate(own, start=1)
        if c.agent
    )


def _lamp(placed: PlacedLight, library: Library, terrain: Terrain, place: Place) -> tuple[Any, ...]:
    kind = library.get(LightKind, placed.kind, place / "kind")
    check_cell(terrain, placed.at, place / "at")
    aim = None
    if placed.toward:
        if not kind.focused:
            raise (place / "toward").error(f"a {kind.name} cannot be focused")
        if placed.toward == placed.at or placed.toward not in terrain:
            raise (place / "toward").error("it must be another cell of the map")
        aim = (placed.toward[0] - placed.at[0], placed.toward[1] - placed.at[1])
    return Position(*placed.at), Light(kind.name, placed.lit, aim)


def _sky(scenario: Scenario, library: Library, place: Place) -> Sky:
    def weather(name: str, here: Place) -> Weather | None:
        return None if name in ("", "none") else checked(library, Weather, name, here / "weather")

    first = now = Conditions(
        LEVELS.index(scenario.ambient), scenario.sun, weather(scenario.weather, place)
    )
    forecast: dict[int, Conditions] = {}
    for index, change in sorted(enumerate(scenario.changes), key=lambda pair: pair[1].round):
        if change.ambient is not None:
            now = replace(now, ambient=LEVELS.index(change.ambient))
        if change.sun is not None:
            now = replace(now, sun=change.sun)
        if change.weather is not None:
            now = replace(now, weather=weather(change.weather, place / "changes" / index))
        forecast[change.round] = now
    return Sky(first, tuple(forecast.items()))


def _plot(
    scenario: Scenario,
    library: Library,
    rules: Rules,
    terrain: Terrain,
    sides: list[str],
    place: Place,
) -> Plot:
    for side in scenario.ambushed:
        if side not in sides:
            raise (place / "ambushed").error(unknown("side", side, sides))
    loot = checked(library, Table, scenario.loot, place / "loot") if scenario.loot else None
    wanderers = None
    if encounter := scenario.encounter:
        here = place / "encounter"
        if encounter.party not in (present := {placed.side for placed in scenario.creatures}):
            raise (here / "party").error(unknown("side", encounter.party, present))
        check_cell(terrain, encounter.at, here / "at", ["walk"])
        table = checked(library, Table, encounter.table, here / "table")
        kinds = dict.fromkeys(kind for row in table.rows for kind in row.creatures)
        placed = [PlacedCreature(kind, encounter.side, encounter.at) for kind in kinds]
        creatures = tuple(build_creature(library, rules, one, here) for one in placed)
        wanderers = Wanderers(table, encounter.party, encounter.at, creatures)
    return Plot(scenario.ambushed, wanderers, loot)
