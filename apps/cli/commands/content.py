"""Commands for writing content."""

from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def check(files: Annotated[list[str], typer.Argument(help="Scenario or ruleset files.")]) -> None:
    """Check that scenarios and rulesets load."""
    from ..listing import check_files

    raise typer.Exit(0 if check_files(files) else 2)


@commands.command("list")
def list_(
    what: Annotated[
        str,
        typer.Argument(
            help="scenarios, creatures, abilities, items, statuses, agents, rulesets..."
        ),
    ] = "",
) -> None:
    """List what ships with Gloam."""
    from ..listing import print_listing

    print_listing(what)
