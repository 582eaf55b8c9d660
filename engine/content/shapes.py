"""Finding every key and value that does not fit a record, where msgspec stops at the first."""

from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ...components.content.campaign import Campaign
from ...components.content.kinds import Kind
from ...components.content.scenario import PlacedCreature, Scenario
from ..errors import unknown
from ..plain_words import reworded
from ..suggestions import nearest
from .faults import BROKEN, Faults, Place

# Hints for other games' keys that have no direct match here. Each is keyed by the stray key and by
# the Gloam key that does its work.
_REMEDIES = {
    ("damage", "effects"): 'write it as effects = [{ type = "damage", dice = "1d8" }]',
    ("damage", "abilities"): "damage is dealt by an ability, which is named in `abilities`",
    ("count", "side"): "list each one, with a cell of its own",
    ("dc", "against"): "the user rolls `against` a resistance, and adds its `precision`",
}


def salvaged(value: Any, expected: Any, place: Place, faults: Faults) -> Any:
    """Convert a value to the expected type. Each wrong part is reported, and becomes `BROKEN`."""
    if value is BROKEN:
        return value
    options = _options(expected)
    records = _records(expected)
    origin, inside = get_origin(options[0]), get_args(options[0])
    if isinstance(value, dict) and records:
        return _record(value, records, place, faults)
    if isinstance(value, dict) and origin is dict:
        return {key: salvaged(item, inside[1], place / key, faults) for key, item in value.items()}
    if isinstance(value, list) and origin is tuple:
        if inside[-1] is ...:
            inside = inside[:1] * len(value)
        if len(inside) == len(value):
            items = [salvaged(v, inside[i], place / i, faults) for i, v in enumerate(value)]
            metas = get_args(expected)[1:] if get_origin(expected) is Annotated else ()
            for most in (meta.max_length for meta in metas if meta.max_length):
                if len(items) > most:
                    faults.add(place, f"it has {len(items)} entries, and the limit is {most}")
                    return BROKEN
            return tuple(items)
    try:
        return msgspec.convert(value, expected)
    except msgspec.ValidationError as error:
        words = [str(v) for kind in options if get_origin(kind) is Literal for v in get_args(kind)]
        if str(error).startswith("Invalid enum"):
            is_element = "armor-ignoring" in words and not nearest(value, words)
            aside = " (fire and the like are an `element`)" * is_element
            faults.add(place, unknown("value", value, words) + aside)
        else:
            faults.add(place, reworded(str(error)) + _how_to_write(value, expected, place))
        return BROKEN


def _options(expected: Any) -> list[Any]:
    if get_origin(expected) is Annotated:
        return _options(get_args(expected)[0])
    if get_origin(expected) in (Union, UnionType):
        return [option for member in get_args(expected) for option in _options(member)]
    return [expected]


def _records(expected: Any) -> list[type[Struct]]:
    return [one for one in _options(expected) if isinstance(one, type) and issubclass(one, Struct)]


def _how_to_write(value: Any, expected: Any, place: Place) -> str:
    origin = get_origin(_options(expected)[0])
    if records := _records(expected):
        key = records[0].__struct_config__.tag_field or records[0].__struct_encode_fields__[0]
        return f"; write {{ {key} = … }}"
    if origin is tuple and isinstance(value, dict) and len(place.keys) == 1:
        return f"; write [[{place.keys[0]}]] above each, or put them in [square brackets]"
    if origin is tuple and get_args(_options(expected)[0]) == (int, int):
        return "; write a cell as [x, y], counted from 0"
    if origin is tuple and not isinstance(value, list):
        return "; put it in [square brackets]"
    if origin is dict and place.keys[-1] in ("classes", "skills", "statuses"):
        return "; give each name a number, as in { name = 1 }"
    if place.keys[:1] == ("define",) and len(place.keys) in (2, 3):
        return f"; each entry has a heading with its name, as in [define.{place.keys[1]}.NAME]"
    if int in _options(expected) and isinstance(value, str):
        return "; write just the number, with no quotes, dice or unit"
    if place.keys == ("map",):
        return '; write its rows one below another, between two lines of """'
    return ""


def _record(table: dict[str, Any], kinds: list[type[Struct]], place: Place, faults: Faults) -> Any:
    kind = kinds[0]
    if tag_key := kind.__struct_config__.tag_field:
        tagged = {str(kind.__struct_config__.tag): kind for kind in kinds}
        tag = (table := dict(table)).pop(tag_key, None)
        if tag is None:
            strays = [key for key in table if nearest(key, [tag_key])]
            missing = f"it needs the key `{tag_key}`, one of {', '.join(sorted(tagged))}"
            faults.add(place, unknown("key", strays[0], [tag_key]) if strays else missing)
        elif isinstance(tag, str) and tag not in tagged:
            faults.add(place / tag_key, unknown(tag_key, tag, tagged))
        if (
            tag is None
            or salvaged(tag, str, place / tag_key, faults) is BROKEN
            or tag not in tagged
        ):
            return BROKEN
        kind = tagged[tag]
    known = {field.encode_name: field for field in fields(kind)}
    values = {
        key: salvaged(value, known[key].type, place / key, faults)
        for key, value in table.items()
        if key in known
    }
    missing = [key for key, field in known.items() if field.required and key not in table]
    for stray in (key for key in table if key not in known):
        key, reason = _meant(stray, kind)
        faults.add(place / stray, reason)
        if key not in known:
            continue
        salvaged(table[stray], expected := known[key].type, place / stray, faults)
        # Where one [[creatures]] among several is misspelt, the others are still checked.
        listed = isinstance(values.get(key), tuple) and ... in get_args(_options(expected)[0])
        values[key] = (*values[key], BROKEN) if listed else values.get(key, BROKEN)
    if missing := [key for key in missing if key not in values]:
        faults.add(place, f"it needs the key{'s' * (len(missing) > 1)} `{'`, `'.join(missing)}`")
    return kind(**{known[k].name: v for k, v in (values | dict.fromkeys(missing, BROKEN)).items()})


def _meant(stray: str, kind: type[Struct]) -> tuple[str | None, str]:
    """The key that an unknown key was meant to be, if any, and the message to report."""
    keys, said = written_keys(kind), f"unknown key {stray!r}"
    for key in keys:
        if remedy := _REMEDIES.get((stray.lower(), key)):
            return None, f"{said}; {remedy}"
    # The keys of the record's nested tables, such as `strength` in `attributes`.
    inner = {
        key: field.encode_name
        for field in reversed(fields(kind))
        if kind is not Scenario
        for record in _records(field.type)
        for key in written_keys(record)
    }
    key = nearest(stray, keys)
    if not key and (key := nearest(stray, inner)):
        return None, f"write it as {inner[key]} = {{ {key} = … }}"
    if not key and kind is PlacedCreature and stray in written_keys(Kind):
        return None, f"{stray!r} is a key of a kind; give it under [define.creatures.NAME]"
    return key, unknown("key", stray, keys)


def written_keys(kind: type[Struct]) -> set[str]:
    """The keys that a file may give. A name comes from a heading, and a backdrop from a map."""
    keys = set(kind.__struct_encode_fields__)
    if kind is Scenario:
        return keys - {"backdrop", "drawn_from", "pictures"} | {"include"}
    if kind is Campaign:
        return keys - {"scenarios", "pictures"} | {"include"}
    if kind.__module__ == Campaign.__module__:  # a campaign's parts are not library entries
        return keys
    return keys - {"name"} | {"extends"} if {"name", "text"} <= keys else keys
