"""`gloam list` and `gloam check`."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ...engine import Encounter, GloamError, UnknownNameError
from ...engine.content import ruleset_names
from ...engine.content.files import Place, parse, read_text
from ...engine.content.scenarios import locate_scenario
from ...engine.errors import unknown
from ..catalogue import LISTINGS
from .fighting import announcing_compilation
from .terminal import complain, say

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


def check_files(files: Sequence[str]) -> bool:
    sound = True
    for file in files:
        try:
            with announcing_compilation():
                say(f"{file}: {_check(file)}")
        except GloamError as error:
            complain(str(error))
            sound = False
    return sound


def _check(file: str) -> str:
    path = locate_scenario(file)
    keys = parse(read_text(path), Place(file)).keys()
    if keys & {"extends", "to_hit", "order", "turn"} and not keys & {"map", "creatures"}:
        Encounter.load("crypt", 0, path)
        return "a sound ruleset"
    for ruleset in ruleset_names():
        Encounter.load(path, 0, ruleset)
    return "a sound scenario"
