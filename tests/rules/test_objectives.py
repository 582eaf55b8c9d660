"""Objectives, prizes and conceding."""

import json

import pytest

from gloam.components.events import PrizeChanged
from gloam.engine import TRUTH, Concede, Encounter, Playback, View, action_from_json
from support.arena import (
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    ben,
    bob,
    cat,
    column,
    effect,
    kind,
    under,
)
from support.invariants import check_replay, check_sample

ZONES = {"altar": {"from": (0, 0), "to": (2, 2)}, "gate": {"from": (6, 2), "to": (5, 0)}}
IDOL = [{"name": "idol", "at": (2, 2)}]


def goal(type_, side="red", **keys):
    return {"type": type_, **({"side": side} if side else {}), **keys}


def fight_for(objectives, *creatures, **keys):
    return Arena(*creatures or (ann(), ben()), objectives=objectives, zones=ZONES, **keys)


def result(fight):
    outcome = fight.encounter.outcome
    return outcome and (outcome.winner, outcome.reason, fight.round)


def done(fight, side="red"):
    return [(one.side, one.done) for one in fight.view(side).objectives]


@pytest.mark.rule("OBJ-1", "OBJ-2")
@under()
def test_a_side_that_holds_a_zone_for_long_enough_wins(ruleset):
    fight = fight_for(
        [goal("hold", None, zone="altar", rounds=3)], ruleset=ruleset, tiles=column(9)
    )
    assert done(fight.to_round(3), "blue") == [("red", 2), ("blue", 0)]
    assert result(fight.finish()) == ("red", "objectives", 3)
    check_replay(fight.encounter)


@pytest.mark.rule("OBJ-2")
def test_only_the_conscious_hold_or_contest_and_no_summons_nor_the_hidden():
    def points(*creatures, then=lambda fight: fight):
        fight = fight_for([goal("hold", zone="altar", rounds=9)], *creatures, ambient="darkness")
        return done(then(fight).to_round(2))[0][1]

    call = ability("call", "costless", effect("summon", kind=kind("imp")))
    assert points(ann(), bob()) == points(ann(statuses={"hidden": 0}), ben()) == 0
    assert points(ann(at=(0, 0)), bob(statuses={"hidden": 0})) == 1
    assert points(ann(SLAY), bob(), ben(), then=lambda fight: fight.use("slay", "bob")) == 1
    assert points(ann(call, at=(3, 3)), ben(), then=lambda fight: fight.use("call")) == 0


@pytest.mark.rule("OBJ-1", "RND-7")
def test_every_objective_must_be_met_and_points_decide_at_the_limit():
    both = [goal("hold", zone="altar", rounds=1), goal("defeat", who="Ben")]
    fight = fight_for(both, ann(wounded_to=1), ben(), round_limit=3).finish()
    assert result(fight) == ("red", "points", 3)
    tied = fight_for([goal("survive", None, rounds=2)], ann(), ben()).use("bow", "ben").finish()
    assert result(tied) == ("red", "objectives", 2)


@pytest.mark.rule("OBJ-3")
def test_reaching_counts_for_the_one_who_is_named_as_a_round_ends():
    escort = [goal("reach", zone="gate", who="amy")]
    fight = fight_for(escort, ann(), amy(), ben()).move((5, 1)).to_round(2).turn_of("amy")
    assert not result(fight.move((5, 2))) and result(fight.finish()) == ("red", "objectives", 2)


@pytest.mark.rule("OBJ-3", "PRZ-1")
@under()
def test_a_thief_who_gets_out_with_the_prize_wins(ruleset):
    theft = [goal("reach", zone="gate", carrying="Idol")]
    fight = fight_for(theft, prizes=IDOL, tiles={(5, 1): ">"}, ruleset=ruleset)
    assert fight.view("blue").prizes == {"idol": (2, 2)}
    fight.use("take-prize", (2, 2))
    assert fight.view("blue").prizes == {} and fight["ann"].prizes == ("idol",)
    fight.move((5, 1)).use("flee").finish()
    assert result(fight) == ("red", "objectives", 1) and fight.state("ann") == "fled"
    assert not result(fight_for(theft, prizes=IDOL).move((5, 1)).to_round(3))


@pytest.mark.rule("PRZ-1", "PRZ-2", "PRZ-3")
def test_a_prize_is_stolen_dropped_and_lost_on_falling():
    fight = fight_for([], ann(SLAY), bob(), ben(), prizes=IDOL)
    assert not fight.can("steal-prize", "bob") and not fight.can("drop-prize")
    fight.use("take-prize", (2, 2)).turn_of("bob").use("steal-prize", "ann")
    assert (fight["ann"].prizes, fight["bob"].prizes) == ((), ("idol",))
    assert fight.use("drop-prize").view().prizes == {"idol": (2, 1)}
    fight.use("take-prize", (2, 1)).turn_of("ann").use("slay", "bob")
    assert fight.view().prizes == {"idol": (2, 1)} and fight.events(PrizeChanged)
    assert "take-prize" not in fight_for([]).view().abilities


@pytest.mark.rule("PRZ-2")
def test_a_side_does_not_learn_who_took_a_prize_unseen():
    def shown(taker):
        fight = fight_for([], ann(), amy(at=(1, 2)), ben(), prizes=IDOL, tiles=column(9))
        fight = fight if taker == "ann" else fight.turn_of(taker)
        return fight.use("take-prize", (2, 2)).turn_of("ben").view("blue").to_json()

    assert shown("ann") == shown("amy")


@pytest.mark.rule("OBJ-4")
def test_surviving_takes_the_whole_round():
    fight = fight_for([goal("survive", rounds=3)])
    assert done(fight.to_round(3)) == [("red", 2)]
    assert result(fight.finish()) == ("red", "objectives", 3) and done(fight) == [("red", 3)]


@pytest.mark.rule("OBJ-5")
def test_defeating_one_creature_is_enough_and_is_known_only_if_seen():
    hunt = [goal("defeat", None, who="bob")]
    fight = fight_for(hunt, ann(SLAY), bob(), ben()).use("slay", "bob")
    assert done(fight) == [("red", 1)] and result(fight.finish()) == ("red", "objectives", 1)
    poisoned = bob(at=(20, 1), wounded_to=1, statuses={"poison": 2})
    fight = fight_for(hunt, ann(), poisoned, ben(), tiles=column(9)).turn_of("ben")
    assert (done(fight, "red"), done(fight, "blue")) == ([("red", 0)], [("red", 1)])
    for viewpoint, met in ((TRUTH, True), ("red", False)):
        playback = Playback(fight.encounter.replay, viewpoint)
        playback.seek(len(playback.beats))
        assert [(one.text, one.met) for one in playback.scene.goals] == [("Defeat bob", met)]


@pytest.mark.rule("OBJ-6")
@pytest.mark.parametrize("lit", [True, False])
def test_every_lamp_in_a_zone_must_be_tended(lit):
    lights = [{"kind": "beacon", "at": at, "lit": not lit} for at in ((0, 0), (2, 2), (4, 4))]
    keys = {"lights": lights, "ambient": "darkness", "tiles": column(9)}
    fight = fight_for([goal("light", zone="altar", lit=lit)], **keys)
    assert [(one.done, one.needed) for one in fight.view("blue").objectives] == [(0, 2)]
    assert not fight.can("take-light", (0, 0))
    fight.use("tend-light", (0, 0)).to_round(2)
    assert (done(fight), done(fight, "blue")) == ([("red", 1)], [("red", 0)])
    assert result(fight.use("tend-light", (2, 2)).finish()) == ("red", "objectives", 2)


@pytest.mark.rule("OBJ-7")
def test_a_side_loses_as_soon_as_the_protected_falls_and_never_wins_by_that():
    fight = fight_for([goal("protect", "blue", who="bob")], ann(SLAY), bob(), ben())
    assert not result(fight.to_round(3))
    assert result(fight.use("slay", "bob")) == ("red", "unprotected", 3)


@pytest.mark.rule("OBJ-7", "OBJ-8")
def test_among_three_sides_the_loser_leaves_and_the_others_fight_on():
    goals = [goal("protect", "blue", who="bob"), goal("survive", "blue", rounds=1)]
    fight = fight_for(goals, ann(SLAY), bob(), ben(), cat()).use("slay", "bob")
    assert fight.state("ben") == "fled" and not result(fight.to_round(3))
    fight = fight_for([], ann(), ben(), cat()).apply(Concede())
    assert (fight.state("ann"), fight.actor, result(fight)) == ("fled", "ben", None)


@pytest.mark.rule("OBJ-5", "OBJ-8")
def test_one_who_is_down_stays_defeated_when_its_side_leaves():
    goals = [goal("protect", "blue", who="bob"), goal("defeat", who="bob")]
    fight = fight_for(goals, ann(SLAY), bob(), ben(), cat()).use("slay", "bob")
    assert result(fight.finish()) == ("red", "objectives", 1)


@pytest.mark.rule("OBJ-7")
def test_sides_that_fail_to_protect_at_the_same_moment_all_lose():
    goals = [goal("protect", side, who="bob") for side in ("blue", "red")]
    fight = fight_for(goals, ann(SLAY), bob(), ben()).use("slay", "bob")
    assert result(fight) == (None, "unprotected", 1)


@pytest.mark.rule("OBJ-8")
def test_no_event_brings_back_a_side_that_has_lost():
    spawn = [{"kind": kind("imp"), "side": side, "at": (9, 5)} for side in ("red", "blue")]
    fight = fight_for([], ann(), ben(), cat(), events=[{"when": {"round": 2}, "spawn": spawn}])
    assert [imp.side for imp in fight.apply(Concede()).to_round(3).all("imp")] == ["blue"]


@pytest.mark.rule("OBJ-8")
def test_conceding_is_always_legal_and_never_listed():
    fight = fight_for([])
    legal = fight.view().legal_actions
    assert Concede() in legal and Concede() not in list(legal)
    assert Concede() not in fight.view("blue").legal_actions
    assert result(fight.apply(action_from_json('{"type":"concede"}'))) == ("blue", "conceded", 1)
    check_replay(fight.encounter)


def test_objectives_go_into_json_samples_and_saves():
    goals = [goal("hold", None, zone="altar", rounds=2), goal("protect", who="ann")]
    fight = fight_for(goals, prizes=IDOL, tiles=column(9)).to_round(2).encounter
    view = fight.view("red")
    check_sample(view, 1)
    first = json.loads(view.to_json())["objectives"][0]
    assert (first["text"], first["done"], first["zone"]["to"]) == (
        "Hold the altar for 2 rounds",
        1,
        [2, 2],
    )
    for twin in (View.from_json(view.to_json()).sample(1), Encounter.from_json(fight.to_json())):
        while not twin.is_over:
            twin.apply(twin.view(twin.side_to_act).legal_actions[0])
        assert (twin.winner, twin.round) == ("red", 2)
