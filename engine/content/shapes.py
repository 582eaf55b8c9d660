"""Finding every key and value that does not fit a record, where msgspec stops at the first."""

from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ..errors import unknown
from ..plain_words import reworded
from .faults import BROKEN, Faults, Place
from .hints import unknown_word


def salvaged(value: Any, expected: Any, place: Place, faults: Faults) -> Any:
    """A value as the type expected, with `BROKEN` for each part that is reported to `faults`."""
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
            faults.add(place, unknown_word("value", value, words))
        else:
            faults.add(place, reworded(str(error)) + _how_to_write(value, expected))
        return BROKEN


def _options(expected: Any) -> list[Any]:
    if get_origin(expected) is Annotated:
        return _options(get_args(expected)[0])
    if get_origin(expected) in (Union, UnionType):
        return [option for member in get_args(expected) for option in _options(member)]
    return [expected]


def _records(expected: Any) -> list[type[Struct]]:
    return [one for one in _options(expected) if isinstance(one, type) and issubclass(one, Struct)]


def _how_to_write(value: Any, expected: Any) -> str:
    if records := _records(expected):
        key = records[0].__struct_config__.tag_field or records[0].__struct_encode_fields__[0]
        return f"; write {{ {key} = … }}"
    if get_origin(_options(expected)[0]) is tuple and not isinstance(value, list):
        return "; put it in [square brackets]"
    return ""


def _record(table: dict[str, Any], kinds: list[type[Struct]], place: Place, faults: Faults) -> Any:
    kind = kinds[0]
    if tag_key := kind.__struct_config__.tag_field:
        tagged = {str(kind.__struct_config__.tag): kind for kind in kinds}
        tag = (table := dict(table)).pop(tag_key, None)
        if tag is None:
            meant = get_close_matches(tag_key, table, n=1)
            missing = f"it needs the key `{tag_key}`"
            faults.add(place, unknown("key", meant[0], [tag_key]) if meant else missing)
        elif isinstance(tag, str) and tag not in tagged:
            faults.add(place / tag_key, unknown_word(tag_key, tag, tagged))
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
        close = get_close_matches(stray.lower(), known, n=1, cutoff=0.75)
        holders = [
            key
            for key, field in known.items()
            if any(stray in inner.__struct_fields__ for inner in _records(field.type))
        ]
        if holders and not close and not missing:
            faults.add(place / stray, f"write it as {holders[0]} = {{ {stray} = … }}")
            continue
        if not (meant := close or missing or get_close_matches(stray.lower(), known, n=1)):
            faults.add(place / stray, unknown_word("key", stray, _written_keys(kind)))
            continue
        key, expected = meant[0], known[meant[0]].type
        faults.add(place / stray, f"unknown key {stray!r}; did you mean {key!r}?")
        if close:
            salvaged(table[stray], expected, place / stray, faults)
        # Where one [[creatures]] among several is misspelt, the others are still checked.
        listed = isinstance(values.get(key), tuple) and ... in get_args(_options(expected)[0])
        values[key] = (*values[key], BROKEN) if listed else values.get(key, BROKEN)
    if missing := [key for key in missing if key not in values]:
        faults.add(place, f"it needs the key{'s' * (len(missing) > 1)} `{'`, `'.join(missing)}`")
    return kind(**{known[k].name: v for k, v in (values | dict.fromkeys(missing, BROKEN)).items()})


def _written_keys(kind: type[Struct]) -> set[str]:
    """Those that a file gives. An entry's name is its heading, and a backdrop its map's."""
    keys = set(kind.__struct_encode_fields__)
    if "backdrop" in keys:
        return keys - {"backdrop", "pictures"} | {"include"}
    return keys - {"name"} | {"extends"} if {"name", "text"} <= keys else keys
