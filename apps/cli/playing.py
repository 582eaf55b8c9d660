"""The commands that open a window, and what they do where none can be opened."""

from pathlib import Path

from ...agents import make_agents
from ...engine import Encounter, GloamError
from ...engine.content import read_scenario
from ...engine.content.campaigns import names_a_campaign, read_campaign
from ...engine.encounter import fresh_seed, side_named
from .. import shelf
from ..replays import HUMAN, new_replay_path
from .fighting import run_fight
from .terminal import say


def open_menu() -> None:
    from .. import client

    if client.has_display():
        client.open_menu()
    else:
        _narrate_instead("crypt", ["cast", "cast"], None, "standard")


def play(scenario: str, vs: str, side: str | None, seed: int | None, ruleset: str) -> None:
    if not names_a_campaign(scenario):
        _play_skirmish(scenario, vs, side, seed, ruleset)
    elif (vs, side, seed, ruleset) != ("cast", None, None, "standard"):
        raise GloamError("a campaign takes no options here; its first page has its choices")
    else:
        _play_campaign(scenario)


def _play_campaign(source: str) -> None:
    campaign = read_campaign(source)
    from .. import client

    if not client.has_display():
        raise GloamError(
            "there is no display to play a campaign on; `gloam balance` has agents play it"
        )
    shelf.remember(source)
    client.open_menu(campaign)


def _play_skirmish(
    scenario: str, vs: str, side: str | None, seed: int | None, ruleset: str
) -> None:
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
