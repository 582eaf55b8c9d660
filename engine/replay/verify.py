"""Running a replay's choices again: to check it, or to reach one of its positions."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

import msgspec

from ...components.actions import Action
from ...components.fight import Plot
from ...components.knowledge import Witnessed
from ...systems.world.store import World
from ..encounter import Encounter, View
from ..errors import FormatError, GloamError, IllegalActionError
from ..formats import STATE
from ..state import decode_state
from .file import Body, Chose, Fact, Replay
from .light_changes import AnyLightChange, is_vast
from .recorder import Recorder

_MOST_QUOTED = 300


def first_difference(replay: Replay) -> str | None:
    """Where the current rules first depart from what was recorded, or None if they never do."""
    if replay.ending is None:
        raise FormatError("the replay is cut off, so it cannot be verified")
    fight, difference = _run_again(replay, replay.lines)
    if not difference and fight.digest() != replay.ending.digest and not _ends_alike(fight, replay):
        if replay.header.note:  # the replay stops short of the game's end, and agrees up to there
            return f"the round after decision {replay.ending.decisions}"
        return "the end: every event agrees, but the final state differs"
    return difference


def _ends_alike(fight: Encounter, replay: Replay) -> bool:
    """Whether the fight ends in the state that a replay of an older format saved.

    Such a state has a different digest, and lacks what only later formats keep.
    """

    def essence(world: World) -> list[set[object]]:
        return [{c for c in held if type(c) not in (Witnessed, Plot)} for held in world.snapshot()]

    state = bytes(replay.ending.state if replay.ending else b"")
    if not state or STATE.upgraded(state) is state:
        return False
    return essence(decode_state(state)) == essence(decode_state(fight.to_json()))


def rerun(replay: Replay, decisions: int) -> Encounter:
    """The fight as it stood after that many of the replay's choices, recording a new replay."""
    places = [place for place, line in enumerate(replay.lines) if isinstance(line, Chose)]
    lines = replay.lines[: places[decisions]] if decisions < len(places) else replay.lines
    fight, difference = _run_again(replay, lines)
    if difference:
        raise GloamError(f"today's rules do not lead to this position; they differ at {difference}")
    fight.replay.credit(replay.header.agents)
    return fight


def decisions_of(replay: Replay) -> Iterator[tuple[View, Action]]:
    """Yield `(view, action)` for each recorded choice, with the view that it was made from."""
    choices = [line.action for line in replay.lines if isinstance(line, Chose)]
    rerun(replay, len(choices))  # raises if the fight now goes differently, giving false views
    fight = rerun(replay, 0).fork()
    for action in choices:
        yield fight.view(fight.side_to_act), action
        fight.apply(action)


def _run_again(replay: Replay, lines: list[Body]) -> tuple[Encounter, str | None]:
    header, refusal, comparable = replay.header, None, _comparable(replay.lines)
    lines = comparable(lines)
    try:
        with decode_state(bytes(header.start)) as world:
            recorder = Recorder.start(world, header.seed, header.metadata)
        fight, recorded = Encounter.run_from(world, recorder), recorder.replay.lines
        read = agreed = 0
        for choice in [line for line in lines if isinstance(line, Chose)]:
            new, read = comparable(recorded[read:]), len(recorded)
            if new != lines[agreed : agreed + len(new)]:
                break
            agreed += len(new)
            try:
                fight.apply(choice.action, choice.reasons)
            except IllegalActionError as error:
                refusal = f"decision {fight.decisions + 1}: {error}"
                break
    except GloamError:
        raise
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        # The rules trust their state, and a file can hold one that no fight would reach.
        raise FormatError(f"the rules cannot run the replay's first state: {error!r}") from None

    decision = 0
    for old, new in zip_longest(lines, comparable(recorded)):
        if refusal and new is None:
            return fight, refusal
        decision += isinstance(old, Chose)
        if old != new:
            if old is None and replay.ending is None:
                break  # the file was cut off here
            when = f"decision {decision}" if decision else "before the first decision"
            return (
                fight,
                f"{when}: the replay has {_quoted(old)}, but the rules give {_quoted(new)}",
            )
    return fight, None


def _comparable(lines: list[Body]) -> Callable[[list[Body]], list[Body]]:
    """A filter that keeps the lines which can be compared with a rerun.

    Very large changes of light are not encoded alike by every release and machine. So if a replay
    has one, its light is compared only in the keyframes.
    """
    if not any(isinstance(line, Fact) and is_vast(line.what) for line in lines):
        return list
    return lambda some: [
        line for line in some if not isinstance(getattr(line, "what", None), AnyLightChange)
    ]


def _quoted(line: Body | None) -> str:
    text = msgspec.json.encode(line).decode() if line else "nothing"
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"
