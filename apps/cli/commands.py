"""The commands and their options. Each imports its work when it runs, so `--help` is quick."""

import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from .terminal import complain

app = typer.Typer(
    help="Tabletop-style tactical combat in which light and darkness matter.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

SCENARIO_HELP = "A shipped scenario's name, or a file."
Seed = Annotated[int | None, typer.Option(help="Fixes the dice. Random if left out.", metavar="N")]
Ruleset = Annotated[str, typer.Option(help="A shipped ruleset's name, or a file.", metavar="R")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
StartLimit = Annotated[float, typer.Option(help="For a bot to get ready.", metavar="SECONDS")]
AGENT_HELP = "a name, file.py:Class, module:Class or cmd:PROGRAM."


@app.callback(invoke_without_command=True)
def menu(context: typer.Context) -> None:
    """With no command, open the game's menu."""
    if context.invoked_subcommand is None:
        from .playing import open_menu

        open_menu()


@app.command()
def play(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)] = "crypt",
    vs: Annotated[str, typer.Option(help="Who plays the other sides.", metavar="AGENT")] = "cast",
    side: Annotated[str, typer.Option(help="Yours; else the first.", metavar="NAME")] = "",
    seed: Seed = None,
    ruleset: Ruleset = "standard",
) -> None:
    """Play a skirmish against an agent."""
    from .playing import play_skirmish

    play_skirmish(scenario, vs, side, seed, ruleset)


@app.command()
def fight(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    agents: Annotated[
        list[str], typer.Option(help=f"One for each side: {AGENT_HELP}", metavar="A B")
    ],
    seed: Seed = None,
    ruleset: Ruleset = "standard",
    replay: Annotated[Path | None, typer.Option(help="Save the replay.", metavar="FILE")] = None,
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell it blow by blow.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Keep the agents' reasons in the replay.")
    ] = False,
    time_limit: Annotated[
        float, typer.Option(help="For each decision of a cmd: program.", metavar="SECONDS")
    ] = 60,
    start_limit: StartLimit = 30,
    as_json: AsJson = False,
) -> None:
    """Have agents fight once."""
    from ...agents import Limits
    from .fighting import run_fight

    run_fight(
        scenario,
        agents,
        seed,
        ruleset,
        replay,
        narrate=narrate,
        explain=explain,
        as_json=as_json,
        limits=Limits(time_limit, start_limit),
    )


@app.command()
def tournament(
    agents: Annotated[list[str], typer.Argument(help=f"Two or more, each {AGENT_HELP}")],
    scenario: Annotated[
        list[str] | None,
        typer.Option(help=f"{SCENARIO_HELP} Repeat it for several; else crypt.", metavar="S"),
    ] = None,
    ruleset: Ruleset = "standard",
    games: Annotated[int, typer.Option(help="For each pair; even.", metavar="N")] = 20,
    workers: Annotated[
        int | None, typer.Option(help="Processes; else one a core.", metavar="N", min=1, max=256)
    ] = None,
    seed: Seed = None,
    time_limit: Annotated[
        float, typer.Option(help="For each decision; over it, a forfeit.", metavar="SECONDS")
    ] = 10,
    start_limit: StartLimit = 30,
    out: Annotated[
        Path | None, typer.Option(help="Keep results and replays here.", metavar="DIR")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a round robin, with each seed played from both sides."""
    from ...engine.encounter import fresh_seed
    from ..tournament import Setup
    from .tournaments import run_tournament

    scenarios, seed = tuple(scenario or ["crypt"]), fresh_seed(seed)
    setup = Setup(tuple(agents), scenarios, ruleset, games, seed, time_limit, start_limit)
    run_tournament(setup, workers, out, as_json=as_json)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay or a saved game.")],
    verify: Annotated[bool, typer.Option("--verify", help="Run its choices again.")] = False,
    side: Annotated[str, typer.Option(help="Show what one side knew.", metavar="NAME")] = "",
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell it in words.")] = False,
) -> None:
    """Watch a replay, or check it against the rules."""
    from .playing import verify_replay, watch_replay

    if verify:
        raise typer.Exit(0 if verify_replay(file) else 1)
    watch_replay(file, side, narrate=narrate)


@app.command()
def check(files: Annotated[list[str], typer.Argument(help="Scenario or ruleset files.")]) -> None:
    """Check that scenarios and rulesets load."""
    from .listing import check_files

    raise typer.Exit(0 if check_files(files) else 2)


@app.command("list")
def list_(
    what: Annotated[
        str,
        typer.Argument(
            help="scenarios, creatures, abilities, items, statuses, agents, rulesets..."
        ),
    ] = "",
) -> None:
    """List what ships with Gloam."""
    from .listing import print_listing

    print_listing(what)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in a script that it cannot show
    try:
        app(_spread_agents(sys.argv[1:]), prog_name="gloam")
    except BrokenPipeError:  # as in `gloam list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        from ...engine import GloamError

        if not isinstance(error, GloamError):
            raise
        complain(str(error))
        sys.exit(2)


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
