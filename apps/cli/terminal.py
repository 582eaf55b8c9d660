"""Printing a line, whatever it holds."""

import sys
from typing import NoReturn, TextIO

from ..text import printable


def say(text: str = "", file: TextIO | None = None) -> None:
    print(printable(text), file=file)


def refuse(reason: str) -> NoReturn:
    say(f"gloam: {reason}", sys.stderr)
    sys.exit(2)
