"""`gloam list`."""

from rich.table import Column, Table
from rich.text import Text

from ...engine import UnknownNameError
from ...engine.errors import unknown
from ..authoring.excerpts import excerpt
from ..catalogue import LISTINGS
from .tables import print_table
from .terminal import say


def print_listing(what: str) -> None:
    if not what:
        for name, listing in LISTINGS.items():
            say(f"{name}: {', '.join(row[0] for row in listing().rows)}\n")
        say("For details, name one, as in `gloam list creatures` or `gloam list creatures wolf`.")
        return
    if what.lower() not in LISTINGS:
        raise UnknownNameError(unknown("list", what, LISTINGS))
    (first, *others), rows = LISTINGS[what.lower()]()
    table = Table(Column(first, no_wrap=True), *others, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    print_table(table)


def print_entry(what: str, name: str) -> None:
    for line in excerpt(what, name).splitlines():
        say(line)
