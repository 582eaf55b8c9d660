"""A pack plays as its files did, with none of them, and trusts nothing in itself."""

import gzip
import json
import shutil
from base64 import b64encode
from pathlib import Path

import pytest
from PIL import Image

from gloam.apps import shelf
from gloam.apps.authoring.checking import check_file
from gloam.apps.cli.authoring import write_pack
from gloam.apps.gauntlet import fights, journey
from gloam.engine import ContentError, Encounter, GloamError, paths
from gloam.engine.content import read_scenario
from gloam.engine.content.campaigns import read_campaign
from gloam.engine.formats import packing
from support.campaigns import CONTENT, FIGHT, written
from support.gauntlet import on_the_road
from support.helpers import ROOT


def first_fight(source):
    return fights.fight_of(
        on_the_road(journey.begin(None, 1, campaign=read_campaign(source))), record=True
    )


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paths, "user_data_path", lambda *_, **__: tmp_path / "data")
    write_pack(str(written(tmp_path / "bell")), None, force=False)
    return tmp_path / "bell.gloampack"


def edited(pack, change):
    label, content = map(json.loads, gzip.decompress(pack.read_bytes()).splitlines())
    change(label, content)
    pack.write_bytes(gzip.compress(f"{json.dumps(label)}\n{json.dumps(content)}\n".encode()))
    return pack


def test_a_campaign_and_a_scenario_play_the_same_without_their_files(pack, tmp_path):
    write_pack("bell/fight.toml", Path("one"), force=False)
    digests = first_fight("bell").digest(), Encounter.load("bell/fight.toml", 1).digest()
    shutil.rmtree("bell")
    assert (first_fight(pack).digest(), Encounter.load("one.gloampack", 1).digest()) == digests
    assert [check_file(str(p)).kind for p in (pack, "one.gloampack")] == ["campaign", "scenario"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bell.gloampack", "one.gloampack"]
    assert str(tmp_path).encode() not in gzip.decompress(pack.read_bytes())


def test_a_picture_is_packed_once_and_reaches_the_replay(pack):
    Image.new("RGB", (8, 8), "green").save("bell/toad.png")
    picture = Path("bell/toad.png").read_bytes()
    Path("bell/content.toml").write_text(f'{CONTENT}look = "toad.png"')
    write_pack("bell", None, force=False)
    shutil.rmtree("bell")
    assert gzip.decompress(pack.read_bytes()).count(b64encode(picture)) == 1
    assert list(first_fight(pack).replay.header.pictures.values()) == [picture]


def test_the_samples_of_each_version_open():
    samples = sorted(ROOT.glob("tests/samples/*/*.gloampack"))
    assert {check_file(str(sample)).kind for sample in samples} == {"campaign", "scenario"}


def test_only_a_sound_file_is_packed_and_only_a_pack_is_replaced(pack):
    write_pack("bell", None, force=False)
    Path("mine.gloampack").write_text("mine")
    with pytest.raises(GloamError, match="it is not a pack"):
        write_pack("bell", Path("mine"), force=False)
    Path("bell/fight.toml").write_text(FIGHT.replace('"toad"', '"tod"'))
    with pytest.raises(ContentError, match="tod"):
        write_pack("bell", Path("broken"), force=False)
    assert not Path("broken.gloampack").exists()


def road_of(content):
    return content["stages"][0]["roads"][0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda label, _: label.update(version=9), "format version 9"),
        (lambda _, c: c.update(include=["bell/content.toml"]), "damaged"),
        (lambda _, c: road_of(c).update(scenario="bell/fight.toml"), "do not agree"),
        (lambda _, c: road_of(c).update(scenario="", map="bell/x.tmx", foes=["toad"]), "generator"),
        (lambda _, c: c["scenarios"]["fight.toml"].update(map="bell/fight.toml"), "no tile"),
        (lambda _, c: c.update(difficulties=[{"name": "x", "agent": "cmd:touch x"}]), "damaged"),
        (lambda _, c: c["stages"][0].update(text="x" * 3000), "limit of 2000"),
    ],
)
def test_it_names_no_file_and_no_program_and_keeps_to_the_limits(pack, monkeypatch, change, words):
    opened, real = [], Path.open
    edited(pack, change)
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.append(path) or real(path, *a, **k)
    )
    with pytest.raises(ContentError, match=words):
        read_campaign(pack)
    assert {path for path in opened if not path.is_relative_to(ROOT)} == {pack}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda _: b"PK\3\4", "not a Gloam pack"),
        (lambda _: gzip.compress(b" " * 5000), "over the limit"),
    ],
)
def test_a_damaged_or_oversized_one_is_refused(pack, monkeypatch, spoil, words):
    pack.write_bytes(spoil(pack.read_bytes()))
    monkeypatch.setattr(packing, "MAX_LINE_BYTES", 4000)
    with pytest.raises(ContentError, match=f"bell.gloampack.*{words}"):
        read_scenario(pack)


def test_the_shelf_lists_scenarios_campaigns_and_packs_and_loses_none(pack):
    shutil.copy("bell/fight.toml", "ford.toml")
    Path("pyproject.toml").write_text("[project]\nname = 'x'")
    Path("broken.toml").write_text("map = ")
    first = shelf.shelved(pack)
    assert shelf.shelved(pack) == first
    assert shelf.shelved(edited(pack, lambda label, _: label.update(name="Another"))) != first
    assert [one[1:] for one in shelf.own_files()] == [
        *[("Another", True)] * 2,
        ("ford", False),
        *[("The Bell", True)] * 2,
    ]


def test_a_campaign_that_was_played_from_elsewhere_stays_on_the_shelf(pack, monkeypatch):
    for source in ("bell", "gauntlet", "bell"):
        shelf.remember(source)
    monkeypatch.chdir("data")
    assert [one.name for one in shelf.own_files()] == ["The Bell"]
    shutil.rmtree("../bell")
    assert not shelf.own_files()
