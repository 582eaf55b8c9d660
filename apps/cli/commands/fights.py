"""Commands for one fight."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AGENT_HELP, SCENARIO_HELP, AsJson, Ruleset, Seed, StartLimit

commands = typer.Typer()


@commands.command()
def play(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)] = "crypt",
    vs: Annotated[
        str, typer.Option(help="Who plays the other sides; human for hot-seat.", metavar="AGENT")
    ] = "cast",
    side: Annotated[str, typer.Option(help="Yours; else the first.", metavar="NAME")] = "",
    seed: Seed = None,
    ruleset: Ruleset = "standard",
) -> None:
    """Play a skirmish against an agent or a friend."""
    from ..playing import play_skirmish

    play_skirmish(scenario, vs, side, seed, ruleset)


@commands.command()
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
    from ....agents import Limits
    from ..fighting import run_fight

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
