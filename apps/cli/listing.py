"""`gloam list`."""

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ...engine import UnknownNameError
from ...engine.errors import unknown
from ..catalogue import LISTINGS
from .terminal import say

_WIDTH_OF_A_PIPE = 1000


def print_listing(what: str) -> None:
    if not what:
        for name, listing in LISTINGS.items():
            say(f"{name}: {', '.join(row[0] for row in listing().rows)}\n")
        say("For details, name one, as in `gloam list scenarios`.")
        return
    if what.lower() not in LISTINGS:
        raise UnknownNameError(unknown("list", what, LISTINGS))
    (first, *others), rows = LISTINGS[what.lower()]()
    console = Console()
    if not console.is_terminal:  # one entry a line, for grep
        console.width = _WIDTH_OF_A_PIPE
    table = Table(Column(first, no_wrap=True), *others, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    for line in console.render_lines(table, pad=False):
        say("".join(segment.text for segment in line).rstrip())
