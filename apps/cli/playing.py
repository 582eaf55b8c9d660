"""The commands that open a window, and what they do where none can be opened."""

from pathlib import Path

from ...agents import make_agents
from ...engine import Encounter
from ...engine.content import read_scenario
from ...engine.encounter import fresh_seed, side_named
from ..replays import HUMAN, new_replay_path
from .fighting import run_fight
from .terminal import say


def open_menu() -> None:
    from .. import client

    if client.has_display():
        client.open_menu()
    else:
        _narrate_instead("crypt", ["cast", "cast"], None, "standard")


def play_skirmish(scenario: str, vs: str, side: str | None, seed: int | None, ruleset: str) -> None:
    seed, written = fresh_seed(seed), read_scenario(scenario, ruleset)
    side = side_named(side, written.sides) if side else written.sides[0]
    names = {other: vs for other in written.sides if other != side and vs != HUMAN}
    agents = make_agents(names, seed)
    from .. import client

    def load() -> Encounter:
        fight = Encounter.load(written, seed, ruleset, record=True)
        fight.replay.credit(names)
        return fight

    if client.has_display():
        client.play(load, agents)
    else:
        _narrate_instead(scenario, [names.get(s, "cast") for s in written.sides], seed, ruleset)


def _narrate_instead(scenario: str, agents: list[str], seed: int | None, ruleset: str) -> None:
    say("There is no display to open a window on, so here is a fight between agents instead.")
    path = new_replay_path(Path(scenario).stem)
    run_fight(scenario, agents, seed, ruleset, path, narrate=True)
