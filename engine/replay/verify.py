"""Checking a replay by running its choices again."""

from itertools import zip_longest

import msgspec

from ..encounter import Encounter
from ..errors import FormatError, IllegalActionError
from ..state import decode_state
from .file import Body, Chose, Replay
from .recorder import Recorder

_MOST_QUOTED = 300


def first_difference(replay: Replay) -> str | None:
    """Where today's rules first depart from what was recorded, or None if they never do."""
    if replay.ending is None:
        raise FormatError("the replay is cut off, so it cannot be verified")
    with decode_state(bytes(replay.header.start)) as world:
        recorder = Recorder.start(world, replay.header.scenario, replay.header.seed)
    fight = Encounter.run_from(world, recorder)
    refusal = None
    for choice in [line for line in replay.lines if isinstance(line, Chose)]:
        try:
            fight.apply(choice.action, choice.reasons)
        except IllegalActionError as error:
            refusal = f"decision {fight.decisions + 1}: {error}"
            break

    decision, again = 0, recorder.replay.lines
    for old, new in zip_longest(replay.lines, again):
        if refusal and new is None:
            return refusal
        decision += isinstance(old, Chose)
        if old != new:
            when = f"decision {decision}" if decision else "before the first decision"
            return f"{when}: the replay has {_quoted(old)}, but the rules give {_quoted(new)}"
    if fight.digest() != replay.ending.digest:
        return "the end: every event agrees, but the final state differs"
    return None


def _quoted(line: Body | None) -> str:
    text = msgspec.json.encode(line).decode() if line else "nothing"
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"
