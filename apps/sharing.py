"""A process that exports a replay for the window, so that it has its own fonts and scale.

It reads what to export from standard input, and prints its progress and any failure.
"""

import pickle
import sys
from contextlib import suppress
from pathlib import Path

from ..engine import GloamError, Replay
from ..engine.paths import write_whole, writing
from .client.export import export_replay
from .reports import replay_page


def _say(words: object) -> None:
    with suppress(OSError):  # the window has closed, and the file is still wanted
        print(words, flush=True)


def _export(replay: Replay, viewpoint: str, path: Path, rounds: tuple[int, int] | None) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".html":
            write_whole(path, replay_page(replay, viewpoint).encode())
        else:
            export_replay(
                replay, path, viewpoint, rounds, progress=lambda done: _say(f"{done:.0%}")
            )


if __name__ == "__main__":
    try:
        _export(*pickle.load(sys.stdin.buffer))
    except GloamError as error:
        _say(" ".join(str(error).split()))
        sys.exit(2)
