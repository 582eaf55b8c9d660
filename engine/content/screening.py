"""What no key of a user's data may hold, whichever record it is meant for."""

from math import isfinite
from typing import Any

from ...components.content.scenario import FORMAT, MAX_CREATURES
from .faults import BROKEN, Faults, Place

MAX_ITEMS, MAX_NAME, MAX_TEXT, MAX_NESTING = 100, 255, 2000, 12


def check_format(version: object, place: Place) -> None:
    if type(version) is int and version != FORMAT:
        shown = version if abs(version) < 1000 else "that"
        raise (place / "format").error(f"this Gloam reads format {FORMAT}, not {shown}")


def screened(value: Any, place: Place, faults: Faults) -> Any:
    """A copy of a user's data, with `BROKEN` for what is too big or cannot be stored as JSON."""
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
            most = MAX_TEXT if keys[-1] in ("text", "words", "say") else MAX_NAME
            too_long = len(value) > most and keys not in (("map",), ("drawn_from",))
            return f"it is longer than the limit of {most} characters" * too_long
        case int():
            return "the number is far too large" * (abs(value) >= 1 << 53)
        case float() if isfinite(value):
            return ""
        case float() | None:  # JSON holds nan and inf as null
            return "nan, inf and null are not values that content can hold"
    return "it reads as a date or a time; if it is text, put it in quotes"
