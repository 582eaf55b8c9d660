"""A world as JSON: for saves, for the start of a replay, and for the digest."""

from functools import cache
from typing import Any, get_type_hints

import msgspec

from ..components import fight
from ..components.content.rulebook import Rulebook
from ..components.creature import Creature, Identity, Light, Position
from ..components.knowledge import Knowledge
from ..components.record import Record
from ..systems.extensions import in_force
from ..systems.rules import Rules, rules_of
from ..systems.vision.things import derive_optics
from ..systems.world import Entities, World
from .content.maps import fault_in_rows
from .content.rulesets import require_plugins
from .errors import FormatError
from .schedule import stages_after

FORMAT, VERSION = "gloam-state", 1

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


class _Versioned(msgspec.Struct):
    format: str
    version: int


class _State(Record, frozen=True):
    format: str
    version: int
    rulebook: Rulebook
    entities: list[dict[str, msgspec.Raw]]


def check_version(text: bytes | str, what: str, expected: str, newest: int) -> None:
    try:
        found = msgspec.json.decode(text, type=_Versioned)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not a Gloam {what}: {error}") from None
    if found.format != expected:
        raise FormatError(f"this is not a Gloam {what}, but a {found.format!r}")
    if found.version != newest:
        raise FormatError(
            f"this {what} has format version {found.version}, and this Gloam reads version {newest}"
        )


def encode_state(world: World) -> bytes:
    entities = [{type(c).__name__: c for c in components} for components in world.snapshot()]
    state = {
        "format": FORMAT,
        "version": VERSION,
        "rulebook": world.rules.book,
        "entities": entities,
    }
    return msgspec.json.encode(state)


def decode_state(text: bytes | str) -> World:
    check_version(text, "state", FORMAT, VERSION)
    try:
        state = msgspec.json.decode(text, type=_State)
        require_plugins(state.rulebook.ruleset)
        rules = rules_of(state.rulebook)
        kinds = COMPONENTS | {n: k for one in in_force(rules) for n, k in one.components.items()}
        entities = [
            tuple(_decoder(kinds[name]).decode(raw) for name, raw in components.items())
            for components in state.entities
        ]
        _check(rules, entities)
        with World(rules, entities) as world:
            derive_optics(world)
            world.optics.notice()
    except (ValueError, LookupError, OverflowError, RecursionError) as error:
        raise FormatError(f"the saved state is damaged: {error}") from None
    return world


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _check(rules: Rules, entities: Entities) -> None:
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
    check_cells(rules, board, cells)


def check_cells(rules: Rules, board: fight.Board, cells: list[Any]) -> None:
    if fault := fault_in_rows(board.rows, rules.tileset):
        raise ValueError(f"the map is wrong: {fault}")
    for x, y in cells:
        if not (0 <= x < len(board.rows[0]) and 0 <= y < len(board.rows)):
            raise ValueError(f"({x}, {y}) is off the map")
