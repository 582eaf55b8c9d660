"""Whether a state that was read from a file is one that the rules can run on."""

from collections.abc import Iterator
from typing import Any, get_type_hints

from msgspec.structs import astuple

from ..components import fight
from ..components.content import effects
from ..components.content.abilities import Ability
from ..components.content.rulebook import Tile
from ..components.creature import Creature, Identity, Light, Position, Status
from ..components.knowledge import Knowledge
from ..components.record import Record
from ..components.steps import Walk
from ..systems import dice
from ..systems.extensions import in_force
from ..systems.rules import Rules
from ..systems.world import Entities, World
from .content.maps import fault_in_rows
from .schedule import stages_after

_OF_A_CREATURE = (*list(get_type_hints(Creature).values())[1:], fight.Dice)
_OF_THE_FIGHT = (
    fight.Clock,
    fight.TurnOrder,
    fight.Agenda,
    fight.Board,
    fight.Sky,
    fight.Glow,
    fight.Plot,
)
_SHAPES = (_OF_A_CREATURE, (Knowledge, fight.Dice), (Position, Light))
_SIZES = {shape[0]: len(shape) for shape in (*_SHAPES, _OF_THE_FIGHT)}
COMPONENTS = {c.__name__: c for shape in (*_SHAPES, _OF_THE_FIGHT, [fight.Outcome]) for c in shape}


def check_entities(rules: Rules, entities: Entities) -> None:
    """Above all, no cell may lie off the map: kernels do not check their bounds."""
    added = tuple(kind for one in in_force(rules) for kind in one.components.values())
    if any(isinstance(c, added) for row in entities for c in row[: _SIZES.get(type(row[0]), 1)]):
        raise ValueError("a plug-in's component stands among an entity's own")
    entities = [tuple(c for c in row if not isinstance(c, added)) for row in entities]
    shapes = [tuple(map(type, components)) for components in entities]
    if shapes[0] not in (_OF_THE_FIGHT, (*_OF_THE_FIGHT, fight.Outcome)):
        raise ValueError("the fight's own components are not as they should be")
    if any(shape not in _SHAPES for shape in shapes[1:]):
        raise ValueError("an entity's components are not as they should be")
    clock, turns, agenda, board, _, glow, *_ = entities[0]
    if (clock.phase, clock.stage) not in stages_after(in_force(rules)):
        raise ValueError(f"there is no stage {clock.stage!r}")
    everything = [component for components in entities for component in components]
    known = [component for component in everything if isinstance(component, Knowledge)]
    creatures = {0} | {n for n, shape in enumerate(shapes, start=1) if shape[0] is Identity}
    named = [*turns.order, *turns.waiting, turns.active, *(step.actor for step in agenda.steps)]
    if not creatures.issuperset(named + [entity for k in known for entity in k.met + k.seen]):
        raise ValueError("it names a creature that is not there")
    cells = [component for component in everything if isinstance(component, Position)]
    cells += [place.at for k in known for place in (*k.memories, *k.lamps)]
    cells += [cell for k in known for cell, _ in k.outdated]
    cells += [cell[:2] for cell in glow.at_least + glow.at_most]
    cells += [at for step in agenda.steps if (at := getattr(step, "at", None))]
    walks = [step for step in agenda.steps if isinstance(step, Walk)]
    cells += [cell[:2] for walk in walks for cell in (walk.start, *walk.path)]
    check_cells(rules, board, cells)
    for record in _records_in((rules.book, *everything), set()):
        _check_names(rules, record)


def _records_in(values: tuple[Any, ...], met: set[Record]) -> Iterator[Record]:
    """However deep they lie, each once."""
    for value in values:
        if isinstance(value, tuple):
            yield from _records_in(value, met)
        elif isinstance(value, Record) and value not in met:
            met.add(value)
            yield value
            yield from _records_in(astuple(value), met)


def _check_names(rules: Rules, record: Record) -> None:
    """Rules look these up without asking whether they are there."""
    match record:
        case effects.Inflict(status=name) | Status(kind=name) | Ability(critical_status=name):
            known = rules.statuses
        case effects.Conjure(light=name) | Light(kind=name):
            known = rules.lights
        case effects.Reshape(tile=name) | Tile(becomes=name):
            known = rules.tileset.by_name
        case effects.RollTable(table=name):
            known = rules.tables
        case effects.Custom(name=name):
            known = [effect for one in in_force(rules) for effect in one.effects]
        case effects.Damage(dice=formula) | effects.Heal(dice=formula):
            dice.parse(formula)
            return
        case _:
            return
    if name not in known and (name or not isinstance(record, Ability | Light | Tile)):
        raise ValueError(f"it names {name!r}, which its rules do not have")


def check_sight(world: World) -> None:
    """Each side must know of just those whom it sees."""
    for side in world.sides:
        known = world.knowledge(side)
        seen = [entity for entity in known.met if world.sees(side, entity)]
        count = sum(world.sees(side, entity) for entity in world.creature_ids)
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
