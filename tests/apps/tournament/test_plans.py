from collections import Counter

import pytest

from gloam.apps.cli.tournaments import setup_from
from gloam.apps.tournament import Plan, Sprt, games_of, read_plan, run_tournament
from gloam.engine import GloamError
from support.helpers import GUARD_ROOM
from support.tournaments import Here, setup_of

FILE = """\
agents = ["My Bots/Bot.py:Bot", "greedy"]
scenarios = ["My Bots/Room.toml", "duel"]
rulesets = ["standard", "two-action"]
mode = "SPRT"
seed = 5
time_limit = 2

[sprt]
elo1 = 50
"""


def test_every_pair_plays_each_seed_from_both_sides():
    games = list(games_of(Plan(("a", "b", "c"), games=4, seed=1)))
    played = Counter((game.seed, game.players) for game in games)
    assert (len(games), len({game.seed for game in games})) == (12, 2)
    assert all(played[seed, players[::-1]] == 1 for seed, players in played)


def test_in_a_gauntlet_only_the_first_meets_the_others():
    games = games_of(Plan(("a", "b", "c"), mode="gauntlet", games=2))
    assert [game.players for game in games] == [(0, 1), (1, 0), (0, 2), (2, 0)]


def test_the_seeds_are_shared_out_evenly_among_scenarios_and_rulesets():
    games = games_of(Plan(("a", "b", "c"), ("x", "y"), ("p", "q"), games=14))
    seeds = {(game.seed, game.scenario + game.ruleset) for game in games}
    assert Counter(arena for _, arena in seeds) == {"xp": 2, "xq": 2, "yp": 2, "yq": 1}


def test_no_two_agents_share_a_label():
    assert Plan(("a", "b", "a")).labels == ["a #1", "b", "a #2"]
    assert Plan(("a", "a", "a #1")).labels == ["a #2", "a #3", "a #1"]


@pytest.mark.parametrize(
    ("agents", "options", "cause"),
    [
        (("random", "greedy:depth=2"), {}, "unknown option 'depth'"),
        (("random", "no.py:Bot"), {}, "did not start: no.py: there is no such Python file"),
        (("random", "cmd:no-such-program"), {}, "could not be started"),
        (("random", "cmd:sh -c 'echo oops >&2; exit 3'"), {}, "exited with status 3\noops"),
        (("random", "\udcff"), {}, "not a name in UTF-8"),
        (("random",) * 65, {}, "the limit is 64"),
        (("random",) * 3, {"mode": "sprt"}, "takes two agents"),
        ((), {"scenarios": ("duel", "three-way")}, "three-way has 3"),
        ((), {"scenarios": ("duel", "arena", "crypt")}, "at least 6"),
        ((), {"games": 10**9}, "the limit is 1,000,000"),
        ((), {"time_limit": float("nan")}, "--time-limit must be above 0"),
        ((), {"start_limit": 0}, "--start-limit must be above 0"),
        ((), {"game_limit": -1}, "--game-limit must be"),
        ((), {"submissions": "absent"}, "absent: cannot be listed"),
        ((), {"memory_limit": 1}, "--memory-limit must be"),
        ((), {"include": ("absent.npy",)}, "absent.npy: cannot be read"),
        ((), {"sprt": Sprt(0, 5)}, "only with --mode sprt"),
        ((), {"mode": "sprt", "sprt": Sprt(5, 5)}, "below --elo1"),
        ((), {"mode": "sprt", "sprt": Sprt(alpha=0)}, "above 0"),
    ],
)
def test_a_mistake_is_found_before_anything_is_written(agents, options, cause, tmp_path):
    with pytest.raises(GloamError, match=cause):
        run_tournament(setup_of(*agents, **options), Here(), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_file_read_from_anywhere_gives_the_set_up_that_flags_do(tmp_path, monkeypatch):
    (tmp_path / "My Bots").mkdir()
    (tmp_path / "My Bots/Room.toml").write_text(GUARD_ROOM)
    (tmp_path / "My Bots/Bot.py").write_text("")
    (tmp_path / "cup.toml").write_text(FILE, "utf-8-sig", newline="\r\n")
    from_file = setup_from([str(tmp_path / "cup.toml")], seed=6, games=None)
    monkeypatch.chdir(tmp_path)
    flags = {"scenarios": ["My Bots/Room.toml", "duel"], "rulesets": ["standard", "two-action"]}
    flags |= {"mode": "sprt", "seed": 6, "time_limit": 2.0}
    assert from_file == setup_from(["My Bots/Bot.py:Bot", "greedy"], elo1=50.0, **flags)
    assert list(from_file.code) == ["My Bots/Bot.py"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("agnets = []", "did you mean 'agents'"),
        ('names = ["a"]', "NAME=bot.py:Bot"),
        ("format = 2", "reads format 1, not 2"),
        (r'agents = ["bots\new.py:Bot"]', "a backslash .* 'single quotes'"),
    ],
)
def test_a_mistake_in_a_file_is_named(text, cause, tmp_path):
    (path := tmp_path / "cup.toml").write_text(text)
    with pytest.raises(GloamError, match=f"cup.toml.*{cause}"):
        read_plan(path)


@pytest.mark.parametrize(
    "name", ["bot.py:Bot:weights=w.bin", "bot:Bot:weights=w.bin", "cmd:python -u bot.py w.bin"]
)
def test_a_bots_files_are_found_through_its_imports(name, tmp_path):
    files = {
        "bot.py": "import json\ndef later():\n    from parts import eyes",
        "parts/eyes.py": "from . import lens",
        "parts/lens.py": "import bot",
        "unused.py": "",
        "w.bin": "",
    }
    (tmp_path / "parts").mkdir()
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    setup = setup_of(name, "random", folder=tmp_path)
    assert (set(setup.code), set(setup.data)) == (set(list(files)[:3]), {"w.bin"})
