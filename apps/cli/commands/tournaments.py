"""Commands that rate agents."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AGENT_HELP, SCENARIO_HELP, AsJson, Ruleset, Seed, StartLimit

commands = typer.Typer()


@commands.command()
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
    from ....engine.encounter import fresh_seed
    from ...tournament import Setup
    from ..tournaments import run_tournament

    scenarios, seed = tuple(scenario or ["crypt"]), fresh_seed(seed)
    setup = Setup(tuple(agents), scenarios, ruleset, games, seed, time_limit, start_limit)
    run_tournament(setup, workers, out, as_json=as_json)
