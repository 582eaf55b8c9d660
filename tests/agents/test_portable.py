"""The portable spaces, and what the environments offer for training."""

import copy
import pickle
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

from gloam.agents import Agent, as_agent, make_agent, play_out, practice
from gloam.agents.features import (
    ACTION,
    CREATURE,
    FIGHT,
    MORE,
    OBJECTIVE,
    SIZE,
    SLOTS,
    WINDOW,
    Menu,
    split,
)
from gloam.agents.pettingzoo import SoloEnv, env, lead
from gloam.engine import (
    Concede,
    Encounter,
    GloamError,
    IllegalActionError,
    Move,
    Turn,
    UnknownNameError,
    Use,
    View,
)
from gloam.engine.content import read_scenario, scenario_names
from support.helpers import GUARD_ROOM, RULESETS, decisions

solo, every_side = partial(SoloEnv, spaces="portable"), partial(env, spaces="portable")


def pages(view):
    menu = Menu(view)
    yield menu
    while menu.has_more:
        yield (menu := menu.turned())


def named(names, row):
    return dict(zip(names, row.tolist(), strict=True))


def knights_turn(text):
    fight = Encounter.from_toml(text, 1)
    while fight.side_to_act != "red" or not isinstance(fight.view("red").decision, Turn):
        fight.apply(fight.view(fight.side_to_act).legal_actions[0])
    return fight.view("red")


def episode(game, seed, choose=None):
    """Its rewards, playing by an agent's choices."""
    game.reset(seed=seed)
    choose, rewards, over = choose or make_agent("greedy", 1).choose, [], False
    while not over:
        for index in Menu(game.view()).indices(choose(game.view())):
            _, reward, over, _, _ = game.step(index)
            rewards.append(reward)
    return rewards


# The libraries' own checks.


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("scenario", "shaping"), [("contest", 0), ("duel", 1), (["crypt", "arena"], 0.5)]
)
def test_pettingzoo_accepts_them(scenario, shaping):
    api_test(every_side(scenario, list(RULESETS), shaping=shaping), 300)
    seed_test(lambda: every_side(scenario, shaping=shaping), 20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scenario", ["contest", "three-way", practice])
def test_gymnasium_accepts_them(scenario):
    made = gymnasium.make("Gloam-v0", scenario=scenario, spaces="portable", shaping=1)
    check_env(made.unwrapped)


def test_environments_in_other_processes_step_as_they_do_here():
    def steps(mode):
        options = {"scenario": ["duel", "arena"], "spaces": "portable", "opponent": "greedy"}
        vector = {"context": "spawn"} if mode == "async" else {}
        games = gymnasium.make_vec("Gloam-v0", 2, mode, vector, **options)
        (_, info), said = games.reset(seed=1), []
        for _ in range(40):  # past the end of an episode, since index 0 only waits
            seen, rewards, over, _, info = games.step(info["action_mask"].argmax(axis=1))
            said.append((seen, rewards, over))
        games.close()
        return said

    here = steps("sync")
    assert any(over.any() for *_, over in here)
    assert data_equivalence(here, steps("async"), exact=True)


# The spaces.


@pytest.mark.parametrize(("number", "name"), list(enumerate(scenario_names())))
def test_every_fight_has_the_same_spaces_and_every_legal_action_one_index(number, name):
    space = solo("duel").observation_space
    assert space.shape[0] * space.dtype.itemsize <= 16_000
    fight = Encounter.load(name, number, RULESETS[number % 3])
    for view in decisions(fight, number, limit=120):
        if fight.decisions % 12 == 5:
            menus = list(pages(view))
            offered = [action for menu in menus for action in menu.actions]
            assert sorted(map(repr, offered)) == sorted(map(repr, view.legal_actions))
            assert offered[0] == view.legal_actions[0]
            for menu in menus[:2] + menus[-1:]:
                assert (seen := menu.observation()) in space
                assert list(split(seen).actions.any(axis=1)[:MORE]) == list(menu.mask()[:MORE])
                assert menu.indices(menu.actions[-1]) == [MORE] * menu.page + [
                    len(menu.actions) - 1
                ]
            for side in fight.sides:
                assert Menu(fight.view(side)).observation() in space


def test_an_observation_needs_only_the_view_whatever_is_hidden():
    fight = Encounter.load("contest", 1)
    for view in list(decisions(fight, limit=200))[::20]:
        elsewhere = View.from_json(view.sample(7).view(view.side).to_json())
        assert np.array_equal(Menu(view).observation(), Menu(elsewhere).observation())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_odds_in_a_row_are_the_engines(ruleset):
    fight, agent, checked = Encounter.load("arena", 2, ruleset), make_agent("greedy", 1), 0
    while not fight.is_over and fight.decisions < 60:
        menu = Menu(view := fight.view(fight.side_to_act))
        for action, row in zip(menu.actions, split(menu.observation()).actions, strict=False):
            odds, columns = view.odds(action), named(ACTION, row)
            if len(odds) == 1 and columns["hostile"] and odds[0].target in view.enemies:
                assert columns["hit"] == pytest.approx(odds[0].hit)
                damage = 10 * columns["damage"] / (1 - columns["damage"])
                if odds[0].target.health.current > odds[0].damage[1]:
                    assert damage == pytest.approx(odds[0].expected_damage, rel=0.25, abs=1.5)
                    checked += 1
        fight.apply(agent.choose(view))
    assert checked > 20


def test_the_parts_say_what_their_names_do():
    goal = "zones = { post = { from = [3, 1], to = [3, 2] } }\n"
    goal += 'objectives = [{ type = "hold", zone = "post", rounds = 2 }]\n'
    view = knights_turn(goal + GUARD_ROOM.replace("[7, 2]", "[5, 1]\nhealth = 10"))
    menu = Menu(view)
    parts = split(menu.observation())

    fight = named(FIGHT, parts.fight)
    assert (fight["turn"], fight["offer"], fight["slot:basic"], fight["has-zone"]) == (1, 0, 0.5, 1)
    assert fight["health-lead"] == pytest.approx((50 - 10) / (50 + 10))
    ours, theirs, none, _ = (named(OBJECTIVE, row) for row in parts.objectives)
    assert (ours["ours"], theirs["theirs"], ours["type:hold"], ours["dx"]) == (1, 1, 1, 2 / 8)
    assert not any(none.values())

    knight, archer = (named(CREATURE, row) for row in parts.creatures[:2])
    assert (knight["actor"], knight["ally"], archer["actor"], archer["enemy"]) == (1, 1, 0, 1)
    assert (archer["dx"], archer["dy"], archer["health"]) == pytest.approx((4 / 10, 0, 10 / 50))
    assert knight["danger-now"] > archer["danger-now"] == 0 < archer["danger-charging"]
    assert not parts.creatures[2:].any()

    plane = dict(zip(WINDOW, parts.window.transpose(2, 0, 1), strict=True))
    assert np.array_equal(plane["opaque"][4:8, 4:], ~view.terrain.clear[:, :7])
    assert plane["opaque"][:4].all()
    assert (plane["creature"][5, 5], plane["creature"][5, 9], plane["goal"].sum()) == (1, -1, 2)

    rows = {a: named(ACTION, row) for a, row in zip(menu.actions, parts.actions, strict=False)}
    assert rows[view.legal_actions[0]]["pass"] == rows[Use("hide")]["hides"] == 1
    moves = {a.to: row for a, row in rows.items() if isinstance(a, Move)}
    assert moves[4, 1]["best-drop"] > 0 < moves[4, 1]["foes-beside"]
    assert {to for to, row in moves.items() if row["in-goal"]} == moves.keys() & {(3, 1), (3, 2)}
    assert any(row["in-goal"] for row in moves.values())

    assert split(np.zeros((3, 2, SIZE))).actions.shape == (3, 2, SLOTS, len(ACTION))
    with pytest.raises(ValueError, match="portable observation"):
        split(np.zeros(7))


def test_turning_a_page_leaves_the_fight_as_it_is_and_a_copy_keeps_the_page():
    game = every_side("arena")
    game.reset(seed=1)
    while not game.last()[0]["action_mask"][MORE]:
        game.step(0)
    before, wanted = game.fight.fork(), list(pages(game.view()))[2].actions[3]
    game.step(MORE), game.step(MORE)
    assert game.fight.digest() == before.digest()
    before.apply(wanted)
    for one in (copy.copy(game), pickle.loads(pickle.dumps(game)), game):
        one.step(3)
        assert one.fight.digest() == before.digest()
    assert np.array_equal(game.last()[0]["observation"], Menu(game.view()).observation())


def test_the_solo_environment_gives_the_page_that_it_shows():
    game = solo("arena")
    _, info = game.reset(seed=3)
    while not info["action_mask"][MORE]:
        info = game.step(0)[4]
    assert np.array_equal(game.step(MORE)[0], game.menu().observation())
    assert game.menu().page == 1


def test_an_index_with_no_action_is_illegal():
    *_, last = pages(view := knights_turn(GUARD_ROOM))
    for index in (MORE, len(last.actions), -1, SLOTS):
        with pytest.raises(IllegalActionError, match="no action"):
            last.action(index)
    for action, cause in ((Move((0, 0)), "cannot walk"), (Concede(), "never listed")):
        with pytest.raises(IllegalActionError, match=cause):
            Menu(view).indices(action)
    game = solo("duel")
    _, info = game.reset(seed=1)
    assert game.step(info["action_mask"].argmin())[1:3] == (-1, True)


# Training.


def test_each_episode_can_have_its_own_map_and_rules():
    game, seen = solo(["duel", "three-way", practice], list(RULESETS)), set()
    for seed in range(30):
        game.reset(seed=seed)
        seen.add((game.view().rules.ruleset.name, game.view().terrain.board.rows))
        assert game.side in game.fight.sides
    assert {name for name, _ in seen} == set(RULESETS)
    assert len({rows for _, rows in seen}) > 6


def test_no_practice_fight_has_a_shipped_party():
    parties = [[c.kind for c in practice(n).creatures if c.side == "red"] for n in range(60)]
    assert {len(party) for party in parties} == {1, 2, 3, 5, 6}
    assert len(read_scenario("contest").creatures) == 2 * 4
    assert all(practice(n, varied=False).objectives for n in np.arange(10))


@pytest.mark.parametrize("shaping", [0.5, lambda fight, side: lead(fight, side) / 2])
def test_shaping_gives_rewards_on_the_way_that_add_up_to_the_result_and_the_margin(shaping):
    game = solo("contest", shaping=shaping)
    plain, shaped = episode(solo("contest"), 3), episode(game, 3)
    assert np.count_nonzero(plain) == 1 < np.count_nonzero(shaped) - 3
    assert sum(shaped) == pytest.approx(sum(plain) + lead(game.fight, game.side) / 2)

    game, agent = every_side("duel", shaping=shaping), make_agent("greedy", 1)
    game.reset(seed=1)
    rewards = {side: [] for side in game.agents}
    for side in game.agent_iter():
        _, reward, over, *_ = game.last(observe=False)
        rewards[side].append(reward)
        for index in [None] if over else Menu(game.view()).indices(agent.choose(game.view())):
            game.step(index)
            if index == MORE:
                rewards[side].append(game.last(observe=False)[1])
    won = 1 + lead(game.fight, game.fight.winner) / 2
    assert sorted(map(sum, rewards.values())) == pytest.approx([-won, won])
    assert all(np.count_nonzero(some) > 2 for some in rewards.values())


def test_the_lead_is_in_health_and_objectives():
    fight = Encounter.from_toml(GUARD_ROOM, 1)
    assert lead(fight, "red") == 0
    play_out(fight, {"red": make_agent("greedy", 1), "blue": Waiter()})
    assert lead(fight, "red") == 1 == -lead(fight, "blue")


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def test_an_opponent_is_a_name_a_class_an_agent_or_a_function_or_is_drawn_from_those():
    asked = set()

    class Noted(Waiter):
        def choose(self, view):
            asked.add(getattr(self, "label", "class"))
            return super().choose(view)

        def close(self, outcome):
            assert not hasattr(self, "label"), "an agent that was lent is its owner's to close"

    (lent := Noted()).label = "agent"
    pool = [Noted, lent, lambda view: asked.add("function") or view.legal_actions[0]]
    game = solo("duel", opponent=pool)
    for seed in range(10):
        episode(game, seed)
    assert asked == {"class", "agent", "function"}
    pool[:] = ["tactician"]
    assert episode(game, 1, Waiter().choose)[-1] == -1


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"spaces": "portible"}, UnknownNameError, "did you mean 'portable'"),
        ({"scenario": ["duel", "arena"]}, GloamError, 'spaces="portable"'),
        ({"scenario": ["duel", "dual"]}, GloamError, "dual"),
        ({"scenario": []}, GloamError, "list of scenarios is empty"),
        ({"ruleset": ["standard", "standerd"]}, GloamError, "standerd"),
        ({"opponent": ["greedy", "gredy"]}, UnknownNameError, "gredy"),
        ({"scenario": lambda seed: None}, GloamError, "a scenario is a name"),
        ({"opponent": 3}, GloamError, "an opponent is"),
        ({"opponent": []}, GloamError, "list of opponents is empty"),
        ({"shaping": "health"}, GloamError, "shaping is a number"),
        ({"shaping": float("nan")}, GloamError, "shaping is a number"),
    ],
)
def test_mistakes_are_named_at_once(options, error, cause):
    with pytest.raises(error, match=cause):
        SoloEnv(**options)


def test_a_policy_plays_as_a_bot_on_any_map_and_can_turn_pages():
    random, turned = Random(1), []

    def policy(observation, mask):
        assert (observation.shape, mask.dtype) == ((SIZE,), bool)
        turned.append(mask[MORE] and random.random() < 0.2)
        return np.array(MORE) if turned[-1] else random.choice(mask.nonzero()[0])

    for name in ("duel", "tutorial"):
        fight = Encounter.load(name, 1)
        play_out(
            fight,
            dict(zip(fight.sides, [as_agent(policy)(), make_agent("greedy", 1)], strict=True)),
        )
        assert fight.is_over
    assert any(turned)
    with pytest.raises(GloamError, match="a policy is a function"):
        as_agent("ppo.zip")
    with pytest.raises(TypeError, match="whole number"):
        as_agent(lambda *_: (0, None))().choose(knights_turn(GUARD_ROOM))
