"""A world as JSON: for saves, for the start of a replay, and for the digest."""

from functools import cache
from typing import Any

import msgspec

from ..components.content.rulebook import Rulebook
from ..components.record import Record, stored_name
from ..systems.rules.rulebook import rules_of
from ..systems.world.store import World
from .content.rulesets import require_plugins
from .errors import FormatError
from .formats import STATE
from .schedule import build_world, hooks_for
from .validation import check_entities, check_sight


class _State(Record, frozen=True):
    format: str
    version: int
    rulebook: Rulebook
    entities: list[dict[str, msgspec.Raw]]


def encode_state(world: World) -> bytes:
    """A world as JSON. Components are sorted by name, so the order of writes does not show."""
    entities = [dict(sorted((stored_name(type(c)), c) for c in held)) for held in world.snapshot()]
    return msgspec.json.encode(STATE.stamp | {"rulebook": world.rules.book, "entities": entities})


def decode_state(text: bytes | str) -> World:
    text = STATE.upgraded(text)
    try:
        state = msgspec.json.decode(text, type=_State)
        require_plugins(state.rulebook.ruleset)
        rules = rules_of(state.rulebook)
        kinds = {stored_name(kind): kind for kind in hooks_for(rules).components}
        entities = [
            tuple(_decoder(kinds[name]).decode(raw) for name, raw in components.items())
            for components in state.entities
        ]
        check_entities(rules, entities)
        with build_world(rules, entities) as world:
            world.optics.update_watchers()
            check_sight(world)
    except (ValueError, LookupError, OverflowError, RecursionError) as error:
        raise FormatError(f"the saved state is damaged: {error}") from None
    return world


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
