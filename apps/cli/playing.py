"""The commands that open a window, and what they do where none can be opened."""

import sys
from pathlib import Path

from ...agents import make_agents
from ...components.scene import TRUTH
from ...engine import Encounter, Playback, Replay, first_difference
from ...engine.encounter import fresh_seed, side_named
from ...engine.replay.file import Chose
from ..replays import new_replay_path
from .fighting import announcing_compilation, run_fight, tell
from .terminal import say

_NO_DISPLAY = "There is no display to open a window on"


def open_menu() -> None:
    from .. import client

    if client.has_display():
        client.open_menu()
    else:
        _narrate_instead("crypt", ["cast", "cast"], None, "standard")


def play_skirmish(scenario: str, opponent: str, side: str, seed: int | None, ruleset: str) -> None:
    seed = fresh_seed(seed)
    with announcing_compilation():
        fight = Encounter.load(scenario, seed, ruleset, record=True)
    side = fight.side_named(side) if side else fight.sides[0]
    names = {other: opponent for other in fight.sides if other != side}
    agents = make_agents(names, seed)
    from .. import client

    if client.has_display():
        fight.replay.credit({side: "human"} | names)
        client.play(fight, side, agents)
    else:
        _narrate_instead(scenario, [names.get(s, "cast") for s in fight.sides], seed, ruleset)


def _narrate_instead(scenario: str, agents: list[str], seed: int | None, ruleset: str) -> None:
    say(f"{_NO_DISPLAY}, so here is a fight between agents instead.")
    path = new_replay_path(Path(scenario).stem)
    run_fight(scenario, agents, seed, ruleset, path, narrate=True)


def watch_replay(file: Path, side: str, *, narrate: bool) -> None:
    replay = Replay.read(file)
    viewpoint = TRUTH if side in ("", TRUTH) else side_named(side, replay.header.sides)
    Playback(replay, viewpoint)  # refuses a damaged file before a window opens
    if not narrate:
        from .. import client

        if client.has_display():
            client.watch(replay, viewpoint)
            return
        say(f"{_NO_DISPLAY}, so here is the replay in words.")
    tell(replay, viewpoint, sys.stdout)
    if len(replay.lines) == 1:
        say("Nothing was recorded: the file holds only a position.")
    if replay.ending is None:
        say("The file is cut off here.")


def verify_replay(file: Path) -> bool:
    replay = Replay.read(file)
    with announcing_compilation():
        difference = first_difference(replay)
    if difference:
        say(f"{file} differs from today's rules at {difference}")
    elif replay.ending:
        choices = sum(isinstance(line, Chose) for line in replay.lines)
        say(f"{file} verifies: {choices} recorded decisions, digest {replay.ending.digest}")
    return difference is None
