"""The command line of a `cmd:` bot. Windows has rules of its own for quotes and backslashes."""

import os
import re
import shlex
from pathlib import Path
from subprocess import list2cmdline

from ...engine import GloamError

PREFIX = "cmd:"
WINDOWS = os.name == "nt"

_WORD = re.compile(r'(?:\\[\\"]|"(?:\\[\\"]|[^"])*"?|[^ \t"])+')


def split(name: str) -> list[str]:
    """The command split into words: the program, and then its arguments."""
    line = name.removeprefix(PREFIX)
    if not line.strip():
        raise GloamError(f"{name} names no program; write it as in '{PREFIX}node my_bot.js'")
    if WINDOWS:
        return [_unquoted(word) for word in _WORD.findall(line)]
    try:
        return shlex.split(line)
    except ValueError as error:
        raise GloamError(f"{name} cannot be split into words: {error}") from None


def join(words: list[str]) -> str:
    return PREFIX + (list2cmdline(words) if WINDOWS else shlex.join(words))


def command_of(name: str, folder: Path) -> list[str] | str:
    """The command to give `Popen`, for a program that is to run in `folder`."""
    words = split(name)
    if not WINDOWS:
        return words
    # Windows looks for a program in the caller's folder, not in `folder`, so give its full path.
    # Windows also leaves the program to split its own arguments, so they stay as they were typed.
    line = name.removeprefix(PREFIX).strip()
    for path in (folder / f"{words[0]}.exe", folder / words[0]):
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            return list2cmdline([path]) + _WORD.sub("", line, count=1)
    return line


def _unquoted(word: str) -> str:
    """Backslashes are escapes only before a quote. Within quotes, two quotes stand for one."""
    text, is_quoted = "", False
    for slashes, quotes, other in re.findall(r'(\\*)("+)|(.)', word, re.DOTALL):
        escaped, left = len(slashes) % 2, len(quotes) - len(slashes) % 2
        text += other + slashes[: len(slashes) // 2] + '"' * escaped
        while left:
            if is_quoted and left > 1:
                text, left = text + '"', left - 2
            else:
                is_quoted, left = not is_quoted, left - 1
    return text
