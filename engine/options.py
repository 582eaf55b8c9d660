"""The options in a name, as in `search:seconds=0.5,width=4` or `cave:seed=7`."""

import re

from .errors import GloamError

# The first colon before `word=`, so that a path or a value may hold colons of its own.
_START = re.compile(r":(?=\s*[\w-]+\s*=)")


def split_options(name: str) -> tuple[str, str]:
    """The name proper, and the text of its options."""
    head, *options = _START.split(name, maxsplit=1)
    return head, "".join(options)


def options_in(text: str) -> dict[str, str]:
    """Each option's value as it was typed, by a name in which `-` has become `_`."""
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
