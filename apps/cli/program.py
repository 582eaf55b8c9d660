"""The program: from its words to a command's work, and how it ends."""

import atexit
import gc
import os
import sys
from argparse import REMAINDER, SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from io import TextIOWrapper
from pkgutil import resolve_name
from typing import Any, NoReturn

from ..loading import loading_for_good
from .commands import COMMANDS, MENU, PLUGIN, Command
from .terminal import refuse, say

_ABOUT = "Tabletop-style tactical combat in which light and darkness matter."
_COMPILING = "Compiling the sight and path kernels. Once they are cached, starts are quick."


def main() -> None:
    # Collecting garbage while the kernels load, and again at exit, would slow a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in a script that it cannot show
    try:
        _run(*read_command(sys.argv[1:]))
    except BrokenPipeError:  # as in `gloam list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def read_command(words: list[str]) -> tuple[Command, dict[str, Any]]:
    """Each has its own parser: argparse's subcommands would refuse `a --games 4 b`."""
    given = _program().parse_args(words)
    if not (words := vars(given).pop("words")):
        return MENU, vars(given)
    name, *rest = words
    if not (command := COMMANDS.get(name)):
        from ...engine.errors import unknown

        refuse(unknown("command", name, COMMANDS))
    parser = _Parser(f"gloam {name}", description=command.about, allow_abbrev=False)
    for option in (*command.options, PLUGIN):
        option.add_to(parser)
    parse = parser.parse_args if "--" in rest else parser.parse_intermixed_args  # which drops --
    return command, vars(parse(rest, given))


def _program() -> ArgumentParser:
    listed = (f"  {name:<12}{command.about}" for name, command in COMMANDS.items())
    parser = _Parser(
        "gloam",
        usage="gloam [--plugin FILE] [COMMAND ...]",
        description="\n".join([_ABOUT, MENU.about, "\ncommands:", *listed]),
        epilog="For a command's options: gloam COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    PLUGIN.add_to(parser)
    parser.add_argument("words", nargs=REMAINDER, help=SUPPRESS)
    return parser


def _run(command: Command, options: dict[str, Any]) -> None:
    with loading_for_good():
        from ...engine import GloamError, plugins
        from ...systems.jit import on_compile

        work = resolve_name(f"{__package__}.{command.work}")
    try:
        with on_compile(lambda: say(_COMPILING, sys.stderr)):
            for file in options.pop("plugin") or ():
                plugins.load(file)
            work(**options)
    except GloamError as error:
        refuse(str(error))


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        refuse(f"{message} (see {self.prog} --help)")
