"""Showing text that may hold users' names, which must stay text."""

import re

# Control characters except newline, line separators, bidi controls, and surrogates.
_UNRULY = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with escapes for any character that could take over a terminal or a page."""
    return _UNRULY.sub(lambda found: repr(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n")
