import json
from collections import Counter

from gloam.apps.tournament import Setup, games_of
from gloam.engine import Replay, first_difference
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
    games = list(games_of(Setup(("a", "b", "c"), "duel", "standard", 4, 1, 10)))
    played = Counter((game.seed, game.players) for game in games)
    assert (len(games), len({game.seed for game in games})) == (12, 2)
    assert all(played[seed, players[::-1]] == 1 for seed, players in played)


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


def test_a_bot_that_kills_its_process_gives_a_plain_message(tmp_path):
    (tmp_path / "bots.py").write_text(UNRULY)
    run = tournament("bots.py:Dies", "random", cwd=tmp_path)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)
    assert "a worker process died" in run.stderr


def test_the_out_folder_gets_results_and_replays_and_is_never_overwritten(tmp_path):
    run = tournament("greedy", "random", "--games", 2, "--out", tmp_path)
    assert "greedy" in run.stdout
    results = (tmp_path / "results.json").read_text()
    assert json.loads(results)["games"] == 2
    replay = Replay.read(tmp_path / "game-00002.gloam")
    assert list(replay.header.agents.values()) == ["random", "greedy"]
    assert first_difference(replay) is None
    assert tournament("random", "random", "--out", tmp_path).returncode == 2
    assert (tmp_path / "results.json").read_text() == results
