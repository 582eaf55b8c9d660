"""A replay with a playback for each viewpoint. Switching between them keeps the moment."""

from bisect import bisect_right
from collections.abc import Container
from itertools import accumulate

from ....components.events import Rolled
from ....components.fight import Outcome
from ....engine import TRUTH, Playback, Replay
from ....engine.replay.file import Chose, Header
from ....engine.replay.narration import describe_outcome, title
from ...replays import FORFEITS, HUMAN
from .saves import STAND_IN

CUT_OFF = "This file is cut off. It plays up to the cut."


def viewpoint_name(viewpoint: str) -> str:
    return "All" if viewpoint == TRUTH else title(viewpoint)


def side_label(header: Header, side: str) -> str:
    """A side's name, followed by its agent's unless a person or the `cast` agent plays it."""
    player = header.agents.get(side, HUMAN)
    return title(side) if player in (HUMAN, STAND_IN) else f"{title(side)} ({player})"


def credits_of(header: Header) -> str:
    return " against ".join(side_label(header, side) for side in header.sides)


class Reel:
    def __init__(self, replay: Replay, viewpoint: str, *, secret: bool = False) -> None:
        self.replay, self.secret = replay, secret
        """`secret` means that a player has yet to finish the fight: one viewpoint, no take-over."""
        self.playback = Playback(replay, viewpoint)
        self.playbacks = {
            name: self.playback if name == viewpoint else Playback(replay, name)
            for name in ((viewpoint,) if secret else (TRUTH, *replay.header.sides))
        }
        self.explained = any(isinstance(line, Chose) and line.reasons for line in replay.lines)
        """Whether any choice came with its reasons."""
        self._arrival: tuple[int, int] | None = None
        """The position after the last switch, and the TRUTH position that it stood for."""

    @property
    def credits(self) -> str:
        header = self.replay.header
        players = credits_of(header)
        return " · ".join(filter(None, (header.scenario, header.ruleset, players)))

    def last_words(self, outcome: Outcome | None) -> str:
        if outcome:
            return describe_outcome(outcome)
        header = self.replay.header
        forfeits = (side for side, name in header.agents.items() if name.endswith(FORFEITS))
        words = next((f"{title(side)} forfeits the game here." for side in forfeits), "")
        return header.note or words or "The fight was left unfinished here."

    def true_positions(self, playback: Playback) -> list[int]:
        """For each position of `playback`, the TRUTH position of the last event that both have."""
        beats = enumerate(self.playbacks[TRUTH].beats, start=1)
        places = {id(beat.event): position for position, beat in beats if beat.event}
        return list(
            accumulate((places.get(id(b.event), 0) for b in playback.beats), max, initial=0)
        )

    def switch(self, viewpoint: str) -> None:
        """Change viewpoint. Each witnesses different events, so shared ones match the positions."""
        old, new = self.playback, self.playbacks[viewpoint]
        if new is old:
            return
        end = len(self.playbacks[TRUTH].beats)
        if self._arrival and self._arrival[0] == old.position:
            now = self._arrival[1]
        else:
            now = end if old.at_end else self.true_positions(old)[old.position]
        places = self.true_positions(new)
        reached = places.index(places[bisect_right(places, now) - 1])
        new.seek(len(new.beats) if now == end else reached)
        self.playback, self._arrival = new, (new.position, now)

    def stop_after(self, direction: int, logged: Container[int]) -> int:
        """The next position, forward or back, at which there is something new to see or read."""
        playback = self.playback
        position = playback.position + direction
        while 0 < position < len(playback.beats):
            changes, event = playback.beats[position - 1]
            if position in logged or (event and (changes or not isinstance(event, Rolled))):
                break
            position += direction
        return max(0, min(position, len(playback.beats)))
