"""Commands for replays."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay or a saved game.")],
    verify: Annotated[bool, typer.Option("--verify", help="Run its choices again.")] = False,
    side: Annotated[str, typer.Option(help="Show what one side knew.", metavar="NAME")] = "",
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell it in words.")] = False,
) -> None:
    """Watch a replay, or check it against the rules."""
    from ..playing import verify_replay, watch_replay

    if verify:
        raise typer.Exit(0 if verify_replay(file) else 1)
    watch_replay(file, side, narrate=narrate)
