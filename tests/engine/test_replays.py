import gzip
import json

import pytest
from msgspec.structs import replace

from gloam.components import events
from gloam.components.scene import ItemNote
from gloam.engine import (
    TRUTH,
    Encounter,
    FormatError,
    GloamError,
    Playback,
    Replay,
    first_difference,
)
from gloam.engine.replay.narration import arithmetic, describe
from gloam.engine.replay.verify import rerun
from support.arena import Arena, ann, bob, item
from support.helpers import RULESETS, decisions, played


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "fight.gloam"
    played(record=True).save(path)
    return path


def rewritten(source, target, change):
    lines = gzip.decompress(source.read_bytes()).decode().splitlines()
    target.write_bytes(gzip.compress(("\n".join(change(lines)) + "\n").encode()))
    return target


def swapping(old, new):
    def change(lines):
        place = next(place for place, line in enumerate(lines) if old in line)
        return [*lines[:place], lines[place].replace(old, new, 1), *lines[place + 1 :]]

    return change


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", ["crypt", "lich", "three-way", "vault", "sunrise"])
def test_folding_the_record_gives_just_what_each_side_sees(scenario, ruleset):
    fight = Encounter.load(scenario, 2, ruleset, record=True)
    playbacks = {
        viewpoint: Playback(fight.replay, viewpoint) for viewpoint in (TRUTH, *fight.sides)
    }
    for _ in decisions(fight, limit=200):
        for viewpoint, playback in playbacks.items():
            playback.catch_up()
            while beat := playback.step():
                if beat.event:
                    named = playback.scene.figures.keys() | {0}
                    assert beat.event.creature in named, "it tells of someone never known"
                    words = describe(beat.event, playback.scene, playback.lexicon)
                    assert "None" not in words + arithmetic(beat.event)
            scene, view = playback.scene, None if viewpoint == TRUTH else fight.view(viewpoint)
            creatures = view.creatures if view else fight.creatures
            shown = [figure for figure in scene.figures.values() if not figure.ghost]
            assert {(f.at, f.health) for f in shown} == {
                (c.at, c.health.current) for c in creatures
            }
            assert (scene.light == (view.light if view else fight.light_levels())).all()
            assert not view or scene.rows == view.terrain.board.rows


def test_seeking_lands_where_stepping_does(saved):
    for viewpoint in (TRUTH, "blue"):
        playback = Playback(Replay.read(saved), viewpoint)
        stills = [playback.scene.still()]
        while playback.step():
            stills.append(playback.scene.still())
        for position in [*range(len(stills) - 1, 0, -17), 0, len(stills) // 2]:
            playback.seek(position)
            assert playback.scene.still() == stills[position]
        assert stills[-1].moment.outcome is not None


def test_a_side_is_not_told_of_those_it_cannot_see(saved):
    playback, truth = Playback(Replay.read(saved), "red"), Playback(Replay.read(saved))
    while beat := playback.step():
        if isinstance(beat.event, events.Moved | events.Used | events.TurnBegan | events.Damaged):
            assert not playback.scene.figures[beat.event.creature].ghost
    assert len(playback.beats) < len(truth.beats)


def test_a_saved_game_resumes_into_the_same_fight_and_the_same_file(saved, tmp_path):
    actions = [line.action for line in Replay.read(saved).lines if hasattr(line, "action")]
    fight, path = Encounter.load("crypt", 1, record=True), tmp_path / "save.gloam"
    for number, action in enumerate(actions):
        if number % 60 == 0:
            fight.save(path)
            assert first_difference(Replay.read(path)) is None
            fight = Encounter.resume(path)
        fight.apply(action)
    fight.save(path)
    assert path.read_bytes() == saved.read_bytes()


def test_a_fight_that_was_not_recorded_can_be_saved_too(tmp_path):
    fight = played(limit=50)
    fight.save(tmp_path / "save")
    resumed = Encounter.resume(tmp_path / "save")
    assert resumed.digest() == fight.digest()
    list(decisions(resumed, limit=90))
    resumed.save(tmp_path / "save")
    assert first_difference(Replay.read(tmp_path / "save")) is None


def test_verifying_names_the_first_decision_that_differs(saved, tmp_path):
    assert first_difference(Replay.read(saved)) is None
    forged = rewritten(saved, tmp_path / "a", swapping('"lost":', '"lost":1'))
    assert "decision" in first_difference(Replay.read(forged))
    illegal = rewritten(
        saved, tmp_path / "b", swapping('"type":"move","to":[', '"type":"move","to":[9')
    )
    assert "is illegal" in first_difference(Replay.read(illegal))
    stronger = rewritten(saved, tmp_path / "c", swapping('"strength":3', '"strength":9'))
    assert "but the rules give" in first_difference(Replay.read(stronger))


def test_watching_needs_no_rules(saved, tmp_path):
    def without_rules(lines):
        return [json.dumps(json.loads(lines[0]) | {"start": "of another age"}), *lines[1:]]

    replay = Replay.read(rewritten(saved, tmp_path / "old", without_rules))
    assert Playback(replay).beats == Playback(Replay.read(saved)).beats


def test_a_cut_off_file_plays_up_to_the_cut(saved, tmp_path):
    (cut := tmp_path / "cut").write_bytes(saved.read_bytes()[: saved.stat().st_size * 2 // 3])
    replay, whole = Replay.read(cut), Replay.read(saved)
    assert replay.ending is None
    assert 100 < len(replay.lines) < len(whole.lines)
    assert replay.lines == whole.lines[: len(replay.lines)]
    for use in (lambda: first_difference(replay), lambda: Encounter.resume(cut)):
        with pytest.raises(FormatError, match="cut off"):
            use()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (swapping('"version":2', '"version":9'), "format version 9"),
        (swapping('"line":"choice"', '"line":"chioce"'), r"line \d+ is damaged"),
        (swapping('"cells":[', '"cells":[999999,'), "does not fit its map"),
        (lambda lines: [*lines[:-1], lines[-1].replace('"round":', '"round":1')], "digest"),
        (lambda lines: lines[:1], "cut off"),
        (lambda lines: ["hello"], "not a Gloam replay"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(saved, tmp_path, change, cause):
    with pytest.raises(FormatError, match=cause):
        Playback(Replay.read(rewritten(saved, tmp_path / "bad", change)))


def test_a_failed_save_keeps_the_old_file(saved, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "save").write_bytes(saved.read_bytes())
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(GloamError, match="No space left"):
        played(limit=5, record=True).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved.read_bytes()]


def test_the_file_is_json_lines_that_any_reader_can_parse(saved):
    header, *lines = map(json.loads, gzip.decompress(saved.read_bytes()).splitlines())
    assert (header["format"], header["version"], header["seed"]) == ("gloam-replay", 2, 1)
    kinds = [line["line"] for line in lines]
    assert kinds.count("keyframe") == played().round + 1
    assert kinds.count("choice") == lines[-1]["decisions"]


def test_narration_names_who_stands_in_a_cell_and_not_who_vanished_from_it(saved):
    playback = Playback(Replay.read(saved))
    scene = playback.scene
    gone, there, *_ = scene.figures.values()
    scene.figures[gone.id] = replace(gone, at=there.at, state="vanished")
    words = describe(events.Used(0, "mend", there.at), scene, playback.lexicon)
    assert words.endswith("on Archer (red).")


def test_every_recorded_fight_describes_the_items_that_its_scenario_defines():
    fight = Arena(ann(items=[item("cold-ring", "ring", text="It bites.")]), bob()).encounter
    for replay in (fight.replay, rerun(fight.replay, 0).replay):
        assert replay.header.items == (ItemNote("cold-ring", "ring", "It bites."),)
