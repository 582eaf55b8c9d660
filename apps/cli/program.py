"""The program: its commands, and how it ends."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from .commands import balance, content, fights, replays, tournaments
from .terminal import complain

app = typer.Typer(
    help="Tabletop-style tactical combat in which light and darkness matter.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for group in (fights, tournaments, balance, replays, content):
    app.add_typer(group.commands)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    plugin: Annotated[
        list[Path] | None,
        typer.Option(help="Run a Python plug-in first. Repeat it for several.", metavar="FILE"),
    ] = None,
) -> None:
    """With no command, open the game's menu."""
    for file in plugin or ():
        from ...engine import plugins

        plugins.load(file)
    if context.invoked_subcommand is None:
        from .playing import open_menu

        open_menu()


def main() -> None:
    # Importing numba makes many objects and little garbage. Searching them for cycles, again and
    # again at the start and once more at the end, would take a quarter of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in a script that it cannot show
    try:
        app(_spread_agents(_plugins_first(sys.argv[1:])), prog_name="gloam")
    except BrokenPipeError:  # as in `gloam list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        from ...engine import GloamError

        if not isinstance(error, GloamError):
            raise
        complain(str(error))
        sys.exit(2)


def _plugins_first(words: list[str]) -> list[str]:
    """`--plugin` belongs before the command, but people put options last."""
    first, rest, remaining = [], [], iter(words)
    for word in remaining:
        if word.partition("=")[0] != "--plugin":
            rest.append(word)
        elif value := word.partition("=")[2] or next(remaining, ""):
            first += ["--plugin", value]
        else:
            return ["--plugin"]  # so that the message says what it lacks
    return first + rest


def _spread_agents(words: list[str]) -> list[str]:
    """Typer has no option with any number of values, so give each agent its own `--agents`."""
    spread, listing = [], False
    for word in words:
        if word.startswith("-"):
            listing = word.partition("=")[0] == "--agents"
        elif listing and spread[-1] != "--agents":
            spread.append("--agents")
        spread.append(word)
    return spread
