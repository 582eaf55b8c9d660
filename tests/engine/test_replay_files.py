"""Files from another time, and files past the limits."""

import gzip
import json
import tracemalloc

import numpy as np
import pytest

from gloam.engine import (
    Encounter,
    FormatError,
    GloamError,
    Playback,
    Reason,
    Replay,
    first_difference,
)
from gloam.engine.formats import packing
from gloam.engine.levels import levels_to_rows
from gloam.engine.replay.file import Chose
from gloam.engine.replay.verify import rerun
from support.helpers import GUARD_ROOM, ROOT, decisions

SAMPLES = [ROOT / "tests" / "samples" / "version-1"]
each_version = pytest.mark.parametrize("folder", SAMPLES, ids=lambda folder: folder.name)


def expected(folder, name):
    return json.loads((folder / "expected.json").read_text())[name]


@each_version
@pytest.mark.parametrize("name", ["replay", "save"])
def test_a_sample_plays_with_its_light_and_fog(folder, name):
    replay = Replay.read(folder / f"{name}.gloam")
    for viewpoint, known in expected(folder, name).items():
        playback = Playback(replay, viewpoint)
        while playback.step():
            pass
        seen = [[*f.at, f.health] for f in playback.scene.figures.values() if not f.ghost]
        assert list(levels_to_rows(playback.scene.light)) == known["light"]
        assert sorted(seen) == known["creatures"]


@each_version
def test_a_sample_save_resumes_without_the_content_files_that_it_used(folder):
    fight = Encounter.resume(folder / "save.gloam")
    assert "moss-guard" in [creature.kind for creature in fight.creatures]
    for side in fight.sides:
        light = expected(folder, "save")[side]["light"]
        assert list(levels_to_rows(fight.view(side).light)) == light
    assert list(decisions(fight))
    assert fight.is_over


@pytest.fixture
def fought(tmp_path):
    """A replay, and the digest before each of its decisions."""
    fight = Encounter.from_toml(GUARD_ROOM, 1, record=True)
    digests = [fight.digest() for _ in decisions(fight, limit=40)]
    fight.save(tmp_path / "fight.gloam")
    return tmp_path / "fight.gloam", digests


def test_rerunning_reaches_each_decision(fought):
    path, digests = fought
    replay = Replay.read(path)
    for number in range(0, len(digests), 7):
        assert rerun(replay, number).digest() == digests[number]
    assert replay.lines == Replay.read(path).lines


def test_after_a_change_of_rules_a_save_resumes_but_does_not_verify(fought, monkeypatch):
    path, digests = fought
    replay, before = Replay.read(path), Encounter.resume(path).digest()
    monkeypatch.setattr("gloam.systems.mechanics.rolling.split_mix", lambda key, index: index)
    assert Encounter.resume(path).digest() == before
    assert "but the rules give" in first_difference(replay)
    with pytest.raises(GloamError, match="do not lead to this position"):
        rerun(replay, len(digests))


def test_any_score_can_be_kept_as_a_reason(tmp_path):
    fight = Encounter.from_toml(GUARD_ROOM, 1, record=True)
    action = fight.view(fight.side_to_act).legal_actions[0]
    fight.apply(action, [Reason(action, n) for n in (np.float32(2), -np.inf, np.nan)])
    fight.save(tmp_path / "fight")
    choice = next(line for line in Replay.read(tmp_path / "fight").lines if isinstance(line, Chose))
    assert [reason.score for reason in choice.reasons] == [2, np.finfo(float).min, 0]


@pytest.mark.parametrize(
    ("megabyte", "count", "cause"),
    [
        (b"0" * 2**20, 4000, "a line is over the limit of 48 MB"),
        (b"0" * (2**20 - 1) + b"\n", 4000, "unpacks to over the limit of 128 MB"),
        (b"\n" * 2**20, 100, "limit of 1,000,000 lines"),
    ],
    ids=["line", "unpacked", "lines"],
)
def test_a_file_that_unpacks_past_a_limit_is_refused_in_little_memory(
    tmp_path, megabyte, count, cause
):
    (path := tmp_path / "large").write_bytes(gzip.compress(megabyte) * count)
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=cause):
            Replay.read(path)
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_neither_read_nor_written(fought, monkeypatch):
    path, _ = fought
    fight, before = Encounter.resume(path), path.read_bytes()
    monkeypatch.setattr(packing, "MAX_FILE_BYTES", 1000)
    for use in (Replay.read, fight.save):
        with pytest.raises(FormatError, match="the file is over the limit"):
            use(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("key", "value", "limit"),
    [
        ("rows", ["."] * 1025, "1024"),
        ("rows", ["." * 1025], "1024"),
        ("figures", [{"id": 1, "at": [0, 0]}] * 20_001, "20000"),
    ],
)
def test_a_scene_past_a_limit_is_refused(fought, key, value, limit):
    path, _ = fought
    header, keyframe = gzip.decompress(path.read_bytes()).splitlines()[:2]
    keyframe = json.loads(keyframe)
    keyframe["stills"]["*"][key] = value
    path.write_bytes(gzip.compress(b"%b\n%b\n" % (header, json.dumps(keyframe).encode())))
    with pytest.raises(FormatError, match=f"line 2 .* {limit}"):
        Replay.read(path)


def test_a_cut_off_file_can_be_rerun_to_its_last_choice(fought):
    path, digests = fought
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    choices = [place for place, line in enumerate(lines) if b'"line":"choice"' in line]
    path.write_bytes(gzip.compress(b"".join(lines[: choices[4] + 1])))
    assert rerun(Replay.read(path), 5).digest() == digests[5]
