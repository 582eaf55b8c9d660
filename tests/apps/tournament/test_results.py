import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from gloam.apps.cli.tournaments import hold_tournament, show_results
from gloam.apps.tournament import (
    Plan,
    Sprt,
    open_run,
    read_summary,
    replay_of,
    replays,
    run_tournament,
)
from gloam.engine import Encounter, GloamError, first_difference
from support.helpers import GUARD_ROOM
from support.tournaments import Here, repeatable, setup_of, stored

SAMPLE = Path(__file__).parent / "sample"
"""Made by `gloam tournament greedy random --scenario duel --games 4 --seed 1`, in format 1."""


def report(folder):
    return repeatable((folder / "results.json").read_text())


def alter(folder, statement):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database, database:
        database.execute(statement)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    run_tournament(setup_of("greedy", "random", "greedy"), Here(), folder)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy", ignore=shutil.ignore_patterns("replays"))


def test_the_summary_adds_up(finished):
    found = report(finished)
    games, table = found["results"], found["standings"]
    assert (found["games"], len(games), found["finished"]) == (12, 12, True)
    assert [row["agent"] for row in table] == ["greedy", "greedy", "random"]
    for row in table:
        label, wins = row["label"], row["wins"]
        assert wins + row["draws"] + row["losses"] == 8
        assert wins == sum(game["winner"] == label for game in games)
        assert wins == sum(score["wins"] for score in found["cross_table"][label].values())
        assert row["score"] == (wins + row["draws"] / 2) / 8
    for place, side in enumerate(found["sides"]):
        assert side["total"]["wins"] == sum(g["winner"] == g["players"][place] for g in games)
    longest = next(row for row in found["notable"] if row["why"] == "longest")
    assert longest["rounds"] == max(game["rounds"] for game in games if game["winner"])
    decisions = sum(row.decisions for row in read_summary(finished).thinking)
    assert decisions == sum(sum(game["decisions"]) for game in games)


def test_a_run_resumes_with_the_seed_that_it_drew(tmp_path):
    setup = setup_of(seed=None, games=6)
    with pytest.raises(KeyboardInterrupt):
        run_tournament(setup, Here(stop_after=3), tmp_path / "broken")
    assert (stored(tmp_path / "broken"), report(tmp_path / "broken")["finished"]) == (3, False)
    seed = run_tournament(setup, Here(stop_after=3), tmp_path / "broken").plan.seed
    run_tournament(setup_of(seed=seed, games=6), Here(), tmp_path / "whole")
    assert report(tmp_path / "broken") == report(tmp_path / "whole")


def test_a_test_keeps_no_game_past_its_end(tmp_path):
    class Backwards(Here):
        def map(self, work, shared, items):
            return super().map(work, shared, reversed(list(items)))

    setup = setup_of(mode="sprt", games=14, sprt=Sprt(0, 400))
    for name, executor in (("in order", Here()), ("backwards", Backwards())):
        summary = run_tournament(setup, executor, tmp_path / name)
        assert summary.sprt.passed and summary.games == stored(tmp_path / name) < 14
        assert len(replays.saved_replays(tmp_path / name)) == summary.games
    assert report(tmp_path / "in order") == report(tmp_path / "backwards")


def test_another_set_up_is_refused_with_what_differs(tmp_path):
    (room := tmp_path / "room.toml").write_text(GUARD_ROOM)
    (weights := tmp_path / "weights").write_text("1")
    options = {"scenarios": ("room.toml",), "include": ("weights",), "folder": tmp_path}
    run_tournament(setup_of(**options), Here(), out := tmp_path / "out")
    before = report(out)
    room.write_text(GUARD_ROOM.replace("archer", "mage"))
    weights.write_text("22")
    with pytest.raises(GloamError) as refusal:
        run_tournament(replace(setup_of(games=6, **options), release="9"), Here(), out)
    for cause in ("games was 4 and is now 6", "room.toml has changed", "weights has", "is now 9"):
        assert cause in str(refusal.value)
    assert (report(out), stored(out)) == (before, 4)


def test_two_runs_cannot_share_a_folder_but_a_reader_can(tmp_path):
    with open_run(setup_of(), tmp_path) as run:
        next(results := run.play(Here()))
        with pytest.raises(GloamError, match="another run is using"):
            run_tournament(setup_of(), Here(), tmp_path)
        assert read_summary(tmp_path).games == 1
        assert len(list(results)) == 3


@pytest.mark.parametrize("name", ["games.csv", "results.sqlite"])
def test_somebody_elses_file_is_left_alone(name, tmp_path):
    (tmp_path / name).write_text("my own notes " * 20)
    with pytest.raises(GloamError, match=name):
        run_tournament(setup_of(), Here(), tmp_path)
    assert (tmp_path / name).read_text() == "my own notes " * 20


def test_a_newer_format_is_refused_by_name(copy):
    alter(copy, "PRAGMA user_version = 2")
    with pytest.raises(GloamError, match="format version 2"):
        read_summary(copy)


def test_a_damaged_store_gives_only_gloams_own_errors(copy):
    whole, random, refused = (copy / "results.sqlite").read_bytes(), Random(1), 0
    for _ in range(30):
        damaged = bytearray(whole)
        for _ in range(20):
            damaged[random.randrange(len(whole))] = random.randrange(256)
        (copy / "results.sqlite").write_bytes(damaged)
        for read in (read_summary, lambda folder: replay_of(folder, 2)):
            try:
                read(copy)
            except GloamError:
                refused += 1
    assert refused > 10


def test_any_game_is_rebuilt_from_its_choices_without_its_content(finished, copy, monkeypatch):
    monkeypatch.delattr(Encounter, "load")
    for game in report(copy)["results"][2:4]:
        replay = replay_of(copy, game["number"])
        assert replay.ending.digest == game["digest"]
        assert replay.lines == replay_of(finished, game["number"]).lines
        assert list(replay.header.agents.values()) == game["players"]
    assert first_difference(replay) is None
    for number in (0, 13, 10**30, None):
        with pytest.raises(GloamError, match=r"no game|--game N"):
            replay_of(copy, number)


def test_a_game_that_goes_otherwise_today_is_named_unless_it_was_saved(copy):
    show_results(copy, files=False, replays=True, as_json=False)
    alter(copy, "UPDATE games SET seed = seed + 1")  # other dice, as under other rules
    assert replay_of(copy, 1).ending.digest == report(copy)["results"][0]["digest"]
    shutil.rmtree(copy / "replays")
    with pytest.raises(GloamError, match=r"do not give game 1 as it was played: .. round \d"):
        replay_of(copy, 1)


def test_every_game_is_kept_as_it_is_played(tmp_path, monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        run_tournament(setup_of(), Here(stop_after=2), tmp_path)
    monkeypatch.delattr(Encounter, "run_from")  # no rule can run
    digests = [replay_of(str(tmp_path), number).ending.digest for number in (1, 2)]
    assert digests == [game["digest"] for game in report(tmp_path)["results"]]


@pytest.mark.parametrize(
    ("rival", "games", "recorded"),
    [("greedy", 200, 200), ("greedy", 202, 0), ("a.py:A", 202, 202), ("cmd:a", 9000, 5000)],
)
def test_only_a_long_run_leaves_games_unrecorded(rival, games, recorded):
    assert replays.games_to_record(Plan(("random", rival), games=games)) == recorded


@pytest.mark.parametrize("few", [4, 6])
def test_a_run_says_so_if_it_left_games_unrecorded(few, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(replays, "FEW_GAMES", few)
    monkeypatch.chdir(tmp_path)
    hold_tournament(setup_of(games=6), Here(), Path("my cup"), as_json=False)
    assert ("gloam results 'my cup' --replays" in capsys.readouterr().out) == (few < 6)


def test_a_folder_from_the_first_release_opens_whole_under_any_rules(monkeypatch):
    monkeypatch.delattr(Encounter, "run_from")
    written = json.loads((SAMPLE / "results.json").read_text())
    summary = read_summary(SAMPLE)
    assert [row.wins for row in summary.standings] == [r["wins"] for r in written["standings"]]
    for game in written["results"]:
        assert replay_of(SAMPLE, game["number"]).ending.decisions == sum(game["decisions"])


def test_names_stay_text(tmp_path):
    name = "=1+1'); DROP TABLE games; <b>é.toml"
    (tmp_path / name).write_text(GUARD_ROOM.replace('"red"', '"@red"'))
    run_tournament(setup_of(scenarios=(name,), folder=tmp_path), Here(), out := tmp_path / "out")
    row = next(csv.DictReader((out / "games.csv").read_text("utf-8-sig").splitlines()))
    assert (row["scenario"], row["sides_1"]) == (f"'{name}", "'@red")
    assert read_summary(out).sides[0].scenario == name
    assert "<b>é" not in (out / "report.html").read_text("utf-8")
