"""Printing text that may hold users' names, which must stay text."""

import sys
from typing import TextIO


def printable(text: str) -> str:
    """Control characters spelt out, so that a name cannot take over the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n")


def say(text: str = "", file: TextIO | None = None) -> None:
    print(printable(text), file=file)


def complain(text: str) -> None:
    say(f"gloam: {text}", sys.stderr)
