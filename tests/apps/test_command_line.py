import inspect
import json
import shlex
from importlib.metadata import version
from pkgutil import resolve_name

import pytest
from msgspec.structs import asdict

from gloam.apps.catalogue import LISTINGS
from gloam.apps.cli.commands import COMMANDS
from gloam.apps.cli.parsing import read_command
from gloam.apps.cli.program import main
from gloam.apps.cli.telling import story
from gloam.apps.tournament import Plan
from gloam.engine import TRUTH, Encounter, Move, Replay
from support.helpers import GUARD_ROOM, decisions, gloam, python

FIGHT = ("fight", "crypt", "--agents", "greedy", "random")
CHATTY = """
from gloam.agents import Agent
print("loading")
class Bot(Agent):
    def choose(self, view):
        print("thinking")
        return view.legal_actions[0]
"""


def test_a_fight_is_saved_verified_and_told(tmp_path):
    run = gloam(*FIGHT, "--seed", 1, "--json", "--replay", path := tmp_path / "new" / "a.gloam")
    result = json.loads(run.stdout)
    assert result["winner"] == "red"
    assert result["decisions"] > result["rounds"] > 0
    assert Replay.read(path).header.agents == {"red": "greedy", "blue": "random"}

    verified = gloam("replay", path, "--verify")
    assert (verified.returncode, result["digest"] in verified.stdout) == (0, True)
    told, for_blue = gloam("replay", path), gloam("replay", path, "--side", "Blue")
    assert "no display" in told.stdout
    assert told.stdout.endswith("Victory goes to red, with every objective met.\n")
    assert len(for_blue.stdout) < len(told.stdout)


def test_a_fight_without_a_seed_prints_the_one_that_repeats_it():
    first = json.loads(gloam(*FIGHT, "--json").stdout)
    assert json.loads(gloam(*FIGHT, "--json", "--seed", first["seed"]).stdout) == first


@pytest.mark.parametrize("command", [(), ("play", "duel")])
def test_with_no_display_the_game_says_so_narrates_and_saves(command):
    run = gloam(*command)
    assert run.returncode == 0
    assert run.stdout.startswith("There is no display")
    assert "Round 2" in run.stdout
    assert Replay.read(run.stdout.split("saved as ")[1].strip()).ending


def test_a_bots_prints_stay_out_of_the_json(tmp_path):
    (tmp_path / "bot.py").write_text(CHATTY)
    for command in (("fight", "duel", "--agents"), ("tournament", "--games", 2)):
        run = gloam(*command, "bot.py:Bot", "greedy", "--json", cwd=tmp_path)
        assert isinstance(json.loads(run.stdout), dict)
        assert "thinking" in run.stderr


def test_names_cannot_drive_the_terminal(tmp_path):
    (path := tmp_path / "room.toml").write_text(
        GUARD_ROOM.replace('"red"', r'"[b]é\u001b[2J"'), "utf-8"
    )
    run = gloam(
        "fight", path, "--agents", "greedy", "greedy", "--narrate", PYTHONIOENCODING="ascii"
    )
    assert run.returncode == 0
    assert r"[b]?\x1b[2J" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("fight", "cript", *FIGHT[2:]), "did you mean 'crypt'"),
        (("fight", "absent.toml", *FIGHT[2:]), "absent.toml: cannot be read"),
        (("fight", "broken.toml", *FIGHT[2:]), "did you mean 'knight'"),
        ((*FIGHT[:4], "randum"), "did you mean 'random'"),
        (FIGHT[:4], "one for each of red, blue"),
        ((*FIGHT, "--ruleset", "standart"), "did you mean 'standard'"),
        ((*FIGHT, "--replay", "broken.toml/x"), "cannot be written"),
        ((*FIGHT, "--replay", "broken.toml"), "is not a replay that Gloam can read"),
        (("play", "--side", "bleu"), "did you mean 'blue'"),
        (("replay", "absent.gloam"), "absent.gloam: cannot be read"),
        (("replay", "broken.toml", "--verify"), "not a Gloam replay"),
        (("tournament", "greedy"), "at least two agents"),
        (("tournament", "greedy", "random", "--games", 3), "must be even"),
        (("tournament", "greedy", "random", "--scenario", "three-way"), "needs two sides"),
        (("tournament", "greedy", "random", "--scenario", "duel", "arena"), "repeat --scenario"),
        (("tournament", "greedy", "--scenario", "duel", "cave:seed=2"), "repeat --scenario"),
        (("tournament", "greedy", "--ruleset", "standard", "precision"), "repeat --ruleset"),
        (("tournament", "greedy", "random", "broken.toml"), "repeat --scenario or --ruleset"),
        (("tournament", "greedy", "random", "--workers", 0), "must be 1 to 256"),
        (("tournament", "greedy", "random", "--game", 2), "did you mean '--games'"),
        (("balance", "duel", "--html", "broken.toml"), "ends in .html"),
        (("fihgt",), "did you mean 'fight'"),
        (FIGHT[:2], "required: --agents"),
        (("list", "creaturs"), "did you mean 'creatures'"),
        (("check", "broken.toml"), r"creatures[#1].kind"),
    ],
)
def test_a_mistake_gives_one_message_and_status_2(arguments, cause, tmp_path, monkeypatch, capsys):
    (path := tmp_path / "broken.toml").write_text(text := GUARD_ROOM.replace("knight", "knigth"))
    monkeypatch.chdir(tmp_path)
    for tuning in ("gc.set_threshold", "gc.freeze"):
        monkeypatch.setattr(tuning, lambda *_: None)
    monkeypatch.setattr("sys.argv", ["gloam", *map(str, arguments)])
    with pytest.raises(SystemExit) as ending:
        main()
    out, errors = capsys.readouterr()
    (message,) = [line for line in errors.splitlines() if not line.startswith("Compiling")]
    assert (ending.value.code, out, path.read_text()) == (2, "", text)
    assert cause in message


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_options_fit_its_work(name):
    needed = {"fight": "a --agents b", "new": "a b", "dataset": "a --out b"}.get(name, "a")
    command, options = read_command([name, *needed.split()])
    assert options.pop("plugin") == []
    inspect.signature(resolve_name(f"gloam.apps.cli.{command.work}")).bind(**options)


@pytest.mark.parametrize(
    ("words", "agents"),
    [
        ("--plugin p tournament a --elo0 -5 b --plugin q", ["a", "b"]),
        ("tournament --plugin=p --plugin q --elo0=-5 -- -a b", ["-a", "b"]),
        ("tournament a --plugin p --plugin q --elo0=-5 -- -b", ["a", "-b"]),
    ],
)
def test_options_may_stand_anywhere(words, agents):
    _, options = read_command(words.split())
    assert (options["agents"], options["elo0"], options["plugin"]) == (agents, -5, ["p", "q"])


def stop_of(words, capsys):
    with pytest.raises(SystemExit) as stop:
        read_command(words)
    return stop.value.code or 0, "".join(capsys.readouterr())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_that_names_its_options(name, capsys):
    status, text = stop_of([name, "--help"], capsys)
    assert (status, text) == stop_of(["help", name], capsys) == stop_of([name, "a", "-h"], capsys)
    assert status == 0
    assert text.startswith(f"usage: gloam {name} ")
    for option in COMMANDS[name].options:
        assert (option.name if option.name.startswith("-") else option.how["metavar"]) in text


def test_the_version_is_the_packages(capsys):
    assert stop_of(["--version"], capsys) == (0, f"gloam {version('gloam')}\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fight duel --agents a b --seed=--", "--seed needs a value"),
        ("fight duel --agents a b --ruleset=", "--ruleset needs a value"),
        ("fight duel --agents a b --ruleset ''", "empty"),
        ("fight duel --agents a b --sed 1", "did you mean '--seed'?"),
        ("fight --agents a b duel", "scenario, before --agents"),
        ("balance --agents=a duel", "scenario, before --agents"),
        ("replay", "required: FILE"),
        ("replay a b", "unrecognized arguments: b"),
    ],
)
def test_mistyped_words_are_refused_with_the_cause(words, cause, capsys):
    status, text = stop_of(shlex.split(words), capsys)
    assert (status, cause in text, text.count("\n")) == (2, True, 1), text


def test_agents_may_follow_an_equals_sign():
    assert read_command(["fight", "duel", "--agents=a:x=1", "b"])[1]["agents"] == ["a:x=1", "b"]


def test_the_defaults_that_a_tournaments_help_names_are_the_plans():
    defaults = asdict(Plan()) | asdict(Plan().sprt)
    helps = {o.name[2:].replace("-", "_"): o.how["help"] for o in COMMANDS["tournament"].options}
    for name in ("time_limit", "start_limit", "memory_limit", "elo0", "elo1", "alpha", "beta"):
        assert f"Default: {defaults[name]:g}." in helps[name]


def test_a_save_that_ends_on_a_move_tells_that_move():
    fight = Encounter.from_toml(GUARD_ROOM.replace("darkness", "normal"), 1, record=True)
    offered = (action for view in decisions(fight) for action in view.legal_actions)
    fight.apply(move := next(action for action in offered if isinstance(action, Move)))
    assert list(story(fight.replay, TRUTH))[-1].endswith(f"moves to {tuple(move.to)}.")


def test_check_tells_scenarios_from_rulesets(tmp_path):
    (tmp_path / "room.toml").write_text(GUARD_ROOM)
    (tmp_path / "mix.toml").write_text('extends = "two-action"\nto_hit = "d20"')
    run = gloam("check", "room", "mix.toml", cwd=tmp_path)
    assert run.stdout == "room: a sound scenario\nmix.toml: a sound ruleset\n"


def test_list_names_everything_and_details_each_part():
    overview = gloam("list").stdout
    assert all(f"{part}: " in overview for part in LISTINGS)
    rows = gloam("list", "statuses").stdout.splitlines()[1:]
    assert [row.split()[0] for row in rows] == [row[0] for row in LISTINGS["statuses"]().rows]


def test_help_loads_nothing_heavy():
    code = "import sys, gloam.apps.cli; print({'numba', 'numpy', 'pygame'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"
