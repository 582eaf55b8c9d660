"""Commands that rate agents."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from .options import AGENT_HELP, SCENARIO_HELP, AsJson, Seed

commands = typer.Typer()


def _option(text: str, metavar: str, **more: Any) -> Any:
    return typer.Option(help=text, metavar=metavar, **more)


Workers = Annotated[int | None, _option("Processes; else one a core.", "N", min=1, max=256)]
Cluster = Annotated[str | None, _option("Play on this Dask scheduler's workers.", "ADDRESS")]
Mode = Literal["round-robin", "gauntlet", "sprt"]
_MODE_HELP = "All against all (the default), the first against the rest, or a sequential test."


@commands.command()
def tournament(
    agents: Annotated[
        list[str] | None,
        typer.Argument(help=f"Two or more, each {AGENT_HELP} Or one TOML file of all the options."),
    ] = None,
    scenario: Annotated[
        list[str] | None, _option(f"{SCENARIO_HELP} Repeat it for several; else crypt.", "S")
    ] = None,
    ruleset: Annotated[
        list[str] | None, _option("A name or a file. Repeat it for several; else standard.", "R")
    ] = None,
    mode: Annotated[Mode | None, typer.Option(help=_MODE_HELP)] = None,
    games: Annotated[
        int | None, _option("For each pair; even. 20, or for a test at most 20,000.", "N")
    ] = None,
    seed: Seed = None,
    time_limit: Annotated[float | None, _option("For each decision (10).", "SECONDS")] = None,
    start_limit: Annotated[float | None, _option("For a bot to get ready (30).", "SECONDS")] = None,
    memory_limit: Annotated[int | None, _option("For each bot (4096).", "MB")] = None,
    include: Annotated[
        list[str] | None, _option("A file or folder that a bot reads. May be repeated.", "PATH")
    ] = None,
    elo0: Annotated[float | None, _option("The lead that a test should fail (0).", "ELO")] = None,
    elo1: Annotated[float | None, _option("The lead that it should pass (20).", "ELO")] = None,
    alpha: Annotated[float | None, _option("Its chance of a false pass (0.05).", "P")] = None,
    beta: Annotated[float | None, _option("Its chance of a false fail (0.05).", "P")] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Annotated[
        Path | None, _option("Keep the results here, and resume from those there.", "DIR")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rate agents against each other, with each seed played from both sides."""
    from ...executors import executor_for
    from ..tournaments import hold_tournament, setup_from

    flags = {"scenarios": scenario, "rulesets": ruleset, "mode": mode, "games": games, "seed": seed}
    flags |= {"time_limit": time_limit, "start_limit": start_limit, "memory_limit": memory_limit}
    test = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    executor = executor_for(workers, cluster)
    setup = setup_from(agents or [], flags | {"include": include}, test)
    hold_tournament(setup, executor, out, as_json=as_json)


@commands.command()
def results(
    folder: Annotated[Path, typer.Argument(help="A tournament's --out folder.", metavar="DIR")],
    export: Annotated[
        bool, typer.Option("--export", help="Write its report, CSV and JSON anew.")
    ] = False,
    replays: Annotated[
        bool, typer.Option("--replays", help="Save every game as a replay file.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a tournament's standings, whether it is over or not."""
    from ..tournaments import show_results

    show_results(folder, files=export, replays=replays, as_json=as_json)
