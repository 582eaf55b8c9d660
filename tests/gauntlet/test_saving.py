"""A saved run comes back as it was, and one that cannot is reported and kept."""

import json
from pathlib import Path

import pytest

from gloam.apps.gauntlet import fights, saving
from gloam.engine import FormatError, GloamError, paths
from support.gauntlet import new_run, on_the_road

SAMPLE = Path(__file__).with_name("run-v1.json")


@pytest.fixture(autouse=True)
def path(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "user_data_path", lambda *_, **__: tmp_path)
    saving.run_path().parent.mkdir()
    return saving.run_path()


def test_a_run_comes_back_as_it_was_saved(path):
    assert saving.load() is None
    saving.save(run := on_the_road(new_run()))
    assert saving.load() == run
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("resave", [bytes, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n")])
def test_the_sample_of_version_1_can_be_played_on(path, resave):
    path.write_bytes(resave(SAMPLE.read_bytes()))
    run = saving.load()
    assert (run.victories, run.heroes[0].tiers) == (4, ("knight", "knight"))
    assert not fights.fight_of(on_the_road(run)).is_over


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
        (edited(version=2, more=1), "format version 2"),
        (edited(rests=-1), "rests"),
        (edited(phase="won"), "cannot be at"),
        (edited(phase="fight", legs=[]), "cannot be at"),
        (edited(ruleset="my-rules.toml"), "unknown ruleset"),
        (edited(pack=["mual"]), "did you mean 'maul'"),
        (with_heroes(items=["maul", "glaive"]), "two hands"),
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
