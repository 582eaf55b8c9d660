"""Commands for writing content."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def new(
    kind: Annotated[str, typer.Argument(help="scenario, content, ruleset or bot.")],
    name: Annotated[str, typer.Argument(help="The file to write; its suffix is added.")],
) -> None:
    """Write a commented file to start from."""
    from ..authoring import start_file

    start_file(kind.lower(), name)


@commands.command()
def check(
    files: Annotated[list[str], typer.Argument(help="Scenarios, content, rulesets or maps.")],
    png: Annotated[
        Path | None, typer.Option(help="Draw the map in its light.", metavar="OUT.png")
    ] = None,
) -> None:
    """Report every mistake in files."""
    from ..authoring import check_files

    raise typer.Exit(0 if check_files(files, png) else 2)


@commands.command()
def schema(
    kind: Annotated[str, typer.Argument(help="scenario, content or ruleset.")] = "scenario",
) -> None:
    """Print a JSON Schema, for completion in an editor."""
    from ...authoring.schema import schema_text

    print(schema_text(kind.lower()), end="")


@commands.command("list")
def list_(
    what: Annotated[
        str,
        typer.Argument(
            help="scenarios, creatures, abilities, items, statuses, agents, rulesets..."
        ),
    ] = "",
    name: Annotated[str, typer.Argument(help="Print this one's TOML, to copy from.")] = "",
) -> None:
    """List what ships with Gloam."""
    from ..listing import print_entry, print_listing

    if name:
        print_entry(what, name)
    else:
        print_listing(what)
