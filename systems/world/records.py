"""Converting between components and `Creature` records, and from world ids to a side's own."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any, get_args, get_type_hints

from msgspec.structs import astuple, fields, replace

from ...components.creature import Creature, Light
from ...components.events import AnyEvent, Damaged, Healed, Missed, Rolled, StatusChanged
from ...components.knowledge import Knowledge
from ...components.record import NOBODY, CreatureId

_TYPES = get_type_hints(Creature)
FIELDS: dict[type, str] = {(*get_args(t), t)[0]: name for name, t in _TYPES.items() if name != "id"}
"""The field of `Creature` that holds each type of component."""
DEFAULTS = {f.name: f.default for f in fields(Creature) if not f.required}
_ABSENT = (None, Light())


def gather(entity: int, components: Iterable[Any]) -> Creature:
    return Creature(entity, **{FIELDS[type(c)]: c for c in components if type(c) in FIELDS})


def scatter(creature: Creature) -> list[Any]:
    return [component for component in astuple(creature)[1:] if component not in _ABSENT]


def differences(before: Creature, after: Creature) -> dict[type, Any]:
    """The components to write, with None for those to remove."""
    now = astuple(after)[1:]
    changed = compress(zip(FIELDS, now, strict=True), map(is_not, astuple(before)[1:], now))
    return {kind: None if new in _ABSENT else new for kind, new in changed}


def numbering(met: tuple[int, ...], after: int = 0) -> Mapping[int, int]:
    """The map from the world's ids to a side's own, which count creatures in the order met."""
    ids = dict(zip(met, count(after + 1)))
    ids.pop(NOBODY, None)
    return ids


def renumbered(creature: Creature, ids: Mapping[int, int]) -> Creature:
    """The creature with every id in it translated. An id that `ids` lacks becomes NOBODY."""
    known = replace(creature, id=ids[creature.id])
    if master := creature.master:
        known = replace(known, master=replace(master, id=ids.get(master.id, NOBODY)))
    if pointed := creature.senses.pointed_out:
        pointed = tuple((ids[entity], until) for entity, until in pointed if entity in ids)
        known = replace(known, senses=replace(known.senses, pointed_out=pointed))
    for status in creature.statuses.active:
        if status.source:
            active = [replace(s, source=ids.get(s.source, NOBODY)) for s in known.statuses.active]
            return replace(known, statuses=replace(known.statuses, active=tuple(active)))
    return known


def with_ids(component: Any, ids: Mapping[int, int]) -> Any:
    """A copy of a record with the ids translated in each field of one or many `CreatureId`s."""
    for name in _id_fields(type(component)):
        old = getattr(component, name)
        new = ids.get(old, NOBODY) if type(old) is int else tuple(ids[n] for n in old if n in ids)
        component = replace(component, **{name: new})
    return component


@cache
def _id_fields(kind: type) -> list[str]:
    return [f.name for f in fields(kind) if f.type in (CreatureId, tuple[CreatureId, ...])]


def without_cause(event: AnyEvent) -> AnyEvent:
    """The event as told to an onlooker who sees the victim but not who did it (LIT-13)."""
    match event:
        case Damaged():
            return Damaged(event.creature, "", event.lost, (("damage", event.lost),))
        case Healed():
            return replace(event, source="")
        case Missed():
            reason = "roll" if event.reason == "blind" else event.reason
            return replace(event, ability="", reason=reason)
        case StatusChanged(change="resisted"):  # a gained status shows on its bearer anyway
            return replace(event, label="")
    return event


def as_witnessed(event: Any, known: Knowledge, ids: Mapping[int, int]) -> AnyEvent:
    if type(event) is Damaged and event.by and event.by not in known.seen:
        event = replace(event, by=NOBODY)
    return event_with_ids(event, ids) if event.creature else event


def event_with_ids(event: Any, ids: Mapping[int, int]) -> AnyEvent:
    if type(event) is Damaged and event.by:
        event = replace(event, by=ids.get(event.by, NOBODY))
    elif type(event) is Rolled and event.target:
        others = tuple(ids.get(other, NOBODY) for other in event.others)
        event = replace(event, target=ids.get(event.target, NOBODY), others=others)
    return replace(event, creature=ids.get(event.creature, NOBODY))
