"""Saying how a bot failed, and where in its own code."""

import re
import sysconfig
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException, extract_tb

from ...engine import GloamError

MAX_REASON, MAX_TRACEBACK = 500, 8000
"""In characters."""

_PACKAGE = Path(__file__).parents[2]
_LAYERS = [_PACKAGE / n for n in ("components", "systems", "engine", "agents", "apps", "assets")]
_STANDARD = Path(sysconfig.get_path("stdlib"))


class ProgramError(GloamError):
    """A program failed. The message is what it did, as in "exited with status 1"."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason if len(reason) <= MAX_REASON else f"{reason[:MAX_REASON]}…")
        self.traceback = traceback[-MAX_TRACEBACK:]


class GaveUpError(ProgramError):
    """The program exited, or reported an error of its own."""


class ReportedError(GaveUpError):
    """The program answered with an error, so its later answers will still match their questions."""


def quoted(line: bytes) -> str:
    text = line.strip().decode(errors="replace")
    return repr(text if len(text) <= 80 else f"{text[:80]}…")


def describe_failure(error: BaseException) -> str:
    """An exception in one line, with the innermost file and line of the bot's own code."""
    frames = [frame for frame in extract_tb(error.__traceback__) if not _is_machinery(frame)]
    # If every frame is in an installed package, so is the bot, and the first frame is the bot's.
    own = [frame for frame in frames if not _is_installed(Path(frame.filename))] or frames[:1]
    where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where


def traceback_of(error: BaseException | None) -> str:
    """The traceback as Python prints it, but starting at the bot's first frame."""
    if error is None:
        return ""
    report = TracebackException.from_exception(error)
    first = next((n for n, frame in enumerate(report.stack) if not _is_machinery(frame)), None)
    report.stack = StackSummary.from_list([] if first is None else report.stack[first:])
    return "".join(report.format())


def last_words(printed: str) -> str:
    """What a failed bot printed, less Gloam's frames in a stack that `faulthandler` wrote."""
    ours = "|".join(re.escape(str(start)) for start in (*_LAYERS, "<frozen"))
    return re.sub(rf'(?m)^  File "({ours}).*, line \d+ in .*\n', "", printed)


def is_library(path: Path) -> bool:
    """Whether a file is part of Gloam, of Python, or of an installed package."""
    return _is_installed(path) or any(map(path.is_relative_to, (_STANDARD, *_LAYERS)))


def _is_installed(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def _is_machinery(frame: FrameSummary) -> bool:
    """Whether a frame is in Gloam or in the standard library."""
    path = Path(frame.filename)
    standard = path.is_relative_to(_STANDARD) and not _is_installed(path)
    # Once this backport is imported, it loads entry points in place of the standard library.
    standard |= "importlib_metadata" in path.parts
    return standard or frame.filename.startswith("<") or any(map(path.is_relative_to, _LAYERS))
