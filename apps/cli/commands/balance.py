"""Commands that weigh a scenario."""

from pathlib import Path
from typing import Annotated

import typer

from .options import AGENT_HELP, SCENARIO_HELP, AsJson, Ruleset, Seed, StartLimit
from .tournaments import Workers

commands = typer.Typer()

_SWEEP_HELP = (
    "Try each value of one thing, as in ghouls=2..8, ambient, knight.health=30..70:10 "
    "or red.mage.kind=bard,druid."
)


@commands.command()
def balance(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    sweep: Annotated[
        list[str] | None, typer.Option(help=_SWEEP_HELP, metavar="WHAT=VALUES")
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(help=f"One for all or one a side, each {AGENT_HELP} Else cast.", metavar="A"),
    ] = None,
    ruleset: Ruleset = "standard",
    games: Annotated[
        int | None, typer.Option(help="Else 200, or 100 for each value swept.", metavar="N")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    time_limit: Annotated[
        float, typer.Option(help="For each decision of a bot.", metavar="SECONDS")
    ] = 10,
    start_limit: StartLimit = 30,
    memory_limit: Annotated[int, typer.Option(help="For each bot.", metavar="MB")] = 4096,
    html: Annotated[
        Path | None, typer.Option(help="Also write a page with plots.", metavar="FILE")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a scenario many times, to see whether it is fair."""
    from ....agents import Limits
    from ....engine import GloamError
    from ....engine.encounter import fresh_seed
    from ...balance import plan_study
    from ..balance import run_balance
    from ..fighting import announcing_compilation

    swept, *more = sweep or [None]
    if more:
        raise GloamError("--sweep changes one value at a time, so give it once")
    if games is None:
        games = 200 if swept is None else 100
    limits = Limits(time_limit, start_limit, memory_limit)
    with announcing_compilation():
        study = plan_study(
            scenario, agents or ["cast"], ruleset, games, fresh_seed(seed), swept, limits
        )
        run_balance(study, workers, html, as_json=as_json)
