"""The commands and their options. Their functions are named, not imported, so `--help` is quick."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple


class Option(NamedTuple):
    name: str
    how: dict[str, Any]
    """Keyword arguments for argparse's `add_argument`."""


class Command(NamedTuple):
    about: str
    work: str
    """A `module:function` in this package. It is called with the options as keyword arguments."""
    options: list[Option]


def _value(
    name: str, metavar: str, text: str, kind: Callable[[str], Any] = str, **how: Any
) -> Option:
    text += f" Default: {how.get('default')}." * bool(how.get("default"))
    return Option(name, {"metavar": metavar, "help": text, "type": kind, **how})


def _repeated(name: str, metavar: str, text: str, **how: Any) -> Option:
    return _value(name, metavar, f"{text} Repeat it for several.", action="append", **how)


def _several(name: str, metavar: str, text: str, **how: Any) -> Option:
    return _value(name, metavar, text, nargs="+", action="extend", **how)


def _flag(name: str, text: str, **how: Any) -> Option:
    return Option(name, {"help": text, "action": "store_true", **how})


def _workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST_WORKERS):
        raise ArgumentTypeError(f"it must be 1 to {_MOST_WORKERS}, not {text!r}")
    return int(text)


_MOST_WORKERS = 256
_A_SCENARIO = "A shipped scenario's name, or a file."
_A_RULESET = "A shipped ruleset's name, or a file."
_AN_AGENT = "a name, file.py:Class, module:Class or cmd:PROGRAM."
_NAMED = "NAME=AGENT shows it as NAME."
_MODES = "round-robin (the default), gauntlet (the first against the rest) or sprt (a test)."
_SWEEP = "Try each value of one thing, as in ghouls=2..8, ambient or knight.health=30..70:10."

PLUGIN = _repeated("--plugin", "FILE", "Run a Python plug-in first.", default=[])
_SEED = _value("--seed", "N", "Fixes the dice. Random if left out.", int)
_RULESET = _value("--ruleset", "R", _A_RULESET, default="standard")
_START_LIMIT = _value("--start-limit", "SECONDS", "For a bot to get ready.", float, default=30)
_WORKERS = _value("--workers", "N", "Processes; else one a core.", _workers)
_JSON = _flag("--json", "Print one JSON object and nothing else.", dest="as_json")
_FORCE = _flag("--force", "Replace a file even if it is an input, a save or of another kind.")

_PLAY = [
    _value("scenario", "SCENARIO", f"{_A_SCENARIO} Or a campaign.", nargs="?", default="crypt"),
    _value("--vs", "AGENT", "Who plays the other sides; human for hot-seat.", default="cast"),
    _value("--side", "NAME", "Yours; else the first."),
    _SEED,
    _RULESET,
]
_FIGHT = [
    _value("scenario", "SCENARIO", _A_SCENARIO),
    _several("--agents", "A", f"One for each side: {_AN_AGENT}", required=True),
    _SEED,
    _RULESET,
    _value("--replay", "FILE", "Save the replay.", Path),
    _FORCE,
    _flag("--narrate", "Tell it blow by blow."),
    _flag("--explain", "Keep the agents' reasons in the replay."),
    _value("--time-limit", "SECONDS", "For each decision of a cmd: program.", float, default=60),
    _START_LIMIT,
    _JSON,
]
# An option that is left out stays None here, so that it does not overrule a tournament's file.
_TOURNAMENT = [
    _value(
        "agents", "AGENT", f"Two or more, each {_AN_AGENT} {_NAMED} Or one TOML file.", nargs="*"
    ),
    _value("--submissions", "DIR", "Enter each .py file and each folder in it."),
    _flag("--skip-broken", "Go on without the submissions that cannot start."),
    _flag("--new-version", "Enter each changed bot beside its old version."),
    _repeated("--scenario", "S", f"{_A_SCENARIO} Default: contest.", dest="scenarios"),
    _repeated("--ruleset", "R", f"{_A_RULESET} Default: standard.", dest="rulesets"),
    _value("--mode", "MODE", _MODES, choices=("round-robin", "gauntlet", "sprt")),
    _value("--games", "N", "For each pair; even. Default: 20, or for a test at most 20,000.", int),
    _SEED,
    _value("--time-limit", "SECONDS", "For each decision. Default: 10.", float),
    _value("--game-limit", "SECONDS", "For a side's whole game; 0 for none. Default: 600.", float),
    _value("--start-limit", "SECONDS", "For a bot to get ready. Default: 30.", float),
    _value("--memory-limit", "MB", "For each bot. Default: 4096.", int),
    _repeated("--include", "PATH", "A file or folder that a bot reads."),
    _value("--elo0", "ELO", "The lead that a test should fail. Default: 0.", float),
    _value("--elo1", "ELO", "The lead that it should pass. Default: 20.", float),
    _value("--alpha", "P", "Its chance of a false pass. Default: 0.05.", float),
    _value("--beta", "P", "Its chance of a false fail. Default: 0.05.", float),
    _WORKERS,
    _value("--cluster", "ADDRESS", "Play on this Dask scheduler's workers."),
    _value("--out", "DIR", "Keep the results here, and play only the games that it lacks.", Path),
    _flag("--no-replays", "Keep the results alone, to save space and time.", default=None),
    _JSON,
]
_RESULTS = [
    _value("folder", "DIR", "A tournament's --out folder.", Path),
    _flag("--export", "Write its report, CSV and JSON anew.", dest="files"),
    _flag("--replays", "Save every game as a replay file."),
    _value("--site", "OUT", "Write a web site of it into this folder.", Path),
    _value("--title", "WORDS", "The site's headline."),
    _WORKERS,
    _JSON,
]
_BALANCE = [
    _value("scenario", "SCENARIO", f"{_A_SCENARIO} Or a campaign."),
    _value("--sweep", "WHAT=VALUES", _SWEEP, action="append"),
    _several("--agents", "A", f"One for all, or one a side: {_AN_AGENT} Default: cast."),
    _RULESET,
    _value("--games", "N", "Default: 200; 100 for each value swept; 40 of a campaign.", int),
    _value("--difficulty", "NAME", "Of a campaign. Default: its middle one."),
    _SEED,
    _WORKERS,
    _value("--time-limit", "SECONDS", "For each decision of a bot.", float, default=10),
    _START_LIMIT,
    _value("--memory-limit", "MB", "For each bot.", int, default=4096),
    _value("--html", "FILE", "Also write a page with plots.", Path),
    _FORCE,
    _JSON,
]
_REPLAY = [
    _value("file", "FILE", "A replay, a saved game or a tournament's folder.", Path),
    _value("--game", "N", "A tournament's game.", int),
    _flag("--verify", "Run its choices again."),
    _value("--side", "NAME", "Show what one side knew."),
    _flag("--narrate", "Tell it in words."),
    _value("--export", "OUT", "Write a web page (.html), a .gif, .mp4 or .png.", Path),
    _FORCE,
    _value("--rounds", "A-B", "Export only these."),
    _value("--speed", "TIMES", "Of the export. Default: 2.", float),
]
_DATASET = [
    _value("sources", "SOURCE", "Replays, folders of them, or tournaments.", Path, nargs="+"),
    _value("--out", "OUT.npz", "The file to write.", Path, required=True),
    _FORCE,
]
_NEW = [
    _value("kind", "KIND", "scenario, campaign, content, ruleset or bot."),
    _value("name", "NAME", "The file to write; its suffix is added."),
    _FORCE,
]
_CHECK = [
    _value("files", "FILE", "Scenarios, campaigns, content, rulesets or maps.", nargs="+"),
    _value("--png", "OUT.png", "Draw the map in its light.", Path),
    _FORCE,
]
_PACK = [
    _value("file", "FILE", "A scenario or a campaign."),
    _value("--out", "OUT", "Default: its name with .gloampack, in this folder.", Path),
    _FORCE,
]
_SCHEMA = [
    _value("kind", "KIND", "scenario, campaign, content or ruleset.", nargs="?", default="scenario")
]
_LIST = [
    _value("what", "WHAT", "scenarios, creatures, abilities, items, agents...", nargs="?"),
    _value("name", "NAME", "Print this one's TOML, to copy from.", nargs="?"),
]

MENU = Command("With no command, it opens the game's menu.", "playing:open_menu", [])
COMMANDS = {
    "play": Command("Play against an agent or a friend.", "playing:play", _PLAY),
    "fight": Command("Have agents fight once.", "fighting:run_fight", _FIGHT),
    "tournament": Command("Rate agents.", "tournaments:start_tournament", _TOURNAMENT),
    "results": Command("Show a tournament's standings.", "tournaments:show_results", _RESULTS),
    "balance": Command("Find out whether a scenario is fair.", "balance:run_balance", _BALANCE),
    "replay": Command("Watch, export or verify a replay.", "replays:show_replay", _REPLAY),
    "dataset": Command("Write games as arrays to learn from.", "datasets:export_dataset", _DATASET),
    "new": Command("Write a commented file to start from.", "authoring:start_file", _NEW),
    "check": Command("Report every mistake in files.", "authoring:check_files", _CHECK),
    "pack": Command(
        "Make one file to share, with its content and art.", "authoring:write_pack", _PACK
    ),
    "schema": Command("Print a JSON Schema, for an editor.", "authoring:print_schema", _SCHEMA),
    "list": Command("List what ships with Gloam.", "listing:list_content", _LIST),
}
