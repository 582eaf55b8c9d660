"""The options in a name, as in `search:seconds=0.5,width=4` or `cave:seed=7`."""

import re
from pathlib import Path
from typing import Any

import msgspec

from .errors import GloamError
from .paths import typed_path
from .plain_words import reworded

# The first colon before `word=`, so that a path or a value may hold colons of its own.
_START = re.compile(r":(?=\s*[\w-]+\s*=)")
_YES_OR_NO = {"yes": True, "no": False}


def split_options(name: str) -> tuple[str, str]:
    """Split a name into the part before its options, and the text of the options."""
    head, *options = _START.split(name, maxsplit=1)
    return head, "".join(options)


def options_in(text: str) -> dict[str, str]:
    """Each option's value as it was typed, by the option's name with `-` changed to `_`."""
    options: dict[str, str] = {}
    for option in text.split(",") if text else ():
        key, equals, value = map(str.strip, option.partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise GloamError(f"write an option as name=value, not as {option!r}")
        if key in options:
            raise GloamError(f"option {key} is given twice")
        options[key] = value
    return options


def converted(what: str, value: Any, kind: Any) -> Any:
    """Convert a value to the type `kind`, parsing text if need be. `what` names it in errors."""
    plain = value
    if isinstance(value, str) and kind is bool:
        plain = _YES_OR_NO.get(value.lower(), value)
    elif isinstance(value, str) and kind is not str:
        plain = re.sub(r"^\.(?=\d+$)", "0.", value)  # msgspec reads numbers as JSON writes them
    try:
        return msgspec.convert(plain, kind, strict=False, dec_hook=_path)
    except (msgspec.ValidationError, TypeError) as error:
        reason = reworded(str(error).removesuffix(", got `str`"))
        raise GloamError(f"{what} cannot be {value!r}: {reason}") from None


def _path(kind: type, value: str) -> Path:
    if kind is not Path:
        raise TypeError(f"a {kind.__name__} cannot be written in a name")
    return typed_path(value)
