import pytest

from gloam.components.events import Damaged, Moved, Stopped
from support.arena import (
    BOW,
    SLAY,
    Arena,
    amy,
    ann,
    ben,
    bob,
    bolt,
    damage,
    effect,
    gives,
    spell,
    under,
    weapon,
)

CORRIDOR = {(x, y): "#" for x in range(30) for y in (0, 2)}
GUST = spell("gust", effect("push", cells=3))
HOOK = spell("hook", effect("push", cells=-3))


@pytest.mark.rule("MOV-1")
@under("standard", "two-action")
def test_a_move_covers_ones_speed_in_eight_directions(ruleset):
    fight = Arena(ann(at=(4, 4), walk=3), ben(), ruleset=ruleset, size=(30, 9))
    reached = {(x, y) for x in range(9) for y in range(9) if fight.can_move((x, y))}
    assert reached == {(x, y) for x in range(1, 8) for y in range(1, 8)} - {(4, 4)}
    assert fight.move((6, 6)).stride() == 1


@pytest.mark.rule("MOV-1")
def test_a_diagonal_counts_one_for_range():
    fight = Arena(ann(bolt("dart", damage(1), range=4)), bob(at=(5, 5)), ben(at=(6, 1)))
    assert (fight.can("dart", "bob"), fight.can("dart", "ben")) == (True, False)


@pytest.mark.rule("MOV-1")
@pytest.mark.parametrize("mode", ["walk", "fly"])
@pytest.mark.parametrize("wall", [(2, 1), (1, 2)])
def test_no_move_cuts_a_corner(mode, wall):
    fight = Arena(ann(**{mode: 1}), ben(), tiles={wall: "#"})
    assert (fight.can_move((2, 2), mode), fight.can_move((0, 0), mode)) == (False, True)


@pytest.mark.rule("MOV-1")
@pytest.mark.parametrize(("ground", "cost"), [(".", 1), (",", 2), (";", 3)])
def test_what_ground_costs(ground, cost):
    fight = Arena(ann(), ben(), tiles=CORRIDOR | {(x, 1): ground for x in range(2, 9)})
    assert fight.stride() == 6 // cost
    assert fight.move((2, 1)).stride() == max(min(2, 6 - cost), 6 // cost - 1)


@pytest.mark.rule("MOV-1")
def test_speed_is_never_below_zero():
    fight = Arena(ann(gives("fatigued", 3, amount=5)), ben(), ruleset="precision")
    fight.use("fatigued", "ben").turn_of("ben")
    assert fight.stride() == 0
    assert fight.to_round(2)["ben"].initiative.value == 0


@pytest.mark.rule("MOV-1")
def test_a_burst_is_round():
    blast = bolt("blast", damage(5), target="cell", area={"shape": "burst", "size": 2})
    fight = Arena(ann(blast), bob(at=(12, 4)), ben(at=(12, 5))).use("blast", (10, 3))
    assert (fight.health("bob"), fight.health("ben")) == (45, 50)


@pytest.mark.rule("MOV-1")
def test_allies_can_be_passed_but_not_enemies():
    fight = Arena(ann(), amy(at=(2, 1)), bob(at=(5, 1)), tiles=CORRIDOR)
    assert [x for x in range(2, 8) if fight.can_move((x, 1))] == [3, 4]


@pytest.mark.rule("MOV-1", "DMG-7")
def test_the_fallen_can_be_passed_but_not_stood_on():
    fight = Arena(ann(SLAY), bob(), ben(), tiles=CORRIDOR).use("slay", "bob")
    assert (fight.can_move((2, 1)), fight.can_move((3, 1))) == (False, True)


@pytest.mark.rule("MOV-2")
@pytest.mark.parametrize(
    ("mode", "cells", "walk", "fly"),
    [("walk", 6, 0, 4), ("walk", 2, 4, 8), ("fly", 2, 6, 8), ("fly", 7, 3, 3), ("fly", 10, 0, 0)],
)
def test_speeds_combine(mode, cells, walk, fly):
    fight = Arena(ann(walk=6, fly=10), ben()).move((1 + cells, 1), mode)
    assert (fight.stride("walk"), fight.stride("fly")) == (walk, fly)


@pytest.mark.rule("MOV-2")
def test_water_takes_a_swim_speed():
    lake = CORRIDOR | {(x, 1): "~" for x in range(4, 12)}
    fight = Arena(ann(walk=6, swim=3), ben(), tiles=lake).move((3, 1))
    assert not fight.can_move((4, 1))
    assert (fight.can_move((6, 1), "swim"), fight.can_move((7, 1), "swim")) == (True, False)


@pytest.mark.rule("MOV-3")
@under("standard", "two-action")
def test_leaving_reach_provokes_where_it_is_left(ruleset):
    fight = Arena(ann(at=(3, 1)), bob(), ruleset=ruleset, tiles=CORRIDOR)
    fight.move((6, 1), taking=["opportunity-attack"])
    blow, *steps = fight.events(Damaged | Moved)
    assert (blow.lost, [step.to for step in steps]) == (10, [(4, 1), (5, 1), (6, 1)])


@pytest.mark.rule("MOV-3", "ACT-11")
def test_in_precision_an_opportunity_attack_must_be_prepared():
    fight = Arena(ann(), bob(), ben(at=(1, 2)), ruleset="precision")
    assert fight.move((0, 0)).offered("bob") == set()
    fight.turn_of("ann").move((1, 1)).use("opportunity-attack").end_turn()
    assert fight.move((4, 1), taking=["opportunity-attack"]).health("bob") == 40


@pytest.mark.rule("MOV-3")
def test_an_opportunity_attack_is_a_reaction():
    fight = Arena(ann(), bob()).move((0, 1), taking=["opportunity-attack"])
    assert fight.move((1, 1)).move((0, 1)).offered("bob") == set()


@pytest.mark.rule("MOV-3")
def test_moving_within_reach_does_not_provoke():
    fight = Arena(ann(), bob(weapon("pike", 5, range=2)))
    assert fight.move((0, 1)).move((0, 3)).offered("bob") == set()
    assert fight.move((0, 4), taking=["opportunity-attack"]).damage == [5]


@pytest.mark.rule("MOV-3")
def test_without_a_melee_weapon_there_is_no_opportunity_attack():
    assert Arena(ann(), bob(BOW, armed=False)).move((0, 1)).offered("bob") == set()


@pytest.mark.rule("MOV-3")
def test_a_mover_who_is_felled_gets_no_farther():
    fight = Arena(ann(wounded_to=5), amy(), bob()).move((0, 1), taking=["opportunity-attack"])
    assert (fight.state("ann"), fight["ann"].at) == ("unconscious", (1, 1))


@pytest.mark.rule("MOV-3")
def test_a_move_stops_when_an_enemy_comes_into_view_and_keeps_the_rest():
    fight = Arena(ann(darkvision=5), bob(at=(8, 1)), ambient="darkness", tiles=CORRIDOR)
    fight.move((7, 1))
    assert [stop.reason for stop in fight.events(Stopped)] == ["enemy-in-view"]
    assert (fight["ann"].at, fight.stride()) == ((3, 1), 4)


@pytest.mark.rule("MOV-3")
def test_a_move_stops_at_an_unseen_enemy_in_the_way_and_keeps_the_rest():
    lurker = bob(at=(5, 1), statuses={"hidden": 0})
    fight = Arena(ann(), lurker, ambient="darkness", tiles=CORRIDOR).move((7, 1))
    assert [stop.reason for stop in fight.events(Stopped)] == ["way-blocked"]
    assert (fight["ann"].at, fight.stride()) == ((4, 1), 3)


@pytest.mark.rule("MOV-4")
@pytest.mark.parametrize(
    ("name", "start", "tiles", "end"),
    [
        ("gust", (2, 1), {}, (5, 1)),
        ("gust", (2, 2), {}, (5, 5)),
        ("gust", (2, 1), {(4, 1): "#"}, (3, 1)),
        ("hook", (6, 1), {}, (3, 1)),
        ("hook", (3, 1), {}, (2, 1)),
    ],
)
def test_pushing_and_pulling(name, start, tiles, end):
    fight = Arena(ann(GUST, HOOK), bob(at=start), tiles=tiles).use(name, "bob")
    assert (fight["bob"].at, fight.offered("ann")) == (end, set())


@pytest.mark.rule("MOV-4")
@pytest.mark.parametrize(("speed", "left"), [(6, 3), (5, 3), (8, 4)])
def test_standing_up_costs_half_ones_speed(speed, left):
    fight = Arena(ann(gives("prone")), bob(walk=speed)).use("prone", "bob").end_turn()
    assert fight.stride() == 0
    assert (fight.use("stand-up").stride(), fight.has("bob", "prone")) == (left, False)


@pytest.mark.rule("MOV-4")
def test_standing_up_needs_half_ones_speed_to_be_left():
    fight = Arena(ann(gives("prone")), ben()).move((7, 1)).use("prone", "ann")
    assert not fight.can("stand-up")


@pytest.mark.rule("MOV-4")
@under("standard", "precision")
@pytest.mark.parametrize(("at", "bonus"), [((2, 2), 1), ((3, 1), 0)])
def test_adjacent_attackers_get_one_against_the_prone(ruleset, at, bonus):
    fight = Arena(ann(), bob(at=at, statuses={"prone": 0}), ruleset=ruleset)
    assert fight.use("bow", "bob").bonus == bonus
