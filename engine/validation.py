"""Whether a state that was read from a file is one that the rules can run on."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from ..components import fight
from ..components.content import effects
from ..components.content.abilities import Ability
from ..components.content.rulebook import Tile
from ..components.content.scenario import TileChange
from ..components.creature import Light, Master, Position, Status
from ..components.goals import Goals, Prize, Script
from ..components.knowledge import Knowledge, KnownTo, Witnessed
from ..components.record import Record
from ..components.steps import StatusSave, Walk
from ..components.trap import Trap
from ..systems.rules import dice
from ..systems.rules.effects import PLUGIN_EFFECTS
from ..systems.rules.rulebook import Rules
from ..systems.world.records import DEFAULTS, FIELDS
from ..systems.world.store import Entities, World
from .content.maps import fault_in_rows
from .schedule import hooks_for

_OF_THE_FIGHT = {fight.Clock, fight.TurnOrder, fight.Agenda, fight.Board, fight.Sky, fight.Plot}
_OF_A_CREATURE = {kind for kind, field in FIELDS.items() if field not in DEFAULTS} | {fight.Dice}
_ROLES = (
    (_OF_THE_FIGHT, {fight.Outcome, fight.Glow, Goals, Script}),
    ({Knowledge, fight.Dice}, {Witnessed}),
    (_OF_A_CREATURE, set(FIELDS)),
    ({Position}, {Light, KnownTo, Trap, Prize}),
)
"""For the fight, a side, a creature and a prop: the required components, and the optional ones."""
_RESERVED = {kind for role in _ROLES for kinds in role for kind in kinds} - {fight.Dice}


def check_entities(rules: Rules, entities: Entities) -> None:
    """Raise ValueError for an invalid state. Cells matter most, as kernels do not check bounds."""
    roles = [_role_of(set(map(type, components))) for components in entities]
    sides = roles.count(1)
    if roles[: 1 + sides] != [0, *[1] * sides] or roles.count(0) > 1:
        raise ValueError("the fight and its sides are not the first entities")
    held = {type(component): component for component in entities[0]}
    clock, turns, agenda = held[fight.Clock], held[fight.TurnOrder], held[fight.Agenda]
    board, glow = held[fight.Board], held.get(fight.Glow, fight.Glow())
    if (clock.phase, clock.stage) not in hooks_for(rules).stages:
        raise ValueError(f"there is no stage {clock.stage!r}")

    everything = [component for components in entities for component in components]
    known = [component for component in everything if isinstance(component, Knowledge)]
    creatures = {0} | {n for n, role in enumerate(roles, start=1) if role == 2}
    named = [*turns.order, *turns.waiting, turns.active, *(step.actor for step in agenda.steps)]
    named += [component.id for component in everything if isinstance(component, Master)]
    if not creatures.issuperset(named + [entity for k in known for entity in k.met + k.seen]):
        raise ValueError("it names a creature that is not there")
    cells = [component for component in everything if isinstance(component, Position)]
    cells += [place.at for k in known for place in (*k.memories, *k.lamps)]
    cells += [cell for k in known for cell, _ in k.outdated]
    cells += [cell for k in known for role in k.roles for cell in (role.post, *role.patrol)]
    cells += [cell[:2] for cell in glow.at_least + glow.at_most]
    cells += [at for step in agenda.steps if (at := getattr(step, "at", None))]
    walks = [step for step in agenda.steps if isinstance(step, Walk)]
    cells += [cell[:2] for walk in walks for cell in (walk.start, *walk.path)]
    cues, goals = held.get(Script, Script(())).cues, held.get(Goals, Goals(())).goals
    zones = [goal.zone for goal in goals] + [zone for cue in cues for _, zone in cue.zones]
    cells += [corner for zone in zones if zone for corner in (zone.first, zone.last)]
    for cue in cues:
        cells += [newcomer.at for newcomer, _ in cue.newcomers] + [at for at, _ in cue.lamps]
        cells += [change.at for change in cue.event.tiles if change.at]
    check_cells(rules, board, cells)
    check_records(rules, rules.book, *everything)


def _role_of(kinds: set[type]) -> int:
    for role, (needed, allowed) in enumerate(_ROLES):
        needed = needed | {KnownTo} if Trap in kinds else needed
        if needed <= kinds and kinds & _RESERVED <= needed | allowed:
            return role
    raise ValueError("an entity's components are not as they should be")


def check_records(rules: Rules, *records: Any) -> None:
    for record in _records_in(records, set()):
        _check_names(rules, record)


def _records_in(values: tuple[Any, ...], met: set[Record]) -> Iterator[Record]:
    """Yield each record nested in the values, at any depth, once."""
    for value in values:
        if isinstance(value, tuple):
            yield from _records_in(value, met)
        elif isinstance(value, Record) and value not in met:
            met.add(value)
            yield value
            yield from _records_in(astuple(value), met)


def _check_names(rules: Rules, record: Record) -> None:
    """Check that the names in a record exist, since the rules look them up without checking."""
    match record:
        case (
            effects.Inflict(status=name)
            | Status(kind=name)
            | StatusSave(status=name)
            | Ability(critical_status=name)
        ):
            known = rules.statuses
        case effects.Conjure(light=name) | Light(kind=name):
            known = rules.lights
        case effects.Reshape(tile=name) | TileChange(tile=name) | Tile(becomes=name):
            known = rules.tileset.by_name
        case effects.LayTrap(trap=name) | Trap(kind=name):
            known = rules.traps
        case effects.RollTable(table=name):
            known = rules.tables
        case effects.Custom(name=name):
            known = PLUGIN_EFFECTS
        case effects.Damage(dice=formula) | effects.Heal(dice=formula):
            dice.parse(formula)
            return
        case _:
            return
    if name not in known and (name or not isinstance(record, Ability | Light | Tile)):
        raise ValueError(f"it names {name!r}, which its rules do not have")


def check_sight(world: World) -> None:
    """Check that each side's `Knowledge` lists as seen exactly the creatures that it sees."""
    for side in world.sides:
        known = world.known[side]
        seen = [entity for entity in known.met if world.sees(side, entity)]
        count = sum(world.sees(side, creature.id) for creature in world.creatures())
        if known.seen != tuple(seen) or len(seen) != count:
            raise ValueError(f"what {side} knows is not what it sees")
        if not all(0 < memory.id <= len(known.met) for memory in known.memories):
            raise ValueError(f"{side} remembers someone whom it has not met")


def check_cells(rules: Rules, board: fight.Board, cells: list[Any]) -> None:
    if fault := fault_in_rows(board.rows, rules.tileset):
        raise ValueError(f"the map is wrong: {fault}")
    for x, y in cells:
        if not (0 <= x < len(board.rows[0]) and 0 <= y < len(board.rows)):
            raise ValueError(f"({x}, {y}) is off the map")
