"""Lights that burn down, and shots that are held for an enemy who appears."""

import pytest

from gloam.agents.tactics import Tactician
from gloam.components.fuel import Fuel
from gloam.engine import Encounter, Move, Playback, Use
from support.arena import Arena, ann, bob, column, define, under

STUB = define("lights", "stub", extends="torch", fuel=3)
GLOWSTONES = [{"kind": "glowstone", "at": at} for at in ((6, 1), (0, 1))]


def fuel(fight):
    return [(owner, left.rounds) for owner, left in fight.view("red").query(Fuel)]


@pytest.mark.rule("LIT-14")
def test_a_light_burns_for_its_fuel_and_is_gone_but_one_without_any_burns_on():
    fight = Arena(ann(light=STUB), bob(at=(28, 6), light="torch"), ambient="darkness")
    assert fuel(fight) == [(1, 3)]
    assert fight.to_round(3).light(1, 1) == "normal" and fuel(fight) == [(1, 1)]
    assert fight.to_round(4).light(1, 1) == "darkness" and not fuel(fight)
    assert not fight["ann"].light.kind and not fight.can("kindle")
    assert fight.to_round(9)["bob"].light.lit


@pytest.mark.rule("LIT-14")
def test_fuel_is_saved_by_dousing_and_goes_where_the_light_goes():
    fight = Arena(ann(light=STUB), bob(at=(28, 6)), ambient="darkness").to_round(2)
    assert fuel(fight.use("douse").to_round(5)) == [(1, 2)]
    assert fuel(fight.use("kindle").use("drop-light")) == [((1, 1), 2)]
    assert fuel(fight.to_round(6).use("take-light", (1, 1))) == [(1, 1)]
    view = fight.use("drop-light").view()
    assert view.sample(1).view("red").to_json() == view.to_json()
    assert Encounter.from_json(fight.encounter.to_json()).digest() == fight.encounter.digest()
    assert not fight.to_round(7).view().lamps


@pytest.mark.rule("LIT-14")
def test_fuel_is_on_the_card_of_those_who_see_the_bearer():
    fight = Arena(ann(light=STUB, lit=False), bob(at=(28, 6)), ambient="darkness")
    labels = {}
    for side in ("red", "blue"):
        playback = Playback(fight.encounter.replay, side)
        while playback.step():
            pass
        labels[side] = [b.label for one in playback.scene.figures.values() for b in one.badges]
    assert labels == {"red": ["Light for 3 rounds"], "blue": []}
    assert fuel(fight.use("drop-light")) == [((1, 1), 3)] and not fight.view("blue").query(Fuel)


@pytest.mark.parametrize(("light", "douses"), [(STUB, True), ("torch", False)])
def test_the_tactician_saves_fuel_at_dusk_while_no_enemy_is_near(light, douses):
    view = Arena(ann(light=light), bob(at=(28, 6)), tiles=column(9), ambient="dim").view()
    assert (Tactician(1).choose(view) == Use("douse")) == douses


@pytest.mark.parametrize(("light", "kindles"), [(STUB, False), ("torch", True)])
def test_the_tactician_does_not_burn_its_last_fuel_in_searching(light, kindles):
    fight = Arena(ann(light=light, lit=False), bob(at=(28, 6)), tiles=column(9), ambient="darkness")
    assert (Use("kindle") in played(fight.encounter, 7)) == kindles


def played(fight, rounds, foes_go=None):
    """What the tactician does for red. The others only walk to a cell, if one is given."""
    agent, chosen = Tactician(1), []
    while fight.round <= rounds:
        view = fight.view(fight.side_to_act)
        if view.side == "red":
            chosen.append(action := agent.choose(view))
        else:
            action = foes_go if foes_go in view.legal_actions else view.legal_actions[0]
        fight.apply(action)
    return chosen


def waiting(ruleset="standard", **keys):
    fight = Arena(ann(items=["longbow"]), bob(at=(14, 1)), ruleset=ruleset, **keys)
    return fight.use("ready-shot").turn_of("bob")


@pytest.mark.rule("ACT-19")
@under()
def test_a_readied_shot_meets_an_enemy_who_steps_into_light_and_works_once(ruleset):
    fight = waiting(ruleset, ambient="darkness", lights=[{"kind": "glowstone", "at": (6, 1)}])
    assert not fight.move((11, 1)).offered("ann")
    assert len(fight.move((10, 1), taking=["ready-shot"]).damage) == 1
    assert not fight.move((8, 1)).offered("ann")


@pytest.mark.rule("ACT-19")
def test_a_readied_shot_that_is_held_back_is_offered_again_only_in_better_light():
    fight = waiting(ambient="darkness", lights=[{"kind": "glowstone", "at": (6, 1)}])
    offers = [bool(fight.move((x, 1)).offered("ann")) for x in (10, 9, 8)]
    assert offers == [True, False, True]


@pytest.mark.rule("ACT-19")
def test_a_readied_shot_waits_for_range_and_a_line_and_lapses():
    assert waiting().move((13, 1)).offered("ann") == {"ready-shot"}
    assert not waiting(tiles=column(7)).move((9, 1)).offered("ann")
    assert not waiting().turn_of("ann").turn_of("bob").move((13, 1)).offered("ann")


@pytest.mark.parametrize(
    ("keys", "warnings"),
    [
        ({}, [13]),
        ({"ambient": "darkness", "lights": GLOWSTONES}, [13, 10, 8]),
        ({"ambient": "darkness", "lights": GLOWSTONES, "light": "torch"}, [13]),
        ({"readies": False}, []),
    ],
)
def test_a_move_warns_of_each_step_at_which_a_readied_shot_could_come(keys, warnings):
    keys = dict(keys)
    mover, readies = bob(at=(14, 1), light=keys.pop("light", "")), keys.pop("readies", True)
    fight = Arena(ann(items=["longbow"]), mover, **keys)
    fight = (fight.use("ready-shot") if readies else fight).turn_of("bob")
    assert [(*at, foe.name) for at, foe in fight.view().provokes(Move((8, 1)))] == [
        (x, 1, "ann") for x in warnings
    ]
    assert {x for x in range(13, 7, -1) if fight.move((x, 1)).offered("ann")} <= set(warnings)


def test_the_tactician_readies_a_shot_when_it_lies_in_wait_and_looses_it():
    archer = ann(items=["longbow"], armed=False, walk=0, statuses={"hidden": 0})
    lights = [{"kind": "glowstone", "at": (6, 1)}]
    fight = Arena(archer, bob(at=(14, 1)), ambient="darkness", lights=lights).encounter
    uses = [action for action in played(fight, 1, Move((9, 1))) if isinstance(action, Use)]
    assert uses == [Use("ready-shot"), Use("ready-shot", (10, 1))]
