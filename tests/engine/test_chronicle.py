"""The log tells a blow in one entry, from what its viewpoint witnessed."""

from dataclasses import astuple
from pathlib import Path

import pytest

from gloam.components.events import Damaged, StatusChanged, Used
from gloam.components.scene import Figure
from gloam.engine import TRUTH, Decline, Playback, Replay, Use
from gloam.engine.replay.action_text import named_action
from gloam.engine.replay.chronicle import Chronicle
from gloam.engine.replay.named_views import named_as_in
from gloam.engine.replay.naming import numbered_as
from gloam.engine.replay.status_text import status_text
from support.arena import (
    MEND,
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    ben,
    bob,
    column,
    damage,
    inflict,
    kind,
    natural,
)

SAMPLES = Path(__file__).parents[1] / "samples/version-1"
IN_THE_DARK = {"ambient": "darkness", "size": (30, 8)}
SKELETON = kind("skeleton")


def entries(fight, viewpoint=TRUTH):
    told = Chronicle(Playback(fight.encounter.replay, viewpoint)).read()
    return [entry for entry in told if entry.tone not in ("round", "turn", "news")]


def told(fight, viewpoint=TRUTH):
    return [entry.words for entry in entries(fight, viewpoint)]


def skeleton(at, side="blue", **keys):
    return {"kind": SKELETON, "side": side, "at": at, **keys}


def names(fight, viewpoint):
    playback = Playback(fight.encounter.replay, viewpoint)
    playback.seek(len(playback.beats))
    return {figure.at: figure.name for figure in playback.scene.figures.values()}


def test_a_blow_is_one_entry_that_opens_to_its_arithmetic():
    scorch = ability(
        "scorch", "basic magic", damage(4), inflict("burning", 2), target="enemy", against="warding"
    )
    fight = Arena(ann(scorch), bob()).use("bow", "bob").use("scorch", "bob")
    shot, spell = entries(fight)
    assert shot.words == "ann hits bob for 10 with a bow."
    assert spell.words == "ann hits bob for 4 with Scorch. bob is burning."
    assert [line.partition(":")[0] for line in shot.sums] == ["To hit", "Damage"]
    assert type(Playback(fight.encounter.replay).beats[shot.position - 1].event) is Damaged


def test_harm_to_the_viewpoints_side_has_a_tone_of_its_own():
    fight = Arena(ann(), bob()).use("sword", "bob")
    tones = [entries(fight, viewpoint)[0].tone for viewpoint in ("blue", "red", TRUTH)]
    assert tones == ["suffered", "harm", "harm"]


def test_an_entry_grows_across_a_prompt():
    fight = Arena(ann(luck=2), bob()).encounter
    playback = Playback(fight.replay, "red")
    chronicle = Chronicle(playback)
    fight.apply(Use("sword", (2, 1)))
    playback.catch_up()
    assert Decline() in fight.view("red").legal_actions
    before = [entry.words for entry in chronicle.read()]
    assert before[-1] == "ann uses a sword on bob."
    fight.apply(Use("luck"))
    playback.catch_up()
    *earlier, blow = chronicle.read()
    assert [entry.words for entry in earlier] == before[:-1]
    assert "with a sword" in blow.words and blow.words.endswith(" luck.")


def test_an_unseen_attacker_is_not_named_and_its_blows_are_not_run_together():
    fight = Arena(ann(darkvision=20), bob(at=(9, 1)), **IN_THE_DARK)
    fight.use("bow", "bob", when=natural(1)).turn_of("ann").use("bow", "bob").use("bow", "bob")
    hit = "Someone unseen hits bob for 10 with a bow."
    assert told(fight, "blue") == ["Someone unseen misses bob with a bow.", hit, hit]


def test_a_blind_shot_and_a_search_say_what_came_of_them():
    fight = Arena(ann(), bob(at=(9, 1), darkvision=20), **IN_THE_DARK)
    fight.turn_of("bob").use("bow", "ann").move((9, 3)).turn_of("ann").use("bow", (9, 1))
    assert (
        told(fight, "red")[-1] == "ann attacks blind at (9, 1) with a bow, with no sign of a hit."
    )
    assert told(fight)[-1] == "ann attacks blind at (9, 1) with a bow, but nobody is there."
    assert told(fight.use("search"), "red")[-1] == "ann searches, and finds nothing new."


@pytest.mark.parametrize("viewpoint", ["red", TRUTH])
def test_a_search_that_finds_someone_says_so(viewpoint):
    fight = Arena(ann(perception=50), bob(at=(4, 1), statuses={"hidden": 0}), ambient="dim")
    assert "ann searches, and finds someone hiding." in told(fight.use("search"), viewpoint)


def test_tallies_credit_whoever_did_it():
    fight = Arena(ann(MEND, SLAY), amy(), bob(health=30), ben())
    fight.use("sword", "bob").turn_of("bob").use("sword", "ann").turn_of("ann")
    fight.use("mend", "ann").use("slay", "bob")
    (chronicle := Chronicle(Playback(fight.encounter.replay))).read()
    tallies = [astuple(chronicle.tallies[fight[name].id]) for name in ("ann", "bob")]
    assert tallies == [(30, 10, 5, 1), (10, 30, 0, 0)]


def test_common_things_are_said_as_a_person_would():
    uses = [named_action(Used(1, name, None)) for name in ("draw-longbow", "drink-elixir-of-oak")]
    assert uses == ["draws a longbow", "drinks an elixir of oak"]
    assert status_text(StatusChanged(1, "guarding", "ended")) == "lowers its guard"
    held = StatusChanged(1, "immobilized", "gained", "Holding a foe")
    assert status_text(held) == "keeps hold of its foe"
    assert told(Arena(ann(), bob()).use("guard")) == ["ann goes on guard."]


def test_a_replay_of_the_first_release_reads_the_same_way():
    story = Chronicle(Playback(Replay.read(SAMPLES / "replay.gloam"))).read()
    blows = [entry for entry in story if any(one.startswith("To hit") for one in entry.sums)]
    assert blows and all(" with " in blow.words and "rolls" not in blow.words for blow in blows)


def test_a_number_comes_only_with_a_second_namesake_and_in_the_order_of_meeting():
    foes = skeleton((12, 1)), skeleton((5, 1)), skeleton((6, 1), name="Rattles"), skeleton((28, 1))
    fight = Arena(ann(), *foes, tiles=column(8) | {(8, 6): "."} | column(20))
    assert names(fight, "red") == {(1, 1): "ann", (5, 1): "Skeleton", (6, 1): "Rattles"}
    fight.turn_of("ann").move((7, 6)).turn_of("ann").move((9, 6))
    known = names(fight, "red")
    assert (known[5, 1], known[12, 1]) == ("Skeleton 1", "Skeleton 2")
    assert "Skeleton 3" not in known.values() and names(fight, TRUTH)[28, 1] == "Skeleton 3"

    playback = Playback(fight.encounter.replay, "red")
    playback.seek(len(playback.beats))
    view = named_as_in(playback.scene, fight.view("red"))
    assert view.creature_at((12, 1)).name == "Skeleton 2"
    assert {one.name for one in view.creatures} == {"ann", "Skeleton 1", "Skeleton 2"}
    assert list(view.legal_actions) == list(fight.view("red").legal_actions)


def test_those_who_are_met_together_are_numbered_by_place_and_not_by_id():
    foes = skeleton((5, 5)), skeleton((7, 2))
    for order in (foes, foes[::-1]):
        assert names(Arena(ann(), *order), "red")[7, 2] == "Skeleton 1"


def test_a_name_that_is_an_id_is_spelt_out():
    """The first release's gauntlet named its bosses so."""
    fight = Arena(ann(), skeleton((5, 5), name="the-pale-king"))
    assert names(fight, "red")[5, 5] == "The Pale King"


def test_the_whole_truth_can_take_a_sides_numbers():
    truth = [Figure(n, (n, 0), "rat", f"Rat {n}") for n in (1, 2, 3)]
    renamed = numbered_as(truth, {3: Figure(3, (3, 0), "rat", "Rat")})
    assert {one.id: one.name for one in renamed} == {3: "Rat 1", 1: "Rat 2", 2: "Rat 3"}
