"""On which line of a TOML text each key stands, which tomllib does not tell."""

import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from .faults import Keys

# A string that is never closed matches too, so that no text is scanned twice.
_STRING = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]|""?+(?!"))*+(?:"{3,5})?',
        r"'''(?:[^']++|''?+(?!'))*+(?:'{3,5})?",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_WORD = rf"""(?:(?:{_STRING})[ \t]*+|[^][{{}},=#"'\s][^][{{}},=#"'\n]*+)++"""
_TOKEN = rf"(?P<gap>(?:\n|#.*)(?:\s++|#.*)*+)|{_WORD}=|(?P<plain>{_WORD}|{{\s*}})|\]++|\S"
_OWN_LINE = os.urandom(16).hex()
"""A key that no file has."""
_DEEPEST = 64
"""Anything nested deeper is left out: the second parse could overflow where the first did not."""


def skeleton(text: str) -> str:
    """The text with a letter in place of each string and comment."""
    return re.sub(f"{_STRING}|#.*", "s", text)


def key_lines(text: str) -> dict[Keys, int]:
    """The first line of every table, key and list item in valid TOML.

    >>> key_lines("[[a]]\\n[[a]]\\nb = [\\n1]")
    {('a',): 1, ('a', 0): 1, ('a', 1): 2, ('a', 1, 'b'): 3, ('a', 1, 'b', 0): 4}
    """
    lines: dict[Keys, int] = {}

    def first_line(keys: Keys, part: Any) -> int:
        lines[keys] = 0  # so that a table or list comes before its contents in `lines`
        found = [part] if isinstance(part, int) else []
        if isinstance(part, list):
            found = [part.pop(0)] if isinstance(part[0], int) else []
            part = dict(enumerate(part))
        if isinstance(part, dict):
            found += [part.pop(_OWN_LINE)] if _OWN_LINE in part else []
            found += [first_line((*keys, key), item) for key, item in part.items()]
        lines[keys] = min(found)
        return lines[keys]

    for key, part in tomllib.loads("".join(_numbered(text))).items():
        first_line((key,), part)
    return lines


def headed_tables(text: str) -> set[Keys]:
    """The key paths of everything that starts on the line of a [heading]."""
    rows = text.split("\n")
    return {keys for keys, line in key_lines(text).items() if rows[line - 1].lstrip()[:1] == "["}


def _numbered(text: str) -> Iterator[str]:
    """The text with each value replaced by its line number.

    Each list and table also gets its own line number as its first item.
    """
    line, depth, in_value = 1, 0, False
    for match in re.finditer(_TOKEN, text):
        token, opening = match[0], in_value and match[0] in ("[", "{")
        if match["gap"]:
            yield "\n" * (depth < _DEEPEST)
            in_value = depth > 0
        elif not in_value:
            yield f"{token}\n{_OWN_LINE} = {line}" if token[0] == "]" else token
            in_value = token[-1] == "="
        else:
            for part in token if token[0] == "]" else [token]:
                if depth < _DEEPEST:
                    marks = {"[": f"[{line},", "{": f"{{{_OWN_LINE} = {line},"}
                    plain = match["plain"] or (opening and depth + 1 == _DEEPEST)
                    yield str(line) if plain else marks.get(part, part)
                depth += opening - (part in ("]", "}"))
        line += token.count("\n")
