"""The champion, the tools for searching that come from it, and the games that it learns from."""

import re
import runpy

import numpy as np
import pytest

from gloam.agents import make_agent, make_agents, play_out, practice
from gloam.agents.champion.network import SHIPPED, shipped_weights
from gloam.agents.champion.policy import Policy
from gloam.agents.lookahead import evaluate, playout, quick_choice, sensible_actions
from gloam.engine import Encounter, GloamError, Move, Turn, Use, View
from gloam.engine.content import scenario_names
from support.helpers import GUARD_ROOM, ROOT, RULESETS, decisions, python

BESIDE = GUARD_ROOM.replace("[7, 2]", "[2, 1]\nhealth = 3")


def reds_turn(text):
    fight = Encounter.from_toml(text, 1)
    while fight.side_to_act != "red" or not isinstance(fight.view("red").decision, Turn):
        fight.apply(fight.view(fight.side_to_act).legal_actions[0])
    return fight


def test_its_weights_are_small_and_it_plays_without_a_learning_library():
    assert SHIPPED.stat().st_size < 1_000_000
    code = """
import sys
from gloam.agents import make_agents, play_out
from gloam.engine import Encounter
fight = Encounter.load("duel", 1)
play_out(fight, make_agents({"red": "champion", "blue": "random"}, 1))
print(fight.winner, {"torch", "gymnasium"} & set(sys.modules))
"""
    assert python("-c", code).stdout == "red set()\n"


def test_the_shipped_network_fits_todays_features_well_enough_to_beat_its_adviser():
    wins = 0
    for game in range(40):
        fight = Encounter.load(practice(game // 2, varied=False), game // 2)
        own, other = fight.sides[:: 1 if game % 2 else -1]
        play_out(fight, {own: Policy(0, shipped_weights()), other: make_agent("tactician", 0)})
        wins += fight.winner == own
    assert wins >= 26


@pytest.mark.parametrize(("number", "name"), list(enumerate(scenario_names())))
def test_its_network_plays_every_scenario_to_the_end(number, name):
    fight = Encounter.load(name, number, RULESETS[number % 3])
    agents = make_agents(dict.fromkeys(fight.sides, "greedy"), 1)
    play_out(fight, agents | {fight.sides[number % 2]: make_agent("champion:simulations=1", 1)})
    assert fight.is_over


def test_a_temperament_still_binds_it():
    leashed = GUARD_ROOM.replace("[1, 1]", '[1, 1]\nagent = "rooted"')
    leashed += '[define.temperaments.rooted]\nagent = "champion"\nleash = 1\nshuns = ["hide"]'
    fight, agent = Encounter.from_toml(leashed.replace("darkness", "bright"), 1), make_agent("cast")
    while fight.round < 6:
        view = fight.view(fight.side_to_act)
        fight.apply(action := agent.choose(view) if view.side == "red" else view.legal_actions[0])
        assert action != Use("hide")
        assert fight.creatures[0].at.x <= 2


def test_a_larger_budget_tries_more():
    def simulations(name):
        fight, agent, total = Encounter.load("duel", 2), make_agent(name, 1), 0
        while fight.decisions < 25:
            fight.apply(agent.choose(fight.view(fight.side_to_act)))
            notes = [reason.note.split() for reason in agent.explain()]
            total += sum(int(words[-2]) for words in notes if words[-1] == "simulations")
        return total

    assert simulations("champion:simulations=1") == 0
    assert 0 < simulations("champion:simulations=4") < simulations("champion:simulations=16")
    assert simulations("champion:seconds=0.01") > 0


@pytest.mark.parametrize(("simulations", "counts"), [(32, False), (64, True)])
def test_the_networks_value_counts_only_above_the_usual_budget(simulations, counts, tmp_path):
    np.savez(tmp_path / "gloomy.npz", **{**shipped_weights(), "value.bias": np.float32([-9])})

    def scores(weights):
        fight = Encounter.load("duel", 2)
        agent = make_agent(f"champion:simulations={simulations},weights={weights}", 1)
        while not any(re.search(r"[1-9]\d* simulations", one.note) for one in agent.explain()):
            fight.apply(agent.choose(fight.view(fight.side_to_act)))
        return [reason.score for reason in agent.explain()]

    assert (scores(tmp_path / "gloomy.npz") != scores(SHIPPED)) == counts


def test_other_weights_are_used_and_wrong_ones_are_refused(tmp_path):
    np.savez(tmp_path / "zeros.npz", **{name: 0 * w for name, w in shipped_weights().items()})
    view = reds_turn(BESIDE).view("red")
    assert make_agent("champion", 1).choose(view) != view.legal_actions[0]
    blank = make_agent(f"champion:simulations=1,weights={tmp_path / 'zeros.npz'}", 1)
    assert blank.choose(view) == view.legal_actions[0]

    np.savez(tmp_path / "other.npz", weights=[1.0])
    np.savez(tmp_path / "pickled.npz", weights=np.array([print], object))
    (tmp_path / "text.npz").write_text("weights")
    causes = {"other": "another network", "pickled": "cannot be read", "text": "cannot be read"}
    for name, cause in (causes | {"missing": "No such file"}).items():
        with pytest.raises(GloamError, match=cause):
            make_agent(f"champion:weights={tmp_path / name}.npz")


# For a search of one's own.


def test_sensible_actions_are_few_legal_and_a_matter_of_the_view_alone():
    lengths = set()
    for view in list(decisions(Encounter.load("contest", 3), limit=150))[::5]:
        actions = sensible_actions(view, 4)
        assert all(action in view.legal_actions for action in actions)
        assert len(set(actions)) == len(actions)
        assert actions == sensible_actions(twin := View.from_json(view.to_json()), 4)
        assert -1 < evaluate(view) == evaluate(twin) < 1
        lengths.add(len(actions))
    assert (min(lengths) > 0, max(lengths)) == (True, 4)
    fight = reds_turn(BESIDE)
    assert any(getattr(a, "at", None) == (2, 1) for a in sensible_actions(fight.view("red"), 2))
    assert sensible_actions(fight.view("blue")) == []
    with pytest.raises(ValueError, match="1 or more"):
        sensible_actions(fight.view("red"), 0)


def test_the_value_follows_the_fight_to_its_result():
    fight = reds_turn(BESIDE.replace("darkness", "bright"))
    assert evaluate(fight.view("red")) > 0.3 > -0.3 > evaluate(fight.view("blue"))
    assert playout(fight) is fight
    assert (evaluate(fight.view("red")), evaluate(fight.view("blue"))) == (1, -1)


def test_a_playout_closes_in_attacks_and_stops_as_a_turn_begins():
    fight = reds_turn(GUARD_ROOM.replace("darkness", "bright"))
    assert isinstance(quick_choice(fight.view("red")), Move)
    assert playout(fight.fork(), turns=0).decisions == fight.decisions
    for turns, side in ((1, "blue"), (2, "red")):
        after = playout(fight.fork(), turns)
        assert (after.side_to_act, after.view(side).actor.actions.acted) == (side, False)
    assert after.round == fight.round + 1
    assert playout(fight).outcome.reason == "last-standing"


def test_a_playout_finds_an_enemy_that_is_out_of_sight():
    assert all(playout(Encounter.load("duel", seed)).winner for seed in range(5))
    with pytest.raises(GloamError, match="nothing to decide"):
        quick_choice(playout(Encounter.load("duel", 1)).view("red"))
    with pytest.raises(ValueError, match="0 or more"):
        playout(Encounter.load("duel", 1), -1)


def test_the_search_example_is_short_and_beats_random():
    example = ROOT / "examples/mcts.py"
    assert len(example.read_text("utf-8").splitlines()) < 60
    fight = Encounter.load("duel", 1)
    play_out(fight, make_agents({"red": f"{example}:Mcts:seconds=0.02", "blue": "random"}, 1))
    assert fight.winner == "red"


# Training.


@pytest.mark.parametrize("imitates", [True, False])
def test_training_games_give_lessons_whose_parts_agree(imitates):
    play = runpy.run_path(str(ROOT / "training/games.py"))["play"]
    lesson, _ = play(shipped_weights(), range(2), imitates)
    assert list(lesson.counts.sum(axis=0)) == [len(lesson.uses), len(lesson.moves)]
    assert {len(part) for part in lesson} == {len(lesson.fight), *lesson.counts.sum(axis=0)}
    assert (lesson.chosen < lesson.counts.sum(axis=1)).all()
    assert 0 < lesson.chance.min() <= lesson.chance.max() <= 1
    assert lesson.target.min() < 0 < lesson.target.max() <= 1


def test_the_training_command_writes_weights_that_play(tmp_path):
    pytest.importorskip("torch", reason="training needs the `train` extra")
    out = tmp_path / "weights.npz"
    brief = ("--imitated", 2, "--games", 8, "--rounds", 1)
    run = python(ROOT / "training/champion.py", "--out", out, *brief)
    assert run.returncode == 0, run.stderr
    view = reds_turn(BESIDE).view("red")
    assert make_agent(f"champion:weights={out}").choose(view) in view.legal_actions
