"""Printing a table."""

from rich.console import Console
from rich.table import Table

from .terminal import say

_WIDTH_OF_A_PIPE = 1000


def print_table(table: Table) -> None:
    console = Console()
    if not console.is_terminal:  # one row a line, for grep
        console.width = _WIDTH_OF_A_PIPE
    for line in console.render_lines(table, pad=False):
        say("".join(segment.text for segment in line).rstrip())
