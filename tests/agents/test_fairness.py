"""Built-in agents use only their views, judge content by its effects, and can say why."""

import ast
import json

import pytest

from gloam.agents import BUILT_IN, make_agent, make_agents, play_out
from gloam.components.content.abilities import Ability
from gloam.components.content.kinds import Item, Kind
from gloam.engine import Encounter, GloamError, Replay, View, first_difference
from gloam.engine.content import scenario_names, shipped_library
from gloam.engine.replay.file import Chose
from support.helpers import ROOT, RULESETS, gloam

QUICK = {name: name for name in BUILT_IN} | {"search": "search:simulations=6"}


@pytest.mark.parametrize("name", QUICK.values())
def test_a_seeded_agent_chooses_the_same_whatever_is_hidden(name):
    """Its twin is shown, each time, the view of a different world with the same visible facts."""
    fight, rival = Encounter.load("crypt", 3), make_agent("greedy", 1)
    agent, twin, compared = make_agent(name, 5), make_agent(name, 5), 0
    while not fight.is_over and compared < 70:
        view = fight.view(fight.side_to_act)
        if view.side == "blue":
            fight.apply(rival.choose(view))
            continue
        other_world = view.sample(compared)
        assert other_world.digest() != fight.digest()
        action = agent.choose(view)
        assert twin.choose(View.from_json(other_world.view("red").to_json())) == action
        fight.apply(action)
        compared += 1
    assert compared > 40


def test_no_agent_names_an_ability_a_creature_an_item_or_a_scenario():
    library = shipped_library()
    names = {*scenario_names(), *(n for kind in (Ability, Kind, Item) for n in library.names(kind))}
    # These are words of the rules too: an attribute, what can be done to a light, and an agent.
    names -= {"luck", "douse", "kindle", "search"}
    folders = [ROOT / "agents" / name for name in ("", "tactics", "search", "champion")]
    for path in [path for folder in folders for path in folder.glob("*.py")]:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert not names & {node.value for node in nodes if isinstance(node, ast.Constant)}, path


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", scenario_names())
def test_the_cast_plays_every_scenario_to_its_end(scenario, ruleset):
    fight = Encounter.load(scenario, 2, ruleset)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "cast"), 2))
    assert any(creature.health.current < creature.health.starting for creature in fight.creatures)


@pytest.mark.parametrize("name", QUICK.values())
def test_reasons_are_stored_on_request_and_the_replay_still_verifies(name, tmp_path):
    path = tmp_path / "fight.gloam"
    gloam("fight", "duel", "--agents", name, name, "--seed", 1, "--replay", path, "--explain")
    replay = Replay.read(path)
    choices = [line for line in replay.lines if isinstance(line, Chose)]
    assert all(choice.reasons[0].action == choice.action for choice in choices if name != "random")
    assert name == "random" or any(len(choice.reasons) > 1 for choice in choices)
    assert first_difference(replay) is None
    fight = Encounter.load("duel", 1)
    for choice in choices:
        assert all(r.action in fight.view(choice.side).legal_actions for r in choice.reasons)
        fight.apply(choice.action)


def test_search_is_repeatable_in_another_process_and_on_a_clock_it_still_plays():
    fight = ("fight", "warehouse", "--seed", 1, "--json", "--agents")
    runs = [gloam(*fight, "search:simulations=6", "greedy", PYTHONHASHSEED=seed) for seed in "12"]
    assert json.loads(runs[0].stdout) == json.loads(runs[1].stdout)
    assert (
        json.loads(gloam(*fight, "search:seconds=0.01", "random").stdout)["reason"]
        == "last-standing"
    )


@pytest.mark.parametrize("options", ["simulations=0", "seconds=-1", "simulations=5,seconds=1"])
def test_a_senseless_budget_is_refused(options):
    with pytest.raises(GloamError, match=r"budget|not both"):
        make_agent(f"search:{options}")
