"""Each test sets one small problem with made-up content, which the tactician has never seen."""

import pytest
import tomli_w

from gloam.agents import make_agent
from gloam.engine import Encounter, Offer, Use

FIRST = [{"stat": "initiative", "amount": 99}]


def attack(dice="2d6+4", tags=("basic", "weapon"), **more):
    effects = [{"type": "damage", "dice": dice}]
    return {"tags": list(tags), "target": "enemy", "against": "parry", "effects": effects} | more


ABILITIES = {
    "jab": attack(tags=("basic", "weapon", "melee")),
    "dart": attack(range=8),
    "smite": attack("6d6", tags=("basic",), range=8, energy=3),
    "blast": attack(
        "4d6", tags=("advanced",), range=8, target="cell", area={"shape": "burst", "size": 1}
    ),
    "balm": {
        "tags": ["basic"],
        "target": "ally",
        "range": 5,
        "effects": [{"type": "heal", "dice": "12"}],
    },
    "drench": attack(
        range=8, tags=("basic",), effects=[{"type": "inflict", "status": "soaked", "turns": 3}]
    ),
    "zap": attack(
        range=8,
        tags=("advanced",),
        effects=[{"type": "inflict", "status": "electrified", "turns": 2}],
    ),
    "flare": {
        "tags": ["basic"],
        "target": "cell",
        "range": 9,
        "effects": [{"type": "light", "light": "lamp"}],
    },
    "call": {
        "tags": ["advanced"],
        "target": "cell",
        "range": 3,
        "uses": 1,
        "effects": [{"type": "summon", "kind": "foe"}],
    },
}


def one(kind, side, x, y, **more):
    return {"kind": kind, "side": side, "at": [x, y]} | more


def problem(
    abilities,
    others,
    rows=("." * 14,) * 7,
    ruleset="standard",
    hero=(),
    at=(1, 3),
    placed=(),
    **more,
):
    kinds = {
        "hero": {"abilities": abilities, "modifiers": FIRST, "energy": 3} | dict(hero),
        "foe": {"abilities": ["jab"], "health": 50},
        "sniper": {"abilities": ["dart"]},
    }
    scenario = {
        "map": "\n".join(rows),
        "creatures": [one("hero", "red", *at, **dict(placed)), *others],
        "define": {"abilities": ABILITIES, "creatures": kinds},
    }
    return Encounter.from_toml(tomli_w.dumps(scenario | more), 1, ruleset)


def turn(fight, name="tactician", rounds=1):
    """Red's actions in its first rounds. Blue stands by, but takes any Defend it is offered."""
    agent, actions = make_agent(name, 1), []
    while not fight.is_over and fight.round <= rounds:
        view = fight.view(fight.side_to_act)
        if view.side == "red":
            actions.append(agent.choose(view))
            fight.apply(actions[-1])
        else:
            fight.apply(
                Use("defend") if Use("defend") in view.legal_actions else view.legal_actions[0]
            )
    return actions


def uses(actions, *names):
    return [action for action in actions if isinstance(action, Use) and action.ability in names]


def test_it_focuses_on_the_wounded():
    fight = problem(["dart"], [one("foe", "blue", 8, 2), one("foe", "blue", 9, 4, health=20)])
    assert uses(turn(fight), "dart")[0].at == (9, 4)


def test_it_heals_an_ally_in_need_and_not_a_whole_one():
    allies = [one("foe", "red", 2, 2), one("foe", "red", 2, 4, health=5)]
    fight = problem(["balm"], [*allies, one("foe", "blue", 13, 3)])
    assert uses(turn(fight), "balm")[0].at == (2, 4)


def test_it_catches_two_enemies_in_an_area_and_spares_a_friend():
    foes = [one("foe", "blue", 6, 2), one("foe", "blue", 6, 4), one("foe", "blue", 8, 6)]
    fight = problem(["blast"], [*foes, one("foe", "red", 7, 6)])
    assert uses(turn(fight), "blast")[0].at == (6, 3)


def test_it_soaks_only_when_a_follow_up_would_be_doubled():
    def drenches(abilities):
        return bool(uses(turn(problem(abilities, [one("foe", "blue", 9, 3)])), "drench"))

    assert (drenches(["drench", "zap"]), drenches(["drench"])) == (True, False)


def test_it_electrifies_the_soaked_before_the_dry():
    foes = [one("foe", "blue", 8, 2), one("foe", "blue", 9, 4, statuses={"soaked": 3})]
    assert uses(turn(problem(["zap"], foes)), "zap")[0].at == (9, 4)


def test_it_shoots_and_then_steps_out_of_the_line_of_fire():
    rows = ["." * 14] * 4 + ["..#" + "." * 11] * 3
    fight = problem(["dart"], [one("sniper", "blue", 9, 3)], rows)
    assert len(uses(turn(fight), "dart")) == 2
    view = fight.view("blue")
    assert not view.enemies


def test_it_lights_an_enemy_in_the_gloom_before_it_shoots():
    allies = [one("sniper", "red", 1, y) for y in (1, 2, 4, 5)]
    fight = problem(["dart", "flare"], [*allies, one("foe", "blue", 9, 3)], ambient="dim")
    assert uses(turn(fight), "dart", "flare")[0] == Use("flare", (9, 3))


def test_it_puts_its_torch_out_to_cross_the_dark_and_lights_it_if_the_search_drags_on():
    rows = ["." * 30, "#" * 30, "." * 30]
    fight = problem(
        ["jab"],
        [one("foe", "blue", 29, 2)],
        rows,
        at=(0, 0),
        placed={"light": "torch"},
        ambient="darkness",
    )
    assert uses(turn(fight, rounds=12), "douse", "kindle") == [Use("douse"), Use("kindle")]


def test_it_searches_for_one_who_hid_before_its_eyes():
    fight = problem(
        ["dart"],
        [one("foe", "blue", 13, 3, statuses={})],
        ambient="dim",
        hero={
            "modifiers": [{"stat": "initiative", "amount": -99}],
            "attributes": {"perception": -20},
        },
    )
    fight.apply(Use("hide"))
    assert uses(turn(fight), "search")


def test_it_hides_with_actions_to_spare():
    fight = problem(
        ["jab"], [one("sniper", "blue", 13, 3)], ambient="dim", hero={"speed": {"walk": 1}}
    )
    assert uses(turn(fight), "hide")


def test_it_summons_and_commands():
    actions = turn(problem(["call"], [one("foe", "blue", 8, 3)]))
    assert [use.ability for use in uses(actions, "call", "command", "jab")] == [
        "call",
        "command",
        "jab",
    ]


def test_it_baits_defend_with_a_plain_attack():
    def opener(ruleset):
        return uses(
            turn(problem(["dart", "smite"], [one("foe", "blue", 8, 3)], ruleset=ruleset)),
            "dart",
            "smite",
        )[0]

    assert (opener("standard").ability, opener("two-action").ability) == ("smite", "dart")


def test_it_spends_luck_on_a_heavy_blow_and_not_on_a_feeble_one():
    def spends(dice):
        define = {"abilities": ABILITIES | {"dart": attack(dice, range=8)}}
        kinds = {
            "hero": {"abilities": ["dart"], "modifiers": FIRST, "attributes": {"luck": 2}},
            "foe": {},
        }
        fight = problem([], [one("foe", "blue", 8, 3)], define=define | {"creatures": kinds})
        fight.apply(fight.view("red").legal_actions[0])
        fight.apply(Use("dart", (8, 3)))
        assert isinstance(fight.view("red").decision, Offer)
        return make_agent("tactician", 1).choose(fight.view("red")) == Use("luck")

    assert (spends("6d6"), spends("1")) == (True, False)


def test_it_hunts_toward_a_shout_in_the_dark():
    fight = problem(
        ["jab"],
        [one("foe", "blue", 11, 0)],
        at=(1, 6),
        ambient="darkness",
        hero={"modifiers": [{"stat": "initiative", "amount": -99}]},
    )
    fight.apply(Use("shout"))
    assert uses(turn(fight, rounds=2), "jab")


def test_it_flees_a_lost_fight_and_stays_in_an_even_one():
    def ends(health, foes):
        rows = [">" + "." * 13] * 7
        others = [one("foe", "blue", 13, y) for y in range(foes)]
        fight = problem(["jab"], others, rows, at=(4, 3), placed={"health": health})
        turn(fight)
        return fight.creatures[0].health.state

    assert (ends(5, 3), ends(50, 1)) == ("fled", "conscious")


def test_temperaments_make_one_side_play_three_ways_unless_an_agent_is_named_for_it():
    def columns(agent):
        troop = [
            one("foe", "red", 12, y, agent=name, health=20)
            for y, name in enumerate(["brute", "guard", "coward"])
        ]
        fight = problem(["dart"], [*troop, one("sniper", "blue", 27, 1)], ["." * 28] * 7)
        turn(fight, agent, rounds=3)
        return [creature.at.x for creature in fight.creatures[1:4]]

    brute, guard, coward = columns("cast")
    assert (brute >= 26, 12 <= guard <= 16, coward < 12) == (True, True, True)
    assert min(columns("greedy")) > 20


@pytest.mark.parametrize("name", ["greedy", "tactician", "search:simulations=4"])
def test_it_does_not_blow_itself_up_for_a_small_gain(name):
    def blasts(recoil):
        effects = [
            {"type": "damage", "dice": "20"},
            {"type": "damage", "dice": recoil, "on": "self"},
        ]
        kinds = {"hero": {"abilities": ["jab", "burst"], "modifiers": FIRST}, "foe": {}}
        define = {"abilities": ABILITIES | {"burst": attack(effects=effects)}, "creatures": kinds}
        return bool(
            uses(turn(problem([], [one("foe", "blue", 2, 3)], define=define), name), "burst")
        )

    assert (blasts("60"), blasts("1")) == (False, True)
