"""Commands that weigh a scenario."""

import typer

commands = typer.Typer()
