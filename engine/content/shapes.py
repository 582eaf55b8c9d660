"""Finding every key and value that does not fit a record, where msgspec stops at the first."""

import re
from difflib import get_close_matches
from math import isfinite
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from ...components.content.scenario import MAX_CREATURES
from ..errors import unknown
from .faults import BROKEN, Faults, Place

MAX_ITEMS, MAX_NAME, MAX_TEXT, MAX_NESTING = 100, 255, 2000, 12

_IN_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number with a point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def screened(value: Any, place: Place, faults: Faults) -> Any:
    """A copy of a user's data without what is too big for any key, or cannot be stored as JSON."""
    if reason := _excess(value, place):
        faults.add(place, reason)
        return BROKEN
    if isinstance(value, dict):
        return {key: screened(item, place / key, faults) for key, item in value.items()}
    if isinstance(value, list):
        return [screened(item, place / index, faults) for index, item in enumerate(value)]
    return value


def _excess(value: Any, place: Place) -> str:
    keys = place.keys
    match value:
        case dict() | list() if len(keys) > MAX_NESTING:
            return "it is nested too deeply"
        case dict() if any(len(key) > MAX_NAME for key in value):
            return f"a key is longer than the limit of {MAX_NAME} characters"
        case dict() | list():
            many = len(keys) == 1 + (keys[:1] == ("define",)) or keys[-1:] == ("operates",)
            most = MAX_CREATURES if many else MAX_ITEMS
            return f"it has {len(value)} entries, and the limit is {most}" * (len(value) > most)
        case str():
            most = MAX_TEXT if keys[-1] in ("text", "words") else MAX_NAME
            too_long = len(value) > most and keys != ("map",)
            return f"it is longer than the limit of {most} characters" * too_long
        case int():
            return "the number is far too large" * (abs(value) >= 1 << 53)
        case float() if isfinite(value):
            return ""
        case float() | None:  # JSON holds nan and inf as null
            return "nan, inf and null are not values that content can hold"
    return "it reads as a date or a time; if it is text, put it in quotes"


def salvaged(value: Any, expected: Any, place: Place, faults: Faults) -> Any:
    """A value as the type expected, with `BROKEN` for each part that is reported to `faults`."""
    if value is BROKEN:
        return value
    options = _options(expected)
    records = [kind for kind in options if isinstance(kind, type) and issubclass(kind, Struct)]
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
            faults.add(place, unknown("value", value, words))
        else:
            faults.add(place, _reworded(str(error)))
        return BROKEN


def _options(expected: Any) -> list[Any]:
    if get_origin(expected) is Annotated:
        return _options(get_args(expected)[0])
    if get_origin(expected) in (Union, UnionType):
        return [option for member in get_args(expected) for option in _options(member)]
    return [expected]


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
            faults.add(place / tag_key, unknown(tag_key, tag, tagged))
        if (
            tag is None
            or salvaged(tag, str, place / tag_key, faults) is BROKEN
            or tag not in tagged
        ):
            return BROKEN
        kind = tagged[tag]
    known = {field.name: field for field in fields(kind)}
    values = {
        key: salvaged(value, known[key].type, place / key, faults)
        for key, value in table.items()
        if key in known
    }
    missing = [key for key, field in known.items() if field.required and key not in table]
    for stray in (key for key in table if key not in known):
        close = get_close_matches(stray.lower(), known, n=1, cutoff=0.75)
        if not (meant := close or missing or get_close_matches(stray.lower(), known, n=1)):
            faults.add(place / stray, unknown("key", stray, known))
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
    return kind(**values, **dict.fromkeys(missing, BROKEN))


def _reworded(message: str) -> str:
    def plain(match: re.Match[str]) -> str:
        names = [name for name in match[1].split(" | ") if name != "null"]
        return " or ".join(_IN_PLAIN_WORDS.get(name, name) for name in names)

    message = re.sub(r"`([^`]*)`", plain, message[0].lower() + message[1:])
    message = message.replace("matching regex '^[!-~]$'", "of one printable ASCII character")
    return message.replace(">=", "of at least").replace("<=", "of at most")
