"""Watching, exporting and verifying a replay."""

import re
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ...engine import TRUTH, GloamError, Playback, Replay, first_difference
from ...engine.encounter import side_named
from ...engine.paths import typed_path
from ...engine.replay.file import Chose
from .fighting import announcing_compilation, tell
from .terminal import say

_SLOWEST, _FASTEST = 0.25, 64


def open_replay(path: Path, game: int | None) -> Replay:
    if game is None and not typed_path(path).is_dir():
        return Replay.read(path)
    from ..tournament import replay_of

    with announcing_compilation():
        return replay_of(path, game)


def viewpoint_of(replay: Replay, side: str) -> str:
    return TRUTH if side in ("", TRUTH) else side_named(side, replay.header.sides)


def watch_replay(replay: Replay, viewpoint: str, *, narrate: bool) -> None:
    Playback(replay, viewpoint)  # refuses a damaged file before a window opens
    if not narrate:
        from .. import client

        if client.has_display():
            client.watch(replay, viewpoint)
            return
        say("There is no display to open a window on, so here is the replay in words.")
    tell(replay, viewpoint, sys.stdout)
    if len(replay.lines) == 1:
        say("Nothing was recorded: the file holds only a position.")
    if replay.ending is None:
        say("The file is cut off here.")


def export(replay: Replay, viewpoint: str, out: Path, rounds: str, speed: float) -> None:
    if not _SLOWEST <= speed <= _FASTEST:
        raise GloamError(f"--speed must be from {_SLOWEST} to {_FASTEST}, not {speed:g}")
    span = _read_rounds(rounds) if rounds else None
    from ..client.export import export_replay

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Drawing", total=1)
        export_replay(
            replay, out, viewpoint, span, speed, lambda done: bar.update(task, completed=done)
        )
    say(f"Exported to {out}")
    if replay.ending is None:
        say("The replay is cut off, so the export goes no further than the cut.")


def _read_rounds(words: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", words)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise GloamError(f"--rounds takes one round or a range, such as 3 or 2-5, not {words!r}")
    return int(found[1]), int(found[2] or found[1])


def verify_replay(replay: Replay, name: str) -> bool:
    with announcing_compilation():
        difference = first_difference(replay)
    if difference:
        say(f"{name} differs from today's rules at {difference}")
    elif replay.ending:
        choices = sum(isinstance(line, Chose) for line in replay.lines)
        say(f"{name} verifies: {choices} recorded decisions, digest {replay.ending.digest}")
    return difference is None
