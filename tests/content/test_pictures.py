"""Users' own pictures: from a path to a digest, their mistakes and limits, and their travels."""

import re
import shutil

import pytest
from msgspec import json
from msgspec.structs import replace

from gloam.agents import make_agents, play_out
from gloam.apps.authoring.checking import check_file
from gloam.apps.balance.bout import record_bout
from gloam.apps.balance.study import plan_study
from gloam.apps.tournament import replay_of, run_tournament
from gloam.components.content.scenario import Scenario
from gloam.engine import ContentError, Encounter, GloamError, Replay, first_difference
from gloam.engine.content import pictures, read_scenario
from gloam.engine.content.faults import reasons_of
from support.pictures import COLOURS, LAIR, digest, digest_of, lair, picture, svg
from support.tournaments import Here, setup_of

USED = {digest_of(name): picture(colour) for name, colour in COLOURS.items() if name != "unused"}


def mistakes(path):
    with pytest.raises(ContentError) as caught:
        check_file(str(path))
    return reasons_of(caught.value)


def test_a_record_names_no_path_and_needs_no_file(tmp_path):
    text = json.encode(read_scenario(lair(tmp_path / "mine")))
    shutil.rmtree(tmp_path / "mine")
    assert b".png" not in text
    scenario = json.decode(text, type=Scenario)
    assert scenario.pictures.keys() == set(map(digest_of, COLOURS))
    fight = Encounter.load(scenario, 1, record=True)
    assert fight.view("red").creatures[0].identity.look == digest_of("dragon")
    assert fight.replay.header.pictures == USED


def test_a_save_keeps_its_pictures_when_it_is_resumed_and_verifies(tmp_path):
    Encounter.load(lair(tmp_path), 1, record=True).save(tmp_path / "a.gloam")
    Encounter.resume(tmp_path / "a.gloam").save(tmp_path / "b.gloam")
    assert (replay := Replay.read(tmp_path / "b.gloam")).header.pictures == USED
    assert first_difference(replay) is None


@pytest.mark.parametrize("agent", ["tactician", "search:simulations=8"])
def test_fights_that_differ_only_in_art_play_the_same(tmp_path, agent):
    def course():
        fight = Encounter.load(tmp_path / "lair.toml", 3, record=True)
        play_out(fight, make_agents({"red": agent, "blue": "greedy"}, 3))
        return [line.action for line in fight.replay.lines if hasattr(line, "action")], [
            (creature.at, creature.health) for creature in fight.creatures
        ]

    lair(tmp_path)
    pictured = course()
    for file in tmp_path.rglob("*.toml"):
        file.write_text(re.sub(r".*\.png.*", "", file.read_text()))
    assert pictured[0] and course() == pictured


BAD = {
    "did you mean 'Dragon.jpg'": None,
    "it is not a PNG, SVG": b"dragon",
    "the picture is damaged": picture("red", (64, 64))[:-40],
    "over the limit of 24 MB": 25 << 20,
    "over the limit of 33,554,432 pixels": picture(0, (8000, 4200), mode="1"),
    "or 32,768 on a side": picture(0, (1, 40_000), mode="1"),
    "cannot be read as SVG": svg("<g>"),
    "XML, but not SVG": b"<map/>",
    "entities are refused": b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"),
    "1 MB for an SVG": svg(" " * (1 << 20)),
    "refer to another file": svg('<image href="Map.png"/>'),
    "hold or refer to": svg("<g style=\"fill: URL( 'other.svg#a')\"/>"),
    "export it as a PNG": svg('<style>@import "other.css";</style>'),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_picture_is_one_mistake_with_its_file_and_line(tmp_path, words):
    path, dragon = lair(tmp_path), tmp_path / "art" / "Dragon.png"
    if (data := BAD[words]) is None:
        dragon.rename(dragon.with_suffix(".jpg"))
    else:
        dragon.write_bytes(bytes(data))
    (mistake,) = mistakes(path)
    assert "beasts.toml:4: define.creatures.dragon.look: ../art/Dragon.png: " in mistake
    assert words in mistake


def test_check_lists_every_key_that_is_wrong(tmp_path):
    path = lair(tmp_path)
    path.write_text(LAIR.replace("art/Orb.png", "torhc").replace("art/M", "art\\b"))
    background, light, status = mistakes(path)
    assert "lair.toml:2: background: write / in a path" in background
    assert "define.lights.orb.look: unknown look 'torhc'; did you mean 'torch'?" in light
    assert "lair.toml:21: define.statuses.marked.icon: " in status


@pytest.mark.parametrize(
    ("limit", "most"),
    [("MAX_PICTURES", 7), ("MAX_TOTAL_BYTES", 8 * 70), ("MAX_TOTAL_PIXELS", 8 * 64 - 1)],
)
def test_the_limits_on_all_together_hold_for_a_file_and_for_a_stranger(
    tmp_path, monkeypatch, limit, most
):
    everything = read_scenario(path := lair(tmp_path)).pictures
    monkeypatch.setattr(pictures, limit, most)
    (mistake,) = mistakes(path)
    assert "background: art/Map.png: " in mistake and "the limit" in mistake
    assert everything.keys() - pictures.within_limits(everything).keys() == {digest_of("map")}


def test_a_strangers_picture_cannot_pass_for_another():
    forged = picture("red")
    assert pictures.within_limits({digest_of("map"): forged}) == {digest(forged): forged}


def test_a_background_that_a_record_lacks_or_that_is_junk_is_left_out(tmp_path):
    scenario = read_scenario(lair(tmp_path))
    for files in ({}, {scenario.background: b"junk"}):
        fight = Encounter.load(replace(scenario, pictures=files), 1, record=True)
        assert fight.replay.header.backdrop is None


def test_a_tournament_holds_each_picture_once_and_rebuilds_games_with_it(tmp_path):
    path, out = lair(tmp_path / "mine"), tmp_path / "out"

    def run():
        options = {"rulesets": ("standard", "precision"), "games": 4, "no_replays": True}
        run_tournament(setup_of(scenarios=(str(path),), **options), Here(), out)

    run()
    run()  # the same tournament, which is not refused
    stored, dragon = (out / "results.sqlite").read_bytes(), USED[digest_of("dragon")]
    assert stored.count(dragon) == 1 and json.encode(dragon) not in stored
    (path.parent / "art" / "Map.png").write_bytes(picture("white"))
    with pytest.raises(GloamError, match="has changed"):
        run()
    shutil.rmtree(path.parent)
    assert replay_of(out, 2).header.pictures == USED


def test_a_fight_that_balance_shows_has_its_pictures(tmp_path):
    _, file = record_bout(plan_study(lair(tmp_path), ["greedy"], games=1), (0, 0))
    assert Replay.unpacked(file).header.pictures == USED
