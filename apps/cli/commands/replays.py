"""Commands for replays."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay, a saved game or a tournament's folder.")],
    game: Annotated[int | None, typer.Option(help="A tournament's game.", metavar="N")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Run its choices again.")] = False,
    side: Annotated[str, typer.Option(help="Show what one side knew.", metavar="NAME")] = "",
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell it in words.")] = False,
    export: Annotated[
        Path | None, typer.Option(help="Write a .gif, .mp4 or .png.", metavar="OUT")
    ] = None,
    rounds: Annotated[str, typer.Option(help="Export only these.", metavar="A-B")] = "",
    speed: Annotated[
        float | None, typer.Option(help="Of the export.  [default: 2]", metavar="TIMES")
    ] = None,
) -> None:
    """Watch a replay, export it, or check it against the rules."""
    from ....engine import GloamError
    from .. import replays

    if not export and (rounds or speed is not None):
        raise GloamError("--rounds and --speed are for an export, so they need --export OUT")
    opened = replays.open_replay(file, game)
    viewpoint = replays.viewpoint_of(opened, side)
    name = f"{file}" if game is None else f"Game {game} of {file}"
    if verify and not replays.verify_replay(opened, name):
        raise typer.Exit(1)
    if export:
        replays.export(opened, viewpoint, export, rounds, 2 if speed is None else speed)
    if narrate or not (verify or export):
        replays.watch_replay(opened, viewpoint, narrate=narrate)
