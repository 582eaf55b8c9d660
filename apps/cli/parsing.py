"""From the words that were typed to a command and its options."""

import sys
from argparse import REMAINDER, SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable
from typing import Any, NoReturn

from .commands import COMMANDS, MENU, PLUGIN, Command, Option
from .terminal import refuse, say

_ABOUT = "Tabletop-style tactical combat in which light and darkness matter."


def read_command(words: list[str]) -> tuple[Command, dict[str, Any]]:
    for word in words:
        name, equals, value = word.partition("=")
        if not word or (name.startswith("--") and equals and value in ("", "--")):
            refuse(f"{name} needs a value" if word else "one of the arguments is empty")
    given = vars(_program().parse_args(words))
    if given.pop("version"):
        from importlib.metadata import version

        say(f"gloam {version('gloam')}")
        sys.exit()
    if not (words := given.pop("words")):
        return MENU, given
    name, *rest = words
    if name == "help":
        return read_command([*rest[:1], "--help"])
    if name not in COMMANDS:
        _refuse_unknown("command", name, COMMANDS)
    options = _read_options(name, rest)
    options["plugin"] = given["plugin"] + options["plugin"]
    return COMMANDS[name], options


def _program() -> ArgumentParser:
    listed = (f"  {name:<12}{command.about}" for name, command in COMMANDS.items())
    parser = _Parser(
        "gloam",
        [PLUGIN],
        usage="gloam [--plugin FILE] [COMMAND ...]",
        description="\n".join([_ABOUT, MENU.about, "\ncommands:", *listed]),
        epilog="For a command's options: gloam COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="Print the version.")
    parser.add_argument("words", nargs=REMAINDER, help=SUPPRESS)
    return parser


def _read_options(name: str, words: list[str]) -> dict[str, Any]:
    """Named options are taken out first, since one parser would refuse `a --games 4 b`."""
    command, title = COMMANDS[name], f"gloam {name}"
    named = {o.name: o for o in (*command.options, PLUGIN) if o.name.startswith("-")}
    placed = _Parser(title, [o for o in command.options if o.name not in named], add_help=False)
    end = words.index("--") if "--" in words else len(words)
    if "-h" in words[:end] or "--help" in words[:end]:
        usage = f"{placed.format_usage().removeprefix('usage: ').strip()} [OPTIONS]"
        _Parser(title, [*command.options, PLUGIN], usage=usage, description=command.about).help()

    # argparse would let `--agents=a b` take only the first.
    spaced = [part for word in words[:end] for part in _spaced(word, named)]
    options, left = _Parser(title, named.values(), add_help=False).parse_known_args(spaced)
    for word in left:
        if word.startswith("-"):
            _refuse_unknown("option", word.partition("=")[0], named)
    rest = left + words[end + 1 :]
    if "--agents" in spaced and not rest:
        refuse(f"{name} needs a scenario, before --agents: {title} crypt --agents A B")
    return vars(placed.parse_args(["--", *rest] if rest else [], options))


def _spaced(word: str, named: dict[str, Option]) -> list[str]:
    name = word.partition("=")[0]
    return word.split("=", 1) if name in named and "nargs" in named[name].how else [word]


def _refuse_unknown(what: str, name: str, valid: Iterable[str]) -> NoReturn:
    from ...engine.errors import unknown

    refuse(unknown(what, name, valid))


class _Parser(ArgumentParser):
    def __init__(self, title: str, options: Iterable[Option], **how: Any) -> None:
        super().__init__(title, allow_abbrev=False, **how)
        for option in options:
            self.add_argument(option.name, **option.how)

    def help(self) -> NoReturn:
        self.print_help()
        self.exit()

    def error(self, message: str) -> NoReturn:
        refuse(f"{message} (see {self.prog} --help)")
