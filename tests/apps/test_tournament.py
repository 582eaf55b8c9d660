import json
import re
import shlex
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from gloam.apps.tournament import Setup, games_of
from gloam.engine import GloamError, Replay, first_difference
from support.helpers import gloam

UNRULY = """
import os, sys
from gloam.agents import Agent
class Hangs(Agent):
    def choose(self, view):
        while True:
            try:
                sum(range(1000))
            except Exception:
                pass
class Exits(Agent):
    def choose(self, view):
        sys.exit(3)
class Babbles(Agent):
    def choose(self, view):
        return "attack!"
class Dies(Agent):
    def choose(self, view):
        os._exit(1)
"""


def tournament(*arguments, **how):
    return gloam("tournament", "--scenario", "duel", "--seed", 1, *arguments, **how)


def test_every_pair_plays_each_seed_from_both_sides():
    games = list(games_of(Setup(("a", "b", "c"), ("duel",), "standard", 4, 1, 10)))
    played = Counter((game.seed, game.players) for game in games)
    assert (len(games), len({game.seed for game in games})) == (12, 2)
    assert all(played[seed, players[::-1]] == 1 for seed, players in played)


def test_the_seeds_are_shared_out_evenly_among_the_scenarios():
    games = list(games_of(Setup(("a", "b", "c"), ("x", "y", "z"), "standard", 14, 1, 10)))
    seeds = {(game.seed, game.scenario) for game in games}
    assert Counter(scenario for _, scenario in seeds) == {"x": 3, "y": 2, "z": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"agents": ("random", "greedy:depth=2")}, "unknown option 'depth'"),
        ({"agents": ("random", "cmd:no-such-program")}, "could not be started"),
        ({"scenarios": ("duel", "three-way")}, "three-way has 3"),
        ({"scenarios": ("duel", "arena", "crypt")}, "at least 6"),
        ({"time_limit": float("nan")}, "--time-limit must be above 0"),
        ({"start_limit": 0}, "--start-limit must be above 0"),
    ],
)
def test_a_mistake_is_found_before_the_first_game(change, cause):
    sound = Setup(("random", "greedy"), ("duel",), "standard", 4, 1, 10)
    with pytest.raises(GloamError, match=cause):
        replace(sound, **change).check()


def test_results_add_up_and_do_not_depend_on_the_workers():
    runs = [
        tournament("greedy", "random", "greedy", "--games", 4, "--json", "--workers", workers)
        for workers in (1, 2)
    ]
    one, two = (json.loads(run.stdout) for run in runs)
    assert one == two
    assert (one["games"], "12/12" in runs[0].stderr) == (12, True)
    assert [row["agent"] for row in one["standings"]] == ["greedy", "greedy", "random"]
    assert {row["label"] for row in one["standings"]} == {"greedy #1", "greedy #2", "random"}
    for row in one["standings"]:
        assert row["wins"] + row["draws"] + row["losses"] == 8
        assert row["wins"] == sum(game["winner"] == row["label"] for game in one["results"])
        assert row["score"] == (row["wins"] + row["draws"] / 2) / 8
        assert row["rating_interval"][0] < row["rating"] < row["rating_interval"][1]
    assert one["standings"][0]["rating"] > 0 > one["standings"][2]["rating"]


def test_a_bot_that_hangs_exits_or_babbles_forfeits(tmp_path):
    (tmp_path / "bots.py").write_text(UNRULY)
    for bot, reason in {
        "Hangs": "took over 1 s",
        "Exits": "SystemExit",
        "Babbles": "not an action",
    }.items():
        run = tournament(
            f"bots.py:{bot}", "random", "--games", 2, "--time-limit", 1, "--json", cwd=tmp_path
        )
        report = json.loads(run.stdout)
        loser = report["standings"][1]
        assert (loser["agent"], loser["losses"], loser["forfeits"]) == (f"bots.py:{bot}", 2, 2)
        assert reason in report["results"][0]["forfeit"]


def test_a_program_that_hangs_forfeits():
    code = """input(); print('{"type": "ready", "version": 1}', flush=True); input(); input()"""
    name = "cmd:" + shlex.join([sys.executable, "-c", code])
    run = tournament(name, "random", "--games", 2, "--time-limit", 0.3, "--workers", 1)
    assert f"{name} forfeited 2: it took over 0.3 s for a decision" in run.stdout


def test_a_bot_that_kills_its_process_gives_a_plain_message(tmp_path):
    (tmp_path / "bots.py").write_text(UNRULY)
    run = tournament("bots.py:Dies", "random", cwd=tmp_path)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)
    assert "a worker process died" in run.stderr


def test_the_out_folder_gets_results_and_replays_and_is_never_overwritten(tmp_path):
    run = tournament("greedy", "random", "--games", 4, "--scenario", "arena", "--out", tmp_path)
    assert re.search(r"greedy +\+140 +[-+]\d+\.\.\+\d+ +100.0% +[\d.]+%\.\.100.0% +4 ", run.stdout)
    results = (tmp_path / "results.json").read_text()
    assert [game["scenario"] for game in json.loads(results)["results"]][1:3] == ["duel", "arena"]
    assert "arena" in Replay.read(tmp_path / "game-00003.gloam").header.scenario.lower()
    replay = Replay.read(tmp_path / "game-00002.gloam")
    assert list(replay.header.agents.values()) == ["random", "greedy"]
    assert first_difference(replay) is None
    assert tournament("random", "random", "--out", tmp_path).returncode == 2
    assert (tmp_path / "results.json").read_text() == results
