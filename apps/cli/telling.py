"""A replay in words, as an outline: rounds, turns, and what happened in each."""

from collections.abc import Iterator
from typing import TextIO

from ...engine import Playback, Replay
from ...engine.replay.chronicle import Chronicle
from .terminal import say

_INDENTS = {"round": "\n", "end": "\n", "turn": "  ", "news": ""}


def tell(replay: Replay, viewpoint: str, file: TextIO) -> None:
    for line in story(replay, viewpoint):
        say(line, file)


def story(replay: Replay, viewpoint: str) -> Iterator[str]:
    for entry in Chronicle(Playback(replay, viewpoint), walks=True).read():
        yield _INDENTS.get(entry.tone, "    ") + entry.words
