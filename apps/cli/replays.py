"""Watching, exporting and verifying a replay."""

import re
import sys
from pathlib import Path

from ...engine import TRUTH, GloamError, Playback, Replay, first_difference
from ...engine.content.maps.pictures import find_picture
from ...engine.encounter import side_named
from ...engine.paths import typed_path, write_whole
from ...engine.replay.file import Chose
from ..marks import EXPORT, FILM_SUFFIXES
from ..outputs import Output
from .telling import tell
from .terminal import say

_SLOWEST, _USUAL_SPEED, _FASTEST = 0.25, 2, 64
_PAGES = ".html", ".htm"


def show_replay(
    file: Path,
    game: int | None,
    side: str | None,
    export: Path | None,
    rounds: str | None,
    speed: float | None,
    *,
    verify: bool,
    narrate: bool,
    force: bool,
) -> None:
    if not export and (rounds or speed is not None):
        raise GloamError("--rounds and --speed are for an export, so they need --export OUT")
    if export and export.suffix.lower() not in (*_PAGES, *FILM_SUFFIXES):
        raise GloamError(f"{export}: the name must end in .html or {' or '.join(FILM_SUFFIXES)}")
    is_page = export and export.suffix.lower() in _PAGES
    if is_page and (rounds or speed is not None):
        raise GloamError("--rounds and --speed are for a film; a page has controls for both")
    out = export and Output(export, EXPORT.objection, force=force)
    replay = _open(file, game)
    if out:
        for picture in replay.header.backdrop.pictures if replay.header.backdrop else ():
            # Open a version-1 replay's picture files now, so that they count as inputs.
            find_picture(picture.digest)
        out.check()
    viewpoint = side_named(side, replay.header.sides) if side and side != TRUTH else TRUTH
    if verify:
        _verify(replay, f"{file}" if game is None else f"Game {game} of {file}")
    if out:
        if is_page:
            _export_page(replay, viewpoint, out)
        else:
            _export_film(replay, viewpoint, out, rounds, _USUAL_SPEED if speed is None else speed)
        say(f"Exported to {out.name}")
        if replay.ending is None:
            say("The replay is cut off, so the export goes no further than the cut.")
    if narrate or not (verify or export):
        _watch(replay, viewpoint, narrate=narrate)


def _open(path: Path, game: int | None) -> Replay:
    if game is None and not typed_path(path).is_dir():
        return Replay.read(path)
    from ..tournament import replay_of

    return replay_of(path, game)


def _watch(replay: Replay, viewpoint: str, *, narrate: bool) -> None:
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
    if replay.header.note:
        say(replay.header.note)
    if replay.ending is None:
        say("The file is cut off here.")


def _export_page(replay: Replay, viewpoint: str, out: Output) -> None:
    from ..reports import replay_page

    write_whole(out.path, replay_page(replay, viewpoint).encode())


def _export_film(
    replay: Replay, viewpoint: str, out: Output, rounds: str | None, speed: float
) -> None:
    if not _SLOWEST <= speed <= _FASTEST:
        raise GloamError(f"--speed must be from {_SLOWEST} to {_FASTEST}, not {speed:g}")
    span = _read_rounds(rounds) if rounds else None
    from ..client.export import export_replay
    from .progress import progress_bar

    with progress_bar("Drawing") as show:
        export_replay(replay, out.path, viewpoint, span, speed, show)


def _read_rounds(words: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", words)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise GloamError(f"--rounds takes one round or a range, such as 3 or 2-5, not {words!r}")
    return int(found[1]), int(found[2] or found[1])


def _verify(replay: Replay, name: str) -> None:
    if difference := first_difference(replay):
        say(f"{name} differs from today's rules at {difference}")
        sys.exit(1)
    assert replay.ending
    choices = sum(isinstance(line, Chose) for line in replay.lines)
    say(f"{name} verifies: {choices} recorded decisions, digest {replay.ending.digest}")
