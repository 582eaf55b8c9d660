"""On which line of a TOML text each key stands, which tomllib does not tell."""

import re
import tomllib
from collections.abc import Iterator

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
_TOKEN = rf"""{_STRING}|#.*|[][{{}},=]|[^][{{}},=#"'\s][^][{{}},=#"'\n]*"""


def skeleton(text: str) -> str:
    """The text with a letter in place of each string and comment."""
    return re.sub(f"{_STRING}|#.*", "s", text)


def key_lines(text: str) -> dict[Keys, int]:
    """The first line of every table, key and list item in valid TOML.

    >>> key_lines("[[a]]\\n[[a]]\\nb = [\\n1]")
    {('a',): 1, ('a', 0): 1, ('a', 1): 2, ('a', 1, 'b'): 3, ('a', 1, 'b', 0): 4}
    """
    lines: dict[Keys, int] = {}
    latest: dict[Keys, int] = {}  # the index of the last table in each [[list]]
    tokens = _tokens(text)

    def name(token: str, end: str) -> list[str]:
        while (following := next(tokens)[0]) != end:
            token += following
        parts, table = [], tomllib.loads(f"{token} = 0")
        while table:
            ((part, table),) = table.items()
            parts.append(part)
        return parts

    def mark(keys: Keys, line: int) -> None:
        for length in range(len(keys)):
            lines.setdefault(keys[: length + 1], line)

    def pair(table: Keys, token: str) -> None:
        value((*table, *name(token, "=")), *next(tokens))

    def value(keys: Keys, opening: str, line: int) -> None:
        mark(keys, line)
        index = 0
        while opening in ("[", "{") and (item := next(tokens))[0] not in ("]", "}"):
            if item[0] == ",":
                index += 1
            elif opening == "[":
                value((*keys, index), *item)
            else:
                pair(keys, item[0])

    table: Keys = ()
    for token, line in tokens:
        if token == "[":
            listed = (first := next(tokens)[0]) == "["
            *outer, last = name(next(tokens)[0] if listed else first, "]")
            table = ()
            for part in outer:
                table += (part,)
                table += (latest[table],) if table in latest else ()
            table += (last,)
            if listed:
                latest[table] = latest.get(table, -1) + 1
                table += (latest[table],)
            mark(table, line)
        elif token != "]":
            pair(table, token)
    return lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line, counted = 1, 0
    for match in re.finditer(_TOKEN, text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        if not match[0].startswith("#"):
            yield match[0], line
