"""The file of `gloam fight --replay`."""

import sys
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ...agents import Agent
from ...agents.outside.hosted import HostedAgent
from ...engine import Encounter, FormatError, GloamError, Replay
from ...engine.paths import NAMED_INPUT, write_whole, writing
from ..outputs import Output
from .terminal import say

_BROKEN_OFF = "The fight was broken off here."
"""The note that marks a partial replay as this command's, and not a player's save."""


class KeptReplay(Output):
    def __init__(self, name: Path, *, force: bool) -> None:
        super().__init__(name, _objection, force=force)

    def hear_from(self, agents: Iterable[Agent]) -> None:
        """Count the files that bots have opened in their own processes as inputs too."""
        for agent in agents:
            for path, _ in agent.opened if isinstance(agent, HostedAgent) else ():
                sys.audit(NAMED_INPUT, path)

    def save(self, fight: Encounter) -> None:
        self.check()
        _write(fight, self.path)

    def save_part(self, fight: Encounter) -> None:
        """Save the replay so far, replacing only another partial replay.

        A failure to save is printed and not raised, so that it cannot hide why the fight stopped.
        """
        if not fight.is_over:  # a bot may fail as it is closed
            fight.replay.header = replace(fight.replay.header, note=_BROKEN_OFF)
        path, numbers = self.path, count(1)
        try:
            while not _is_free(path):
                path = self.path.with_stem(f"{self.path.stem}-part-{next(numbers)}")
            _write(fight, path)
        except GloamError as error:
            say(f"gloam: {error}", sys.stderr)
        else:
            say(f"The replay so far is saved as {self.name.with_name(path.name)}", sys.stderr)


def _objection(path: Path) -> str:
    try:
        replay = Replay.read(path)
    except FormatError:
        return "it is not a replay that Gloam can read"
    return "" if replay.outcome or replay.header.note else "it is an unfinished save"


def _is_free(path: Path) -> bool:
    try:
        with writing(path):
            if not path.exists() or not path.stat().st_size:
                return True
        return Replay.read(path).header.note == _BROKEN_OFF
    except FormatError:
        return False


def _write(fight: Encounter, path: Path) -> None:
    with writing(path):
        write_whole(path, fight.replay_file())
