"""A replay in words, as an outline: rounds, turns, and what happened in each."""

from collections.abc import Iterator
from typing import TextIO

from ...components.events import Moved, Rolled, RoundBegan, TurnBegan
from ...engine import Playback, Replay
from ...engine.replay.narration import describe, name_of
from .terminal import say

_VERBS = {"walk": "moves", "fly": "flies", "swim": "swims"}


def tell(replay: Replay, viewpoint: str, file: TextIO) -> None:
    for line in story(replay, viewpoint):
        say(line, file)


def story(replay: Replay, viewpoint: str) -> Iterator[str]:
    playback, last_step, turn_of = Playback(replay, viewpoint), "", 0
    while beat := playback.step():
        event, scene = beat.event, playback.scene
        # The miss that follows says all that the roll for a miss chance would.
        if event is None or (isinstance(event, Rolled) and event.purpose == "miss chance"):
            continue
        if isinstance(event, Moved) and event.how in _VERBS and event.creature == turn_of:
            last_step = f"    {name_of(scene, event.creature)} {_VERBS[event.how]} to {event.to}."
            continue
        if last_step:
            yield last_step
            last_step = ""
        if isinstance(event, RoundBegan | TurnBegan):
            turn_of = event.creature
        elif turn_of and event.creature and not scene.moment.active:
            turn_of = 0
            yield "  Later in the round:"
        if line := describe(event, scene, playback.lexicon):
            indent = {RoundBegan: "\n", TurnBegan: "  "}.get(
                type(event), "    " * bool(event.creature)
            )
            yield indent + line
    if last_step:
        yield last_step
