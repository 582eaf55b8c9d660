"""A league that grows plays only what is missing, and equals one run."""

import csv
import json
import shutil
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from gloam.apps.tournament import Plan, open_run, prepare, read_summary, replay_of, run_tournament
from gloam.apps.tournament.replay_files import replay_path
from gloam.apps.tournament.store import Store
from gloam.engine import GloamError, first_difference
from support.helpers import ROOT
from support.tournaments import (
    GLOAM,
    SCUFFLE,
    Here,
    contents,
    grow_with_kills,
    report,
    setup_of,
    stored,
)

SMALL, LARGE = ("greedy", "random"), ("random", "tactician", "Old Greed=greedy")


@pytest.fixture
def league(tmp_path):
    (tmp_path / "scuffle.toml").write_text(SCUFFLE)

    def play(*agents, out="out", **options):
        """It gives how many games were played."""
        setup = setup_of(*agents, scenarios=("scuffle.toml",), folder=tmp_path, **options)
        with open_run(setup, tmp_path / out) as run:
            played = len(list(run.play(Here())))
            run.write_up()
        return played

    return play


@pytest.mark.parametrize(
    ("mode", "steps", "played"),
    [
        ("round-robin", [(SMALL, 4), (LARGE, 4), (LARGE, 6), (LARGE[::-1], 6)], [4, 8, 6, 0]),
        ("round-robin", [(SMALL, 2), (("random", "greedy", "greedy"), 4)], [2, 10]),
        ("gauntlet", [(SMALL, 2), (("greedy", "tactician", "random"), 4)], [2, 6]),
        ("sprt", [(SMALL, 2), (SMALL, 6)], [2, 4]),
    ],
)
def test_only_the_missing_games_are_played(league, tmp_path, mode, steps, played):
    assert [league(*agents, games=games, mode=mode) for agents, games in steps] == played
    league(*steps[-1][0], games=steps[-1][1], mode=mode, out="whole")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_a_league_grown_in_three_steps_with_a_kill_in_each_equals_one_run(tmp_path):
    common = (*GLOAM, "tournament", "--scenario", "duel", "--seed", 1, "--workers", 1)
    steps = [(*common, *SMALL, "--games", 8), (*common, *SMALL, "greedy", "--games", 8)]
    steps.append((*common, *(last := ("random", "A=greedy", "B=greedy")), "--games", 10))
    kept = grow_with_kills(steps, tmp_path / "out")[-1]
    run_tournament(setup_of(*last, games=10), Here(stop_after=30 - kept), tmp_path / "out")
    run_tournament(setup_of(*last, games=10), Here(), tmp_path / "whole")
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


class KillError(BaseException):
    pass


def test_a_kill_at_any_moment_of_growing_loses_nothing(league, tmp_path, monkeypatch):
    league(*SMALL, games=2, out="small")
    league(*LARGE, games=2, out="whole")
    digests = {game["digest"] for game in report(tmp_path / "small")["results"]}
    whole = contents(tmp_path / "whole")

    def fatal(step, calls, moment):
        def call(*arguments):
            done = step(*arguments)
            if next(calls) == moment:
                raise KillError
            return done

        return call

    for moment in range(7):  # two files parked, the store, and two credited and brought back
        out, calls = shutil.copytree(tmp_path / "small", tmp_path / str(moment)), count()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", fatal(Path.replace, calls, moment))
            patch.setattr(Store, "_renumber", fatal(Store._renumber, calls, moment))
            with pytest.raises(KillError):
                league(*LARGE, games=2, out=out)
        with monkeypatch.context() as patch, Store.reading(out) as store:
            patch.delattr(Store, "opening")  # so no game can be rebuilt
            assert {replay_of(out, r.game.number).ending.digest for r in store.results()} == digests
        assert league(*LARGE, games=2, out=out) == 4
        assert contents(out) == whole


def test_a_file_without_a_result_does_not_pass_for_another_game(league, tmp_path):
    setup = setup_of(scenarios=("scuffle.toml",), folder=tmp_path, no_replays=True)
    with pytest.raises(KeyboardInterrupt):
        run_tournament(setup, Here(stop_after=2), out := tmp_path / "out")
    (orphan := replay_path(out, 3)).parent.mkdir()
    orphan.write_text("saved just before a kill")
    league("greedy", "tactician", "random", no_replays=True)  # game 1 becomes game 3
    assert first_difference(replay_of(out, 3)) is None


@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        ({}, {"agents": ("greedy", "tactician")}, "random is left out, and an agent cannot leave"),
        ({}, {"games": 2}, "games was 4 and is now 2, and a league cannot shrink"),
        ({}, {"game_limit": 5}, "game_limit was 600.0 and is now 5"),
        ({"mode": "gauntlet"}, {"agents": LARGE}, "greedy must stay the first agent"),
    ],
)
def test_a_league_cannot_shrink_or_change(league, tmp_path, first, then, cause):
    league(*SMALL, **first)
    before, options = contents(tmp_path / "out"), first | then
    with pytest.raises(GloamError, match=cause):
        league(*options.pop("agents", SMALL), **options)
    assert contents(tmp_path / "out") == before


def test_names_change_without_a_game_and_stay_text(league, tmp_path):
    league(*SMALL)
    assert league("</script><b>=greedy", "@SUM(1) = random") == 0
    names, out = ["</script><b>", "@SUM(1)"], tmp_path / "out"
    assert list(replay_of(out, 1).header.agents.values()) == names
    assert {r.agent: r.label for r in read_summary(out).standings} == dict(zip(SMALL, names))  # noqa: B905
    assert names[0] not in (out / "report.html").read_text("utf-8")
    row = next(csv.DictReader((out / "games.csv").read_text("utf-8-sig").splitlines()))
    assert row["players_2"] == "'@SUM(1)"


def test_a_name_is_not_confused_with_an_option_or_a_path(tmp_path):
    (tmp_path / "lr=0.1").mkdir()
    plain = ("search:simulations=4", "lr=0.1/bot.py:Bot", "cmd:env A=1 bot")
    (tmp_path / "lr=0.1/bot.py").touch()
    plan = prepare(Plan((*plain, *(f"N{n}={a}" for n, a in enumerate(plain)))), tmp_path).plan
    assert (plan.agents, plan.labels) == (plain * 2, [*plain, "N0", "N1", "N2"])
    with pytest.raises(GloamError, match="as NAME=AGENT"):
        prepare(Plan(("greedy", "=random")))


def test_a_folder_of_the_first_release_grows_from_its_own_openings_with_no_clock(tmp_path):
    sample = ROOT / "tests/samples/version-1/tournament-recorded"
    out = shutil.copytree(sample, tmp_path / "out")
    changed = {"duel": setup_of(scenarios=("arena",)).arenas["arena"]}
    for agents in (SMALL, ("random", "greedy", "greedy")):
        setup = replace(setup_of(*agents, seed=None), arenas=changed)
        with pytest.warns(UserWarning, match=r"Gloam 0\.1\.0.* began this tournament"):
            summary = run_tournament(setup, Here(), out)
    assert (summary.plan.limits.game, stored(out)) == (None, 12)
    digests = [game["digest"] for game in report(out)["results"]]
    old = [game["digest"] for game in json.loads((sample / "results.json").read_text())["results"]]
    assert [digests[number - 1] for number in (2, 1, 8, 7)] == old
    assert [replay_of(out, number).ending.digest for number in range(1, 13)] == digests
    replay_path(out, 3).unlink()
    assert first_difference(replay_of(out, 3)) is None


def test_a_display_name_is_remembered_until_another_is_given(tmp_path):
    def labels(*agents):
        plan = Plan(agents, ("duel",), games=2, seed=1, no_replays=True)
        return run_tournament(prepare(plan), Here(), tmp_path).plan.labels

    assert labels("Ann=greedy", "random") == labels("greedy", "random") == ["Ann", "random"]
    assert labels("Amy=greedy", "random") == ["Amy", "random"]
