"""From a scenario's record to the entities of its fight, or to its faults.

Loading and `gloam check` both come through here.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from ...components.content.kinds import Kind
from ...components.content.objectives import Illuminate
from ...components.content.rulebook import Ruleset, Table
from ...components.content.scenario import PlacedCreature, Scenario
from ...components.creature import Creature
from ...components.fight import Agenda, Clock, Plot, TurnOrder, Wanderers
from ...components.goals import Cue, Goals, Prizes, Script
from ...components.knowledge import Knowledge, Lamp
from ...systems.board.terrain import Terrain
from ...systems.rules.rulebook import Rules, rules_of
from ...systems.world.perception import in_order
from ...systems.world.records import scatter
from ...systems.world.store import FIGHT
from ..errors import ContentError, unknown
from .checks import checked
from .creatures import build_creature
from .faults import BROKEN, SCENARIO, Faults, Place, Spoiled
from .library import Library, shipped_library
from .maps.text import check_cell, read_terrain
from .objectives import PRIZE_ABILITIES, check_zones, read_goals, read_prizes
from .roster import mirror_of, read_creatures, read_roles, read_sides
from .rulesets import rulebook_for
from .script import ScriptReader
from .surroundings import read_lamps, read_sky, read_traps


class Assembly(NamedTuple):
    """After a fault, any part may be `BROKEN`."""

    library: Library
    rules: Rules
    terrain: Terrain
    creatures: list[Creature]
    entities: list[tuple[Any, ...]]
    cues: tuple[Cue, ...]


def own_content(define: dict[str, Any], ruleset: Ruleset, faults: Faults) -> tuple[Library, Rules]:
    """The library and rules with a scenario's own entries. Even unused entries are checked."""
    library = shipped_library().extended(define, SCENARIO / "define", faults)
    if define == {} and (rules := _shipped_rules(ruleset)):
        return library, rules
    entries = [(kind, name) for kind, named in library.own.items() for name in named]
    for kind, name in entries:
        with faults:
            checked(library, kind, name)
    mine = ruleset.name in library.own.get(Ruleset, {})
    home = library.place_of(Ruleset, ruleset.name) if mine else Place(ruleset.name)
    rules = rules_of(rulebook_for(ruleset, library, home))
    for name in library.own.get(Kind, {}):
        with faults:
            sample_of(library, rules, name)
    return library, rules


@lru_cache(maxsize=32)
def _shipped_rules(ruleset: Ruleset) -> Rules | None:
    """The rules for a scenario that defines nothing. None if the ruleset has a fault to report."""
    try:
        return rules_of(rulebook_for(ruleset, shipped_library(), Place(ruleset.name)))
    except ContentError:
        return None


def sample_of(library: Library, rules: Rules, kind: str) -> Creature:
    """A creature of a kind, on no side and no map."""
    placed = PlacedCreature(kind, "", (0, 0))
    return build_creature(library, rules, placed, library.place_of(Kind, kind))


def assemble(scenario: Scenario, ruleset: Ruleset, faults: Faults) -> Assembly:
    if scenario.prizes is BROKEN or len(scenario.prizes):
        ruleset = replace(ruleset, abilities=ruleset.abilities + PRIZE_ABILITIES)
    library, rules = own_content(scenario.define, ruleset, faults)
    terrain = faults.attempt(_terrain, scenario, library, rules)
    sides = faults.attempt(read_sides, scenario, faults)
    first_id = FIGHT + 1 + (0 if sides is BROKEN else len(sides))
    creatures = faults.attempt(read_creatures, scenario, library, rules, terrain, first_id)
    roles = faults.attempt(read_roles, scenario, library)
    sky = faults.attempt(read_sky, scenario, library)
    lamps = faults.attempt(read_lamps, scenario, library, terrain)
    traps = faults.attempt(read_traps, scenario, library, terrain, sides)
    faults.attempt(_check_ambushed, scenario, sides, faults)
    wanderers = faults.attempt(_wanderers, scenario, library, rules, terrain)
    loot = faults.attempt(_loot, scenario, library)
    faults.attempt(check_zones, scenario, terrain, faults)
    prizes = faults.attempt(read_prizes, scenario, terrain, faults)
    goals = faults.attempt(read_goals, scenario, sides, faults)
    cues = faults.attempt(ScriptReader(scenario, library, rules, terrain, sides).cues)
    if faults.found:
        return Assembly(library, rules, terrain, creatures, BROKEN, cues)
    define = json.encode(scenario.define).decode() if ruleset.plugins else ""
    plot = Plot(scenario.ambushed, wanderers, loot, define)
    fight = [Clock(scenario.round_limit), TurnOrder(), Agenda(), terrain.board, sky, plot]
    fight += [Goals(goals)] * bool(goals) + [Script(cues)] * bool(cues)
    fight += [Prizes(tuple(sorted(prize.name for _, prize in prizes)))] * bool(prizes)
    fight += filter(None, [mirror_of(scenario, sides, creatures, terrain)])
    # Every side knows the lamps that an objective is about.
    zones = [goal.zone for goal in goals if goal.zone and isinstance(goal.objective, Illuminate)]
    known = in_order(Lamp(at[:2], light) for at, light in lamps if any(at in z for z in zones))
    entities: list[tuple[Any, ...]] = [
        tuple(fight),
        *((Knowledge(side, lamps=known, roles=tuple(roles.get(side, ()))),) for side in sides),
        *(tuple(scatter(creature)) for creature in creatures),
        *lamps,
        *traps,
        *prizes,
    ]
    return Assembly(library, rules, terrain, creatures, entities, cues)


def _terrain(scenario: Scenario, library: Library, rules: Rules) -> Terrain:
    if library.has_gaps and set("".join(scenario.map.split())) - rules.tileset.by_symbol.keys():
        raise Spoiled
    return read_terrain(scenario, rules.tileset, SCENARIO, library.faults)


def _check_ambushed(scenario: Scenario, sides: list[str], faults: Faults) -> None:
    for index, side in enumerate(scenario.ambushed):
        if side not in sides:
            faults.add(SCENARIO / "ambushed" / index, unknown("side", side, sides))


def _loot(scenario: Scenario, library: Library) -> Table | None:
    return checked(library, Table, scenario.loot, SCENARIO / "loot") if scenario.loot else None


def _wanderers(
    scenario: Scenario, library: Library, rules: Rules, terrain: Terrain
) -> Wanderers | None:
    if not (encounter := scenario.encounter):
        return None
    place = SCENARIO / "encounter"
    with library.faults:
        if encounter.party not in (present := {placed.side for placed in scenario.creatures}):
            raise (place / "party").error(unknown("side", encounter.party, present))
    with library.faults:
        check_cell(terrain, encounter.at, place / "at", ["walk"])
    table = checked(library, Table, encounter.table, place / "table")
    kinds = dict.fromkeys(library.get(Kind, k).name for row in table.rows for k in row.creatures)
    placed = [PlacedCreature(kind, encounter.side, encounter.at) for kind in kinds]
    creatures = tuple(build_creature(library, rules, one, place) for one in placed)
    return Wanderers(table, encounter.party, encounter.at, creatures)
