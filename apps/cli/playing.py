"""The commands that open a window, and what they do where none can be opened."""

from pathlib import Path

from ...agents import make_agents
from ...engine import Encounter
from ...engine.encounter import fresh_seed
from ..replays import HUMAN, new_replay_path
from .fighting import announcing_compilation, run_fight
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
    names = {other: opponent for other in fight.sides if other != side and opponent != HUMAN}
    agents = make_agents(names, seed)
    from .. import client

    if client.has_display():
        fight.replay.credit(names)
        client.play(fight, agents)
    else:
        _narrate_instead(scenario, [names.get(s, "cast") for s in fight.sides], seed, ruleset)


def _narrate_instead(scenario: str, agents: list[str], seed: int | None, ruleset: str) -> None:
    say(f"{_NO_DISPLAY}, so here is a fight between agents instead.")
    path = new_replay_path(Path(scenario).stem)
    run_fight(scenario, agents, seed, ruleset, path, narrate=True)
