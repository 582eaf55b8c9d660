"""Tags, and what a turn holds."""

from itertools import permutations

import pytest

from gloam.components.events import Spoke, Used
from gloam.engine import Use
from support.arena import (
    CLEANSE,
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    any_dice,
    ben,
    bob,
    bolt,
    cat,
    column,
    damage,
    effect,
    gives,
    inflict,
    item,
    under,
)

RIPOSTE = bolt("riposte", damage(4), tags="reaction", trigger="hit")
DRILL = (
    ability("advanced", "advanced"),
    ability("basic", "basic"),
    ability("double", "basic", basic_actions=2),
    ability("minor", "basic minor"),
    ability("full", "full-turn combat"),
    ability("untagged", "combat"),
    ability("other", "combat"),
    ability("free", "combat free"),
    RIPOSTE,
)
DARTS = [bolt(f"dart{n}", damage(1)) for n in range(3)]
PIERCE = bolt("pierce", damage(7), tags="costless undefendable")


def fits(ruleset, turn):
    """Whether one turn holds these. `step` moves one cell, and `run` two speeds' worth."""
    fight = Arena(ann(*DRILL), ben(), ruleset=ruleset)
    for name in turn.split():
        cells = {"step": 1, "run": 12}.get(name, 0)
        to = (fight["ann"].at.x + cells, 1)
        if not (fight.can_move(to) if cells else fight.can(name)):
            return False
        fight.move(to) if cells else fight.use(name)
    return True


def limits(*turns):
    """Each turn fits but for its last act."""
    return pytest.mark.parametrize("turn", turns)


def just_too_much(ruleset, turn):
    return fits(ruleset, turn.rpartition(" ")[0]) and not fits(ruleset, turn)


@pytest.mark.rule("ACT-1")
def test_a_standard_turn_holds_its_slots_in_any_order():
    for turn in set(permutations(["advanced", "basic", "basic", "untagged", "step"])):
        assert fits("standard", " ".join(turn)), turn


@pytest.mark.rule("ACT-1", "ACT-4")
@limits(
    "advanced advanced",
    "basic minor basic",
    "double basic",
    "basic double",
    "untagged other",
    "free untagged",
    "run",
)
def test_a_standard_turn_holds_no_more(turn):
    assert just_too_much("standard", turn)


@pytest.mark.rule("ACT-1")
def test_unused_slots_are_not_saved():
    fight = Arena(ann(*DRILL), ben()).turn_of("ann").use("advanced").use("double")
    assert (fight.can("advanced"), fight.can("basic"), fight.stride()) == (False, False, 6)


@pytest.mark.rule("ACT-2")
def test_the_reaction_answers_its_trigger_outside_ones_turn():
    fight = Arena(ann(), bob(RIPOSTE))
    assert fight.use("sword", "bob", taking=["riposte"]).damage == [10, 4]
    assert fight.use("sword", "bob", taking=["riposte"]).damage == [10]
    assert not fight.end_turn().can("riposte", "ann")


@pytest.mark.rule("ACT-2")
def test_a_reaction_is_not_offered_without_its_trigger():
    fight = Arena(ann(), bob(RIPOSTE, parry=90)).use("sword", "bob")
    assert (fight.misses, fight.offered("bob")) == (["roll"], set())


@pytest.mark.rule("ACT-2")
def test_the_reaction_comes_back_at_the_end_of_ones_turn():
    fight = Arena(ann(RIPOSTE), bob(RIPOSTE)).use("sword", "bob", taking=["riposte"])
    fight.end_turn().use("sword", "ann", taking=["riposte"])
    assert (fight.damage, fight.offered("bob")) == ([10, 4], set())
    assert fight.end_turn().use("sword", "bob").offered("bob") == {"riposte"}


@pytest.mark.rule("ACT-3")
@limits(
    *(f"{name} full" for name in ("advanced", "basic", "untagged", "step")),
    *(f"full {name}" for name in ("advanced", "basic", "untagged", "step", "full")),
)
def test_a_full_turn_needs_and_spends_every_slot(turn):
    assert just_too_much("standard", turn)


@pytest.mark.rule("ACT-3")
def test_a_full_turn_needs_the_reaction():
    fight = Arena(ann(), bob(*DRILL)).use("sword", "bob", taking=["riposte"]).end_turn()
    assert not fight.can("full")
    assert fight.turn_of("bob").can("full")


@pytest.mark.rule("ACT-3")
def test_a_full_turn_spends_the_reaction():
    heave = bolt("heave", damage(1), tags="full-turn combat")
    fight = Arena(ann(heave, RIPOSTE), bob(RIPOSTE)).use("heave", "bob", taking=["riposte"])
    assert (fight.damage, fight.offered("ann")) == ([1, 4], set())


@pytest.mark.rule("ACT-3")
@under("standard", "precision")
def test_an_action_that_grants_actions_is_spent_like_any_other(ruleset):
    rally = ability("rally", "advanced", effect("grant-actions", count=1))
    assert not Arena(ann(rally, *DRILL), ben(), ruleset=ruleset).use("rally").can("full")


@pytest.mark.rule("ACT-4")
def test_a_door_takes_the_free_action():
    fight = Arena(ann(*DRILL), ben(), tiles={(2, 1): "+"}).use("operate", (2, 1))
    assert fight.can_move((2, 1))
    assert [fight.can(name) for name in ("untagged", "double", "advanced")] == [False, True, True]


@pytest.mark.rule("ACT-4")
def test_a_lever_takes_the_free_action():
    levers = [{"at": (0, 1), "operates": [(3, 1)]}]
    fight = Arena(ann(*DRILL), ben(), tiles={(0, 1): "!", (3, 1): "="}, levers=levers)
    assert not fight.can_move((3, 1))
    assert fight.use("operate", (0, 1)).can_move((3, 1))
    assert [fight.can(name) for name in ("untagged", "double", "advanced")] == [False, True, True]


@pytest.mark.rule("ACT-4")
def test_pushing_a_crate_is_advanced():
    fight = Arena(ann(*DRILL), ben(), tiles={(2, 1): "x"}).use("push-crate", (2, 1))
    assert (fight.can_move((2, 1)), fight.can_move((3, 1))) == (True, False)
    assert [fight.can(name) for name in ("untagged", "double", "advanced")] == [True, True, False]


@pytest.mark.rule("ACT-4")
def test_a_gate_does_not_close_on_a_creature():
    levers = [{"at": (0, 1), "operates": [(3, 1), (3, 2)]}]
    tiles = {(0, 1): "!", (3, 1): "-", (3, 2): "-"}
    fight = Arena(ann(), bob(at=(3, 1)), tiles=tiles, levers=levers).use("operate", (0, 1))
    assert [fight.view().terrain[3, y].name for y in (1, 2)] == ["open-gate", "gate"]


@pytest.mark.rule("ACT-5")
@under()
@pytest.mark.parametrize(("keys", "turns"), [({}, 2), ({"turns": 3}, 3), ({"turns": 1}, 1)])
def test_a_roleplay_ability_takes_whole_turns(ruleset, keys, turns):
    rite = ability("rite", "roleplay", effect("heal", dice="5"), **keys)
    fight = Arena(ann(rite, wounded_to=10), bob(), ruleset=ruleset).use("rite")
    if turns == 1:
        assert not fight.can("sword", "bob")
        assert fight.stride() == (6 if ruleset == "two-action" else 0)  # ACT-7: moving is free
        fight.end_turn()
    for _ in range(turns - 1):
        assert (fight.actor, fight.health("ann")) == ("bob", 10)
        fight.end_turn()
    assert (fight.round, fight.actor, fight.health("ann")) == (turns, "bob", 15)


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize("status", ["paralysis", "sleep", "stunned"])
def test_a_roleplay_ability_is_lost_if_its_user_cannot_act(status):
    rite = ability("rite", "roleplay", effect("heal", dice="5"))
    fight = Arena(ann(rite, wounded_to=10), bob(gives(status), CLEANSE)).use("rite")
    assert fight.use(status, "ann").use("cleanse", "ann").to_round(4).health("ann") == 10


@pytest.mark.rule("ACT-6")
@limits(
    "advanced advanced basic",
    "basic basic advanced",
    "double double basic",
    "minor untagged basic",
    "untagged untagged other",
    "free basic basic basic",
    "basic basic free free",
    "full basic",
    "basic full",
)
def test_two_actions(turn):
    assert just_too_much("two-action", turn)


@pytest.mark.rule("ACT-6")
def test_an_effect_can_grant_more_actions():
    surge = ability("surge", "free", effect("grant-actions", count=1))
    fight = Arena(ann(surge), bob(), ruleset="two-action").use("surge")
    fight.use("sword", "bob").use("sword", "bob").use("sword", "bob")
    assert (fight.health("bob"), fight.can("sword", "bob")) == (20, False)


@pytest.mark.rule("ACT-6")
def test_an_ability_costs_an_action_on_top_of_its_energy():
    zap = bolt("zap", damage(1), tags="advanced", energy=3)
    fight = Arena(ann(zap, energy=5), bob(), ruleset="two-action").use("zap", "bob")
    assert (fight["ann"].energy.current, fight.can("zap", "bob")) == (2, False)
    assert not fight.use("sword", "bob").can("sword", "bob")


@pytest.mark.rule("ACT-6")
@pytest.mark.parametrize(
    ("name", "at"), [("operate", (0, 1)), ("quaff", None), ("command", "amy"), ("hide", None)]
)
def test_other_acts_take_one_of_two_actions(name, at):
    potion = item("potion", "slotless", abilities=[ability("quaff", "basic")])
    hero = ann(*DRILL, items=[potion], skills={"concealment": 1})
    fight = Arena(hero, amy(master="ann"), ben(), ruleset="two-action", tiles={(0, 1): "!"})
    if fight.use(name, at).actor == "amy":
        fight.end_turn()
    assert not fight.use("basic").can("basic")


@pytest.mark.rule("ACT-1")
@pytest.mark.parametrize(
    ("name", "at"), [("bow", "ben"), ("command", "amy"), ("hide", None), ("search", None)]
)
def test_attacking_commanding_hiding_and_searching_are_basic(name, at):
    fight = Arena(ann(*DRILL), amy(master="ann"), ben())
    if fight.use(name, at).actor == "amy":
        fight.end_turn()
    assert not fight.use("basic").can("basic")
    assert fight.can("advanced")


@pytest.mark.rule("ACT-7")
def test_talking_and_moving_are_free_in_two_action():
    assert fits("two-action", "shout step basic step basic step")
    assert fits("two-action", "step full step shout")
    assert just_too_much("two-action", "step " * 6 + "step")


@pytest.mark.rule("ACT-7")
@under("standard", "two-action")
def test_what_costs_nothing_is_allowed_once_a_turn(ruleset):
    fight = Arena(ann(), bob(), ruleset=ruleset).use("shout")
    assert not fight.can("shout")
    assert fight.turn_of("ann").can("shout")


@pytest.mark.rule("ACT-8")
@under()
def test_defend_negates_all_of_one_ability(ruleset):
    curse = bolt("curse", damage(9), inflict("poison"), effect("push", cells=2))
    fight = Arena(ann(), bob(curse), ruleset=ruleset)
    if ruleset != "two-action":
        fight.use("guard")
    fight.end_turn().use("curse", "ann", taking=["defend"])
    assert (fight.health("ann"), fight.statuses("ann"), fight["ann"].at) == (50, {}, (1, 1))
    assert fight.use("sword", "ann").damage == [10]


@pytest.mark.rule("ACT-8", "ACT-9")
@under()
def test_an_undefendable_ability_passes_and_leaves_the_defence(ruleset):
    fight = Arena(ann(), bob(PIERCE), ruleset=ruleset)
    if ruleset != "two-action":
        fight.use("guard")
    assert fight.end_turn().use("pierce", "ann", taking=["defend"]).damage == [7]
    assert fight.use("sword", "ann", taking=["defend"]).misses == ["defended"]


@pytest.mark.rule("ACT-8")
def test_defend_shields_only_the_defender_from_an_area():
    blast = bolt("blast", damage(9), target="cell", area={"shape": "burst", "size": 1})
    fight = Arena(ann(blast), bob(at=(6, 1)), ben(at=(7, 1)), ruleset="two-action")
    fight.use("blast", "bob", taking=["defend"])
    assert sorted([fight.health("bob"), fight.health("ben")]) == [41, 50]


@pytest.mark.rule("ACT-6", "ACT-9")
@pytest.mark.parametrize(("blows", "lost", "attacks"), [(1, 0, 1), (2, 0, 0), (3, 1, 0)])
def test_defend_is_paid_from_the_next_turn_as_far_as_it_goes(blows, lost, attacks):
    fight = Arena(ann(*DARTS), bob(), ruleset="two-action")
    for dart in DARTS[:blows]:
        fight.use(dart.name, "bob", taking=["defend"])
    assert fight.health("bob") == 50 - lost
    fight.end_turn()
    for _ in range(attacks):
        fight.use("sword", "ann")
    assert not fight.can("sword", "ann")
    assert fight.turn_of("bob").use("sword", "ann").use("sword", "ann").damage == [10]


@pytest.mark.rule("ACT-9")
def test_after_letting_one_through_there_is_no_defend_before_ones_turn():
    fight = Arena(ann(), bob(), ruleset="two-action")
    assert fight.use("sword", "bob").offered("bob") == {"defend"}
    assert fight.use("sword", "bob").offered("bob") == set()
    assert fight.turn_of("ann").use("sword", "bob").offered("bob") == {"defend"}


@pytest.mark.rule("ACT-9")
@under("standard", "precision")
@limits("guard basic", "guard advanced", "guard minor", "basic guard", "minor guard")
def test_elsewhere_defend_takes_all_the_actions(ruleset, turn):
    assert just_too_much(ruleset, turn)


@pytest.mark.rule("ACT-9")
@under("standard", "precision")
def test_elsewhere_defend_leaves_the_move_and_lapses_at_ones_next_turn(ruleset):
    assert fits(ruleset, "step guard")
    assert fits(ruleset, "guard step")
    fight = Arena(ann(), bob(), ruleset=ruleset).use("guard").turn_of("ann").end_turn()
    assert fight.use("sword", "ann").damage == [10]


@pytest.mark.rule("ACT-10")
@limits(
    "step basic minor step",
    "step step minor advanced basic",
    "basic minor step step basic",
    "step basic step",
    "basic step minor",
    "minor step basic",
    "advanced basic",
    "double minor minor",
    "minor minor minor",
    "run basic",
    "run minor",
    "run step",
    "basic run",
    "full step",
    "full minor",
    "step full",
    "minor full",
    "untagged other basic minor untagged",
    "riposte basic minor",
    "minor basic riposte",
)
def test_the_four_patterns(turn):
    assert just_too_much("precision", turn)


@pytest.mark.rule("ACT-10")
def test_a_move_longer_than_ones_speed_is_running():
    fight = Arena(ann(), ben(), ruleset="precision")
    assert fight.move((7, 1)).can("bow", "ben")
    assert not fight.move((8, 1)).can("bow", "ben")
    assert fight.stride() == 5


@pytest.mark.rule("ACT-2", "ACT-9")
def test_a_reaction_costs_an_action_of_the_next_turn_in_two_action():
    fight = Arena(ann(), bob(RIPOSTE), ruleset="two-action")
    assert fight.use("sword", "bob", taking=["riposte"]).damage == [10, 4]
    assert not fight.end_turn().use("sword", "ann").can("sword", "ann")


@pytest.mark.rule("ACT-11")
def test_a_prepared_action_fires_once_outside_its_owners_turn():
    fight = Arena(ann(RIPOSTE), bob(*DARTS), ruleset="precision").use("riposte")
    assert fight.damage == []
    assert fight.end_turn().use("dart0", "ann", taking=["riposte"]).damage == [1, 4]
    assert fight.use("dart1", "ann", taking=["riposte"]).damage == [1]


@pytest.mark.rule("ACT-11")
def test_a_reaction_must_be_prepared_and_lapses_as_its_owners_turn_begins():
    fight = Arena(ann(RIPOSTE), bob(), ruleset="precision")
    assert fight.end_turn().use("sword", "ann").offered("ann") == set()
    fight.end_turn().use("riposte").turn_of("ann").end_turn()
    assert fight.use("sword", "ann").offered("ann") == set()


@pytest.mark.rule("ACT-11")
def test_a_readied_strike_meets_whoever_comes_into_reach():
    fight = Arena(ann(), bob(at=(5, 1)), ruleset="precision").use("ready-strike").end_turn()
    assert fight.move((3, 1), taking=["ready-strike"]).damage == []
    assert fight.move((2, 1), taking=["ready-strike"]).health("bob") == 40


def heard(fight, side):
    return [words.words for words in fight.view(side).heard]


@pytest.mark.rule("ACT-12", "MOV-1")
@pytest.mark.parametrize(
    ("at", "hears"), [((13, 1), True), ((13, 4), True), ((13, 5), False), ((14, 1), False)]
)
def test_a_shout_carries_twelve_cells_and_gives_the_speaker_away(at, hears):
    fight = Arena(ann(), bob(at=at), ambient="darkness").use("shout")
    assert heard(fight, "blue") == ["To me!"] * hears
    assert fight.remembered("blue") == [(1, 1)] * hears
    assert len(fight.events(Spoke, seen_by="blue")) == hears
    assert not fight.sees("blue", "ann")


@pytest.mark.rule("ACT-12")
def test_a_whisper_reaches_one_adjacent_creature():
    fight = Arena(ann(), bob(), ben(at=(3, 1)), cat(at=(2, 2)))
    assert not fight.can("whisper", "ben")
    fight.use("whisper", "bob")
    assert (heard(fight, "blue"), heard(fight, "green")) == (["Softly, now."], [])
    assert not fight.events(Spoke, seen_by="green")


@pytest.mark.rule("ACT-12")
def test_a_whisper_reaches_an_object():
    fight = Arena(ann(), bob(), tiles={(1, 2): "?"}).use("whisper", (1, 2))
    assert (fight.can_move((1, 2)), heard(fight, "blue")) == (True, [])


@pytest.mark.rule("ACT-12")
def test_what_speech_costs():
    assert fits("standard", "advanced double untagged shout")
    assert fits("two-action", "basic basic shout")
    for turn in (
        "shout basic minor",
        "basic shout minor",
        "minor shout basic",
        "basic minor shout",
    ):
        assert just_too_much("precision", turn)


@pytest.mark.rule("ACT-12")
def test_a_shout_passes_walls_and_is_kept_until_the_next_round_ends():
    fight = Arena(ann(), bob(at=(7, 1)), tiles=column(4)).use("shout")
    assert heard(fight.to_round(2).end_turn(), "blue") == ["To me!"]
    assert heard(fight.end_turn(), "blue") == []


@pytest.mark.rule("ACT-13")
@under()
def test_speech_in_the_end_phase_is_free(ruleset):
    fight = Arena(ann(*DRILL), bob(), ruleset=ruleset).use("basic").use("minor")
    assert heard(fight.use("call-out-later").end_turn(), "blue") == []
    assert heard(fight.end_turn(), "blue") == ["Still standing!"]
    assert not fight.to_round(3).events(Spoke)


@pytest.mark.rule("ACT-13")
@under()
@pytest.mark.parametrize(("tiles", "spoken"), [({}, 1), (column(4), 0)], ids=["seen", "unseen"])
def test_prepared_speech_happens_only_if_the_speaker_sees_its_trigger(ruleset, tiles, spoken):
    fight = Arena(ann(), amy(at=(7, 1)), bob(SLAY, at=(8, 1)), ruleset=ruleset, tiles=tiles)
    assert not fight.use("raise-alarm").turn_of("bob").events(Spoke)
    assert len(fight.use("slay", "amy").events(Spoke)) == spoken


@pytest.mark.rule("ACT-1", "ACT-7", "ACT-10")
@under()
def test_a_turn_that_takes_every_option_still_ends(ruleset):
    fight = Arena(ann(*DRILL, light="lantern"), bob(health=900), ruleset=ruleset)
    used = []
    while uses := [a for a in fight.view("red").legal_actions if isinstance(a, Use)]:
        used += fight.apply(uses[-1], when=any_dice).events(Used)
        assert len(used) < 20
    assert (fight.round, bool(used)) == (1, True)
