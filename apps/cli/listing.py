"""`gloam list`."""

from rich.table import Column, Table
from rich.text import Text

from ...engine import UnknownNameError
from ...engine.errors import unknown
from ..authoring.excerpts import excerpt
from ..catalogue import LISTINGS
from .tables import print_table
from .terminal import say


def list_content(what: str | None, name: str | None) -> None:
    if not what:
        for title, listing in LISTINGS.items():
            say(f"{title}: {', '.join(row[0] for row in listing().rows)}\n")
        say("For details, name one, as in `gloam list creatures` or `gloam list creatures wolf`.")
    elif name:
        for line in excerpt(what, name).splitlines():
            say(line)
    else:
        _print_listing(what)


def _print_listing(what: str) -> None:
    if what.lower() not in LISTINGS:
        raise UnknownNameError(unknown("list", what, LISTINGS))
    (first, *others), rows = LISTINGS[what.lower()]()
    table = Table(Column(first, no_wrap=True), *others, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    print_table(table)
