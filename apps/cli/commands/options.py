"""The options that several commands share."""

from typing import Annotated

import typer

SCENARIO_HELP = "A shipped scenario's name, or a file."
Seed = Annotated[int | None, typer.Option(help="Fixes the dice. Random if left out.", metavar="N")]
Ruleset = Annotated[str, typer.Option(help="A shipped ruleset's name, or a file.", metavar="R")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
StartLimit = Annotated[float, typer.Option(help="For a bot to get ready.", metavar="SECONDS")]
AGENT_HELP = "a name, file.py:Class, module:Class or cmd:PROGRAM."
