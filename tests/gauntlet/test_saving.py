"""A saved run comes back as it was, and one that cannot is reported and kept."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from gloam.agents import make_agent, play_out
from gloam.apps.gauntlet import fights, journey, saving
from gloam.apps.gauntlet.setting import gauntlet
from gloam.components.content.kinds import CreatureClass, Item, Kind
from gloam.components.content.rulebook import LightKind, Weather
from gloam.components.content.statuses import StatusKind
from gloam.engine import Encounter, FormatError, GloamError, paths
from gloam.engine.content import shipped_library
from gloam.engine.content.maps import GENERATORS
from support.gauntlet import SAMPLES, Idle, fought, install, new_run, on_the_road, rewritten
from support.helpers import ROOT

VERSION_1 = ROOT / "tests" / "samples" / "version-1" / "gauntlet"
SAMPLE = VERSION_1 / "camp.json"
PHASES = ("camp", "fight", "spoils", "won", "lost")
EXPECTED = json.loads((VERSION_1 / "expected.json").read_text("utf-8"))
"""What the Gloam that wrote them showed."""


@pytest.fixture(autouse=True)
def path(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "user_data_path", lambda *_, **__: tmp_path)
    saving.run_path().parent.mkdir()
    return saving.run_path()


def test_a_run_comes_back_as_it_was_saved(path):
    assert saving.load() is None
    saving.save(run := on_the_road(new_run()))
    assert saving.load() == run
    assert set(path.parent.iterdir()) == {path, saving.fight_path(run)}


@pytest.mark.parametrize("resave", [bytes, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n")])
def test_the_sample_of_version_1_can_be_played_on(path, resave):
    path.write_bytes(resave(SAMPLE.read_bytes()))
    run = saving.load()
    assert (run.victories, run.heroes[0].tiers) == (4, ("knight", "knight"))
    assert not fights.fight_of(on_the_road(run)).is_over


_LEG_KEYS = "stage", "tiers", "prizes", "won", "gifts", "text"
_HERO_KEYS = "name", "energy_spent", "ranks"
_RUN_KEYS = "agent", "stage", "retries", "daily", "campaign"


def as_version_1(value):
    """Its JSON with only the names of its roads and tables."""
    if isinstance(value, list | tuple):
        return [*map(as_version_1, value)]
    if isinstance(value, dict) and "died" in value:
        value = value | {"died": [name.lower() for name in value["died"]]}
    if not isinstance(value, dict):
        return value
    if "rows" in value or "foes" in value:
        return value["name"]
    added = _LEG_KEYS if "road" in value else _HERO_KEYS if "kind" in value else _RUN_KEYS
    return {key: as_version_1(inner) for key, inner in value.items() if key not in added}


def story(run):
    return [
        [leg.stage, leg.road.foes[0], journey.row_of(leg.encounter).text, *journey.finds(leg)]
        for leg in run.legs
    ]


@pytest.mark.parametrize("phase", PHASES)
def test_a_run_of_version_1_opens_whole(path, phase):
    install(VERSION_1 / f"{phase}.json")
    run, stored = saving.load(), json.loads(path.read_bytes())
    assert as_version_1(msgspec.to_builtins(run)) == stored | {"version": run.version}
    assert (run.phase, story(run)) == (phase, EXPECTED["stories"][phase])
    assert [leg.tiers for leg in run.legs] == [1, 1, 2, 2, 2, 2, 0][: len(run.legs)]
    assert run.agent == ("greedy" if run.difficulty == "gentle" else "tactician")


def test_the_fight_of_version_1_goes_on_from_where_it_stood():
    install(VERSION_1 / "fight.json")
    fight = Encounter.resume(saving.fight_path(run := saving.load()))
    creatures = [[c.kind, *c.at, c.health.current] for c in fight.creatures]
    assert {"decisions": fight.decisions, "creatures": creatures} == EXPECTED["fight"]
    play_out(fight, {"party": make_agent("greedy", 1), "foes": Idle()})
    assert story(journey.settle(run, fight)) == EXPECTED["stories"]["spoils"][:4]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_no_change_to_the_content_rewrites_a_run_or_loses_an_item(sample, tmp_path):
    def items(run):
        return sorted([*run.pack, *(name for hero in run.heroes for name in hero.items)])

    install(sample)
    before = saving.load()
    with rewritten(tmp_path, stages=3) as later:
        after = saving.load(later)
    assert (
        replace(after, heroes=before.heroes, pack=before.pack, campaign=before.campaign) == before
    )
    assert items(after) == items(before)


def test_a_fight_that_is_set_out_for_outlives_its_road_foes_and_loot(tmp_path):
    install(VERSION_1 / "fight.json")
    saving.fight_path(run := saving.load()).unlink()
    saving.save(run)
    digest = fights.fight_of(run).digest()
    with rewritten(tmp_path, stages=3) as later:
        fight = Encounter.resume(saving.fight_path(run := saving.load(later)))
        assert fight.digest() == digest
        play_out(fight, {"party": make_agent("greedy", 1), "foes": Idle()})
        after = journey.settle(run, fight)
    assert (story(after), after.tiers) == (EXPECTED["stories"]["spoils"][:4], run.tiers + 2)


@pytest.mark.parametrize(("stages", "ahead"), [(2, [1]), (7, [4, 5, 6])])
def test_a_run_whose_stage_is_gone_goes_on_from_the_one_in_its_place(tmp_path, stages, ahead):
    install(SAMPLE)
    with rewritten(tmp_path, stages) as later:
        run = saving.load(later)
        while not run.is_over:
            run = on_the_road(run)
            run = journey.settle(run, fought(run, "greedy"))
            run = journey.make_camp(run) if run.phase == "spoils" else run
    assert (run.phase, [leg.stage for leg in run.legs[4:]]) == (
        "won",
        [f"Stage {n}" for n in ahead],
    )


def test_what_a_hero_can_no_longer_bear_goes_to_the_pack(path):
    gear = ["maul", "glaive", "gone", "chain-mail"]
    path.write_bytes(with_heroes(items=gear, unattuned=[], light="gone"))
    run = saving.load()
    assert {(hero.items, hero.light) for hero in run.heroes} == {(("maul", "chain-mail"), "")}
    assert run.pack == (*json.loads(edited())["pack"], *("glaive", "gone") * 4)


def test_whatever_a_stored_run_can_name_still_exists():
    """Whoever renames one of these adds a migration that renames it in the runs too."""
    then = json.loads((ROOT / "assets" / "migrations" / "gauntlet-1.json").read_bytes())
    rows = [row for table in then["tables"] for row in table["rows"]]
    heroes = ["knight", "archer", "mage", "cleric", "rogue", "bard", "druid"]
    named = {
        Kind: [n for x in then["roads"] + rows for n in x.get("foes", x.get("creatures", ()))],
        Item: [name for row in rows for name in row.get("items", ())],
        StatusKind: [effect["status"] for row in rows for effect in row.get("effects", ())],
        Weather: [road["weather"] for road in then["roads"] if "weather" in road],
        LightKind: ["torch", "lantern", "glowstone"],
        CreatureClass: heroes,
    }
    for kind, names in named.items():
        assert set(names) <= set(shipped_library().names(kind))
    assert set(heroes) <= {hero.kind for hero in gauntlet().heroes}
    assert {road["map"] for road in then["roads"]} <= {
        *GENERATORS,
        *gauntlet().scenarios,
    }


def edited(**changes):
    return json.dumps(json.loads(SAMPLE.read_text("utf-8")) | changes).encode()


def with_heroes(**changes):
    return edited(heroes=[hero | changes for hero in json.loads(edited())["heroes"]])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Gloam gauntlet run"),
        (edited()[:300], "not a Gloam gauntlet run"),
        (b"\xff\xfe{", "utf-8"),
        (edited(version=9, more=1), "format version 9"),
        (edited(rests=-1), "rests"),
        (edited(phase="won"), "cannot be at"),
        (edited(phase="fight", legs=[]), "cannot be at"),
        (edited(ruleset="my-rules.toml"), "unknown ruleset"),
        (edited(difficulty="mild"), "damaged.*mild"),
        (with_heroes(tiers=["knigt"]), "unknown class 'knigt'"),
        (msgspec.json.encode(new_run(agent="cmd:bot", campaign=msgspec.UNSET)), "unknown agent"),
        (with_heroes(kind="lich"), "different ones"),
        (with_heroes(dead=True), "dead"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_played_is_reported_and_kept(path, data, reason):
    path.write_bytes(data)
    with pytest.raises(FormatError, match=reason) as caught:
        saving.load()
    assert str(path) in str(caught.value)
    assert path.read_bytes() == data


def test_setting_aside_never_overwrites(path):
    for words in ("first", "second"):
        path.write_text(words)
        saving.set_aside(path)
    assert [kept.read_text() for kept in sorted(path.parent.iterdir())] == ["first", "second"]


def test_a_failed_write_leaves_the_old_run(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    saving.save(new_run())
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(GloamError, match="No space left"):
        saving.save(new_run(2))
    assert saving.load() == new_run()
    assert list(path.parent.iterdir()) == [path]
