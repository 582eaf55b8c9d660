"""Reading the values of a sweep: `2..8`, `20..80:10`, `dim..bright` or `rain,sleet`."""

import re
from collections.abc import Sequence

from ....engine import GloamError
from ....engine.content.files import canonical
from ....engine.errors import unknown

Value = int | bool | str

MAX_VALUES = 50
_NUMBER = r"[+-]?\d{1,9}"
_RANGE = re.compile(
    r"(?P<first>.+?)\s*(?:\.\.+|…|–|\sto\s|(?<=\d)\s*-(?=\s*\d+\s*(?:$|:|step|by)))\s*(?P<last>.+?)"
    rf"(?:\s*(?::|\bstep|\bby)\s*(?P<step>{_NUMBER}))?"
)
_DICE = re.compile(r"\d*d\d+\s*[+-]\s*\d+")


def read_values(text: str, scale: Sequence[str] = ()) -> list[Value]:
    """With a `scale`, the values are names from it, and a number is an index into it."""
    values: list[Value] = []
    for item in filter(None, map(str.strip, text.split(","))):
        span = None if _DICE.fullmatch(item) else _RANGE.fullmatch(item)
        if span or scale:
            first, last, step = span.groups("1") if span else (item, item, "1")
            numbers = _count(_number(first, scale), _number(last, scale), int(step))
            values += [scale[number] if scale else number for number in numbers[: MAX_VALUES + 1]]
        else:
            values.append(_single(item))
        if len(values) > MAX_VALUES:
            raise GloamError(f"the limit is {MAX_VALUES} values; take steps, as in 10..200:10")
    if not values:
        raise GloamError("it needs values, as in ghouls=2..8 or weather=none,rain")
    return list(dict.fromkeys(values))


def _single(text: str) -> Value:
    if re.fullmatch(_NUMBER, text):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _number(text: str, scale: Sequence[str]) -> int:
    if canonical(text) in scale:
        return scale.index(canonical(text))
    if re.fullmatch(_NUMBER, text) and (not scale or 0 <= int(text) < len(scale)):
        return int(text)
    raise GloamError(unknown("level", text, scale) if scale else f"{text!r} is no whole number")


def _count(first: int, last: int, step: int) -> range:
    if step < 1:
        raise GloamError(f"a step is 1 or more, not {step}")
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
