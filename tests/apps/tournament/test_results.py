import csv
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from random import Random

import pytest
from msgspec.structs import replace

from gloam.apps.cli.parsing import read_command
from gloam.apps.cli.tournaments import show_results
from gloam.apps.tournament import (
    Sprt,
    open_run,
    read_summary,
    replay_files,
    replay_of,
    run_tournament,
    store,
)
from gloam.engine import GloamError
from gloam.engine.formats import TOURNAMENT
from support.helpers import GUARD_ROOM
from support.tournaments import Here, alter, report, setup_of, stored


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
        assert len(replay_files.saved_replays(tmp_path / name)) == summary.games
    assert report(tmp_path / "in order") == report(tmp_path / "backwards")


def test_another_set_up_is_refused_with_what_differs(tmp_path):
    (room := tmp_path / "room.toml").write_text(GUARD_ROOM)
    (weights := tmp_path / "weights").write_text("1")
    options = {"scenarios": ("room.toml",), "include": ("weights",), "folder": tmp_path}
    agents = "cmd:sh -c 'echo nonsense; sleep 9'", "random"
    run_tournament(setup_of(*agents, **options), Here(), out := tmp_path / "out")
    before = report(out)
    room.write_text(GUARD_ROOM.replace("archer", "mage"))
    weights.write_text("22")
    with pytest.raises(GloamError) as refusal:
        run_tournament(replace(setup_of(*agents, games=2, **options), release="9"), Here(), out)
    for cause in ("games was 4 and is now 2", "room.toml has changed", "weights has", "is now 9"):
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
    assert TOURNAMENT.stamp.items() <= report(copy).items()
    alter(copy, f"PRAGMA user_version = {TOURNAMENT.version + 1}")
    with pytest.raises(GloamError, match=f"sqlite: .* format version {TOURNAMENT.version + 1}"):
        read_summary(copy)


def test_an_older_format_is_migrated(copy, monkeypatch):
    def reseeded(setup):
        return setup | {"plan": setup["plan"] | {"seed": 77}}

    later = TOURNAMENT._replace(migrations=(*TOURNAMENT.migrations, reseeded))
    monkeypatch.setattr(store, "TOURNAMENT", later)
    assert read_summary(copy).plan.seed == 77


def test_a_store_opens_on_a_network_path_and_under_any_name(copy):
    assert store.read_only_uri(PureWindowsPath(r"\\nas\cups\a")) == "file:////nas/cups/a?mode=ro"
    assert store.read_only_uri(PureWindowsPath(r"C:\my cup\a")) == "file:///C:/my%20cup/a?mode=ro"
    # Two slashes lead to the root here, so SQLite can be shown the same form.
    address = store.read_only_uri(PureWindowsPath(f"/{copy}/results.sqlite"))
    with closing(sqlite3.connect(address, uri=True)) as database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (12,)
    assert read_summary(copy.rename(copy.with_name("50% #1 é?"))).games == 12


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


def test_names_stay_text(tmp_path):
    name = "=1+1'); DROP TABLE games; <b>é.toml"
    (tmp_path / name).write_text(GUARD_ROOM.replace('"red"', '"@red"'))
    run_tournament(setup_of(scenarios=(name,), folder=tmp_path), Here(), out := tmp_path / "out")
    row = next(csv.DictReader((out / "games.csv").read_text("utf-8-sig").splitlines()))
    assert (row["scenario"], row["sides_1"]) == (f"'{name}", "'@red")
    assert read_summary(out).sides[0].scenario == name
    assert "<b>é" not in (out / "report.html").read_text("utf-8")


def test_a_spreadsheet_keeps_seeds_and_digests_as_they_are(copy):
    digests = ["1" * 64, "12e34", "12f34"]
    for number, digest in enumerate(digests, start=1):
        alter(copy, f"UPDATE games SET digest = '{digest}' WHERE number = {number}")
    show_results(copy, files=True, replays=False, as_json=False)
    rows = list(csv.DictReader((copy / "games.csv").read_text("utf-8-sig").splitlines()))
    assert [row["digest"] for row in rows[:3]] == [f"'{'1' * 64}", "'12e34", "12f34"]
    for row, game in zip(rows, report(copy)["results"], strict=True):
        assert re.fullmatch(r"\d+(_\d{3})+", row["seed"])
        _, options = read_command(["fight", "duel", "--seed", row["seed"], "--agents", "a"])
        assert options["seed"] == game["seed"]
