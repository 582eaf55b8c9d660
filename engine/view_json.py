"""What a view is made of, as JSON: for bots in other processes, and for pickles."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec.structs import asdict, astuple, replace

from ..components.content.rulebook import Rulebook
from ..components.creature import Creature, Profile
from ..components.knowledge import Attached, Memory, Observation
from ..components.record import stored_name
from ..systems.board.terrain import terrain_of
from ..systems.rules.legality import Choices
from ..systems.rules.objectives import objectives_in
from ..systems.rules.rulebook import Rules, rules_of
from ..systems.vision.kernels import Levels
from .content.rulesets import require_plugins
from .errors import FormatError
from .formats import VIEW
from .levels import levels_to_rows, rows_to_levels
from .schedule import hooks_for
from .validation import check_cells

T = TypeVar("T")


class _Document(Observation, frozen=True, forbid_unknown_fields=False):
    """A view's JSON.

    Its legal actions and objectives are not read, as they follow from the rest.
    """

    creatures: tuple[msgspec.Raw, ...]  # type: ignore[assignment]
    memories: tuple[msgspec.Raw, ...]  # type: ignore[assignment]
    light: tuple[str, ...]
    rulebook: msgspec.Raw


def encode_view(choices: Choices, light: Levels) -> str:
    document = VIEW.stamp | asdict(choices.observation)
    document["light"] = levels_to_rows(light)
    document["objectives"] = objectives_in(choices.observation)
    document["legal_actions"] = list(choices.options)
    document["rulebook"] = _rulebook_json(choices.rules)
    return msgspec.json.encode(document).decode()


def decode_view(text: str | bytes) -> tuple[Choices, Levels]:
    text = VIEW.upgraded(text)
    try:
        document = msgspec.json.decode(text, type=_Document)
        rules = _rules_from_json(bytes(document.rulebook))
        require_plugins(rules.ruleset)
        creatures = _each("creatures", document.creatures, _creature_from_json)
        observation = replace(
            Observation(*astuple(document)[:-2]),
            creatures=tuple(sorted(creatures, key=lambda creature: creature.id)),
            memories=_each("memories", document.memories, _memory_from_json),
            components=tuple(_typed(rules, attached) for attached in document.components),
        )
        _check_names(observation)
        places = (*observation.creatures, *observation.memories, *observation.lamps)
        props = [one.owner for one in observation.components if isinstance(one.owner, tuple)]
        check_cells(rules, observation.board, [place.at for place in places] + props)
        light = rows_to_levels(document.light, observation.board.rows)
        return Choices(rules, terrain_of(rules.tileset, observation.board), observation), light
    except (ValueError, LookupError, RecursionError) as error:
        raise FormatError(f"the view is damaged: {error}") from None


def _typed(rules: Rules, attached: Attached) -> Attached:
    kinds = {stored_name(kind): kind for kind in hooks_for(rules).shown}
    return replace(attached, value=msgspec.convert(attached.value, kinds[attached.type]))


def _each(key: str, texts: Iterable[msgspec.Raw], decode: Callable[[bytes], T]) -> tuple[T, ...]:
    found: list[T] = []
    try:
        for text in texts:
            found.append(decode(bytes(text)))
    except msgspec.ValidationError as error:
        raise ValueError(f"in {key}[{len(found)}]: {error}") from None
    return tuple(found)


def _check_names(observation: Observation) -> None:
    if observation.side not in observation.sides:
        raise ValueError(f"its side, {observation.side!r}, is not among the sides")
    actor = observation.decision and observation.decision.actor
    if actor and actor not in [creature.id for creature in observation.creatures]:
        raise ValueError(f"its decision's actor, {actor}, is not among the creatures")


@lru_cache(maxsize=32)
def _rulebook_json(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(rules.book))


@lru_cache(maxsize=32)
def _rules_from_json(text: bytes) -> Rules:
    return rules_of(msgspec.json.decode(text, type=Rulebook))


# Successive views differ little, so decoded records are reused. Rules and agents cache results for
# a creature by the identity of its record or its profile.


@lru_cache(maxsize=512)
def _creature_from_json(text: bytes) -> Creature:
    creature = msgspec.json.decode(text, type=Creature)
    return replace(creature, profile=_first_of(creature.profile))


@lru_cache(maxsize=512)
def _memory_from_json(text: bytes) -> Memory:
    memory = msgspec.json.decode(text, type=Memory)
    last_seen = memory.creature
    return replace(
        memory, creature=last_seen and replace(last_seen, profile=_first_of(last_seen.profile))
    )


@lru_cache(maxsize=256)
def _first_of(profile: Profile) -> Profile:
    return profile
