"""The PettingZoo and Gymnasium environments, and the example that learns in one."""

import copy
import json
import pickle
import runpy
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gloam.agents import BUILT_IN, make_agent, make_agents, play_out
from gloam.agents.pettingzoo import (
    ABILITY_COLUMNS,
    PLANES,
    VECTOR,
    SoloEnv,
    draw,
    env,
    observe,
    split,
)
from gloam.engine import Encounter, GloamError, IllegalActionError, Move, UnknownNameError, View
from gloam.engine.content import scenario_names
from support.helpers import GUARD_ROOM, ROOT, RULESETS, decisions, python
from support.invariants import wild_choice

EXAMPLE = ROOT / "examples/train_policy.py"
COPIES = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda thing: pickle.loads(pickle.dumps(thing)),
}
TWO_ROOMS = '''
ambient = "darkness"
round_limit = 3
map = """
#############
#.....#.....#
#..o..#.....#
#.....#.....#
#############
"""
lights = [{ kind = "torch", at = [2, 2] }]
creatures = [
    { kind = "scout", side = "red", at = [1, 1] },
    { kind = "knight", side = "blue", at = [9, 2] },
]
[define.creatures.scout]
extends = "knight"
modifiers = [{ stat = "initiative", amount = 99 }]
'''
GUARD = '{ kind = "knight", side = "blue", at = [9, 2] },'


@pytest.fixture
def scenario(tmp_path):
    def write(text):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.toml"
        path.write_text(text)
        return path

    return write


def pick(mask, random):
    return random.choice(mask.view(bool).nonzero()[0])


def steps(game, count, seed=0):
    """Play either environment at random, and give all that it said."""
    random, said = Random(seed), []
    for _ in range(count):
        if isinstance(game.unwrapped, SoloEnv):
            said.append(game.step(pick(game.unwrapped.action_masks(), random)))
        else:
            said.append((game.agent_selection, game.last()))
            game.step(pick(said[-1][1][0]["action_mask"], random))
    return said


def rewards_of(game, choose):
    game.reset(seed=1)
    totals = dict.fromkeys(game.agents, 0)
    for side in game.agent_iter():
        _, reward, over, cut_short, _ = game.last(observe=False)
        totals[side] += reward
        assert not cut_short
        game.step(None if over else game.view().action_space.index(choose(game.view())))
    return totals


def wait(view):
    return view.legal_actions[0]


# The libraries' own checks.


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("name", "ruleset", "cycles"),
    [("crypt", "standard", 50), ("three-way", "two-action", 30), ("duel", "precision", 1000)],
)
def test_pettingzoo_accepts_it(name, ruleset, cycles):
    api_test(env(scenario=name, ruleset=ruleset), cycles)
    seed_test(lambda: env(name, ruleset), 20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["crypt", "three-way"])
def test_gymnasium_accepts_it(name):
    check_env(gymnasium.make("Gloam-v0", scenario=name).unwrapped)


# Observations.


@pytest.mark.parametrize(("number", "name"), list(enumerate(scenario_names())))
def test_observations_stay_in_their_space_and_masks_are_the_engines(number, name):
    game, random = env(name, RULESETS[number % 3]), Random(number)
    game.reset(seed=number)
    for step in range(250):
        if game.fight.is_over:
            break
        for side in game.agents if step % 10 == 0 else ():
            seen = game.observe(side)
            assert seen in game.observation_space(side)
            assert np.array_equal(seen["action_mask"], game.view(side).action_mask())
            assert seen["action_mask"].any() == (side == game.agent_selection)
        view = game.view()
        game.step(view.action_space.index(wild_choice(view, random, game.fight.creatures)))


def test_an_observation_needs_only_the_view():
    for view in list(decisions(Encounter.load("arena", 1), limit=120))[::20]:
        assert np.array_equal(observe(view), observe(View.from_json(view.to_json())))


def test_the_parts_say_what_their_names_do():
    fight = Encounter.from_toml(GUARD_ROOM.replace("[7, 2]", "[5, 1]\nhealth = 10"), 1)
    while fight.side_to_act != "red" or Move((2, 2)) not in fight.view("red").legal_actions:
        fight.apply(wait(fight.view(fight.side_to_act)))
    view = fight.view("red")
    planes, vector, table = split(observe(view), view.light.shape)
    plane = dict(zip(PLANES, planes.transpose(2, 0, 1), strict=True))

    def cells(name):
        return [(x, y) for y, x in np.argwhere(plane[name])]

    assert cells("actor") == cells("ally") == [(1, 1)]
    assert (cells("enemy"), cells("lamp"), cells("memory")) == ([(5, 1)], [(4, 1)], [])
    assert np.array_equal(plane["opaque"], ~view.terrain.clear)
    assert np.array_equal(plane["seen"], view.light >= 0)
    assert np.allclose(plane["light"] * 5, view.light.clip(0))
    assert plane["health"][1, 5] == pytest.approx(10 / view.enemies[0].health.maximum)
    assert plane["health-points"][1, 5] == pytest.approx(10 / 60)

    value = dict(zip(VECTOR, vector, strict=True))
    assert (value["turn"], value["offer"], value["slot:basic"]) == (1, 0, 0.5)
    assert (value["x"], value["y"], value["round"]) == pytest.approx((1 / 9, 1 / 4, 1 / 50))

    sword = dict(zip(ABILITY_COLUMNS, table[list(view.abilities).index("longsword")], strict=True))
    assert sword["aimed"] == sword["target:enemy"] == sword["price:basic"] == 1
    assert sword["damage"] > sword["healing"] == 0
    assert table[:, 0].sum() == len(view.abilities)

    batch = split(np.stack([observe(view)] * 2), view.light.shape)
    assert np.array_equal(batch.planes[1], planes)


def test_offers_and_memories_show():
    shown = set()
    for view in decisions(Encounter.load("arena", 1, "two-action"), limit=600):
        planes, vector, _ = split(observe(view), view.light.shape)
        words = {name for name, on in zip(VECTOR, vector, strict=True) if on}
        assert {word for word in words if word.startswith(("trigger:", "flag:"))} == {
            *(f"trigger:{trigger}" for trigger in getattr(view.decision, "triggers", ())),
            *(f"flag:{flag}" for flag in view.actor.flags),
        } - {"trigger:enemy-appears"}  # it came after the vector's size was fixed
        if at := getattr(view.decision, "at", None):
            assert planes[at[1], at[0], PLANES.index("trigger")] == 1
            shown.add("trigger")
        for memory in view.memories:
            if memory.creature and memory.creature.conscious:
                assert planes[memory.at[1], memory.at[0], PLANES.index("memory")] > 0
                shown.add("memory")
        shown |= words & {"damage-faced"}
    assert shown == {"trigger", "memory", "damage-faced"}


@pytest.mark.parametrize(
    ("guard", "hidden"),
    [
        (GUARD.replace("9, 2", "11, 3"), True),
        (GUARD.replace("knight", "lich"), True),
        (GUARD.replace("side", 'health = 3, light = "torch", side'), True),
        (GUARD + GUARD.replace("9, 2", "8, 1"), True),
        (GUARD.replace("9, 2", "4, 3"), False),
    ],
    ids=["cell", "kind", "wound and torch", "count", "in plain sight"],
)
def test_hidden_facts_change_no_observation(scenario, guard, hidden):
    def red_is_told(text):
        game, told = env(scenario(text), render_mode="rgb_array"), []
        game.reset(seed=1)
        while game.fight.round < 3:
            if game.agent_selection == "red":
                told.append((game.last(), game.render(), game.observation_space("red")))
            game.step(game.view().action_space.index(wait(game.view())))
        return told

    one, other = red_is_told(TWO_ROOMS), red_is_told(TWO_ROOMS.replace(GUARD, guard))
    assert data_equivalence(one, other, exact=True) == hidden


# Episodes.


def test_the_last_of_three_sides_standing_takes_the_reward():
    game = env("three-way")
    agents = {side: make_agent("greedy", 1) for side in game.possible_agents}
    totals = rewards_of(game, lambda view: agents[view.side].choose(view))
    assert sorted(totals.values()) == [-1, -1, 1]
    assert totals[game.fight.winner] == 1
    with pytest.raises(GloamError, match="call reset"):
        game.step(None)


def test_the_round_limit_ends_a_fight_by_the_rules(scenario):
    game = env(scenario(TWO_ROOMS))
    assert rewards_of(game, wait) == {"red": 0, "blue": 0}
    assert game.fight.outcome.reason == "round-limit"


@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_solo_episode_is_the_fight_that_a_runner_would_play(side):
    fight = Encounter.load("duel", 5)
    names = dict.fromkeys(fight.sides, "greedy")
    play_out(fight, make_agents(names, 5))

    game, me = SoloEnv("duel", opponent="greedy"), make_agents(names, 5)[side]
    game.reset(seed=5, options={"side": side})
    rewards, over = [], False
    while not over:
        view = game.view()
        assert np.array_equal(game.action_masks(), view.action_mask())
        _, reward, over, _, info = game.step(view.action_space.index(me.choose(view)))
        rewards.append(reward)
    assert game.fight.digest() == fight.digest()
    assert not any(rewards[:-1])
    assert rewards[-1] == (1 if side == fight.winner else -1)
    assert info["outcome"] == fight.outcome


def test_a_fight_lost_before_the_first_decision_ends_at_the_first_step(scenario):
    victim = '{ kind = "victim", side = "blue", at = [2, 1] },'
    text = TWO_ROOMS.replace(GUARD, victim) + "[define.creatures.victim]\nhealth = 1\n"
    game = SoloEnv(scenario(text + 'flags = ["no-actions", "no-movement"]'), side="blue")
    _, info = game.reset(seed=1)
    assert game.fight.is_over
    assert list(np.flatnonzero(info["action_mask"])) == [0]
    assert game.step(0)[1:3] == (-1, True)


def test_opponents_are_closed_once_however_an_episode_ends(monkeypatch):
    game, closed = SoloEnv("duel", opponent="greedy"), []
    monkeypatch.setattr(BUILT_IN["greedy"], "close", lambda _, outcome: closed.append(outcome))
    game.reset(seed=1), game.reset(seed=2)
    while not game.step(game.action_masks().argmax())[2]:
        assert closed == [None]
    game.close()
    assert closed == [None, game.fight.outcome]


def test_sides_are_drawn_unless_one_is_named():
    drawn, named = SoloEnv("duel"), SoloEnv("duel", side="Blue")
    assert {drawn.reset(seed=seed)[1]["side"] for seed in range(8)} == {"red", "blue"}
    assert {named.reset(seed=seed)[1]["side"] for seed in range(8)} == {"blue"}


@pytest.mark.parametrize("make", [env, SoloEnv])
def test_one_seed_fixes_a_series_of_different_fights(make):
    def series(seed):
        game = make("duel")
        return [(game.reset(seed=s), game.fight.digest())[1] for s in (seed, None, None)]

    assert series(1) == series(1)
    assert len({*series(1), *series(2)}) == 6


def test_an_illegal_index_raises_in_pettingzoo_and_changes_nothing():
    game = env("duel")
    game.reset(seed=1)
    before, mask = game.fight.digest(), game.last()[0]["action_mask"]
    for index in (mask.argmin(), len(mask) - 1, len(mask), -1):
        with pytest.raises(IllegalActionError):
            game.step(index)
    with pytest.raises(TypeError, match="whole number"):
        game.step(None)
    assert game.fight.digest() == before
    assert not any(game.terminations.values())


def test_an_illegal_index_loses_in_gymnasium():
    game = SoloEnv("duel")
    game.reset(seed=1)
    for outside in (-1, game.action_space.n, 10**30):
        with pytest.raises(IllegalActionError):
            game.step(outside)
    _, reward, over, _, info = game.step(game.action_masks().argmin())
    assert (reward, over) == (-1, True)
    assert "is illegal" in info["illegal"]
    with pytest.raises(GloamError, match="call reset"):
        game.step(0)


def test_mistakes_are_named():
    for wrong in ({"opponent": "gredy"}, {"side": "green"}, {"render_mode": "human"}):
        with pytest.raises(UnknownNameError):
            SoloEnv("duel", **wrong)
    for early in (env().last, env().view, lambda: env().step(0), lambda: SoloEnv().step(0)):
        with pytest.raises(GloamError, match="call reset"):
            early()


# Copies.


def check_copy(game, duplicate, count):
    game.reset(seed=3)
    steps(game, count)
    twin, before = duplicate(game), game.unwrapped.fight.digest()
    ahead = steps(twin, count, seed=1)
    assert game.unwrapped.fight.digest() == before
    assert data_equivalence(steps(game, count, seed=1), ahead, exact=True)
    game.reset(), twin.reset()
    assert game.unwrapped.fight.digest() == twin.unwrapped.fight.digest()


@pytest.mark.parametrize("how", COPIES)
@pytest.mark.parametrize("make", [env, SoloEnv])
def test_a_copy_goes_on_from_the_same_position(make, how):
    check_copy(make("crypt"), COPIES[how], 30)


@pytest.mark.parametrize("how", ["deepcopy", "pickle"])
def test_so_does_a_copy_inside_the_libraries_wrappers(how):
    check_copy(OrderEnforcingWrapper(env("crypt")), COPIES[how], 10)
    check_copy(gymnasium.make("Gloam-v0"), COPIES[how], 10)


@pytest.mark.parametrize("opponent", BUILT_IN)
def test_every_built_in_opponent_survives_a_pickle(opponent):
    check_copy(SoloEnv("duel", opponent=opponent), COPIES["pickle"], 4)


@pytest.mark.parametrize(
    ("make", "options", "cause"),
    [
        (SoloEnv, {"sied": "red"}, "'sied'; did you mean 'side'"),
        (SoloEnv, {"side": "red", "opponent": "random"}, "option 'opponent'"),
        (env, {"side": "red"}, "'side'; there are none"),
        (env, {"options": {"side": "red"}}, "option 'options'"),
    ],
)
def test_an_unknown_option_is_refused_and_the_episode_goes_on(make, options, cause):
    game = make("duel")
    game.reset(seed=1, options={})
    before = game.fight.digest()
    with pytest.raises(UnknownNameError, match=cause):
        game.reset(seed=2, options=options)
    assert game.fight.digest() == before
    game.step(game.view().action_mask().argmax())


# Pictures and imports.


def test_the_picture_shows_the_viewpoint(scenario):
    game = env(scenario(TWO_ROOMS), render_mode="rgb_array", viewpoint="red")
    game.reset(seed=1)
    while game.agent_selection == "red":
        game.step(game.view().action_space.index(wait(game.view())))
    picture = game.render()
    assert (picture.shape, picture.dtype) == ((5 * 24, 13 * 24, 3), np.uint8)
    assert not np.array_equal(picture, draw(game.view("blue")))
    cells = picture.reshape(5, 24, 13, 24, 3).mean(axis=(1, 3))
    assert cells[1, 1, 0] > 1.3 * cells[1, 1, 2]  # red's scout
    assert cells[1, 3].sum() > 2 * cells[1, 9].sum()  # torchlight, and the unseen room
    assert np.array_equal(cells[2, 9], cells[1, 9])  # blue's knight is not drawn


def test_the_libraries_are_needed_only_here_and_the_message_names_the_extra():
    code = """
import sys, gloam.agents
print({"gymnasium", "pettingzoo"} & set(sys.modules))
sys.modules["pettingzoo"] = None
import gloam.agents.pettingzoo
"""
    run = python("-c", code)
    assert run.stdout == "set()\n"
    assert run.stderr.endswith("pip install 'gloam[rl]'\n")


# The example.


def test_the_example_learns_and_plays_as_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["train_policy.py", "--updates", "20"])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert json.loads((tmp_path / "policy.json").read_text())["effect:damage"] > 0
    wins = 0
    for seed in range(20):
        fight = Encounter.load("duel", seed)
        me, other = fight.sides[:: 1 if seed % 2 else -1]
        play_out(fight, make_agents({me: f"{EXAMPLE}:Trained", other: "random"}, seed))
        wins += fight.winner == me
    assert wins >= 16
