"""A scenario's balance in the terminal."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from ...engine import GloamError
from ...engine.paths import typed_path, write_whole
from ..balance import Balance, Study, Weighing, weigh
from ..balance.figures import Rate
from ..balance.page import html_of
from ..executors import executor_for
from .tables import print_table
from .terminal import one_line, say

_BAR = 20


def run_balance(study: Study, workers: int | None, page: Path | None, *, as_json: bool) -> None:
    page = page and typed_path(page)
    if page and page.suffix.lower() not in (".html", ".htm"):  # nor can it overwrite the scenario
        raise GloamError(f"--html needs a file's name that ends in .html, not {page}")
    if page and not page.parent.is_dir():
        raise GloamError(f"{page}: cannot be written: {page.parent} is no folder")
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        fights = bar.add_task("Fights", total=study.fights)
        balance = weigh(study, executor_for(workers), lambda: bar.advance(fights))
    if as_json:
        print(json.dumps(msgspec.to_builtins(balance)))
    else:
        _print(balance)
    if page:
        write_whole(page, html_of(balance).encode())
        if not as_json:
            say(f"The page is saved as {page}")


def _print(balance: Balance) -> None:
    say(one_line(f"{balance.scenario}: {balance.setting}"))
    say(one_line(", ".join(f"{side}: {name}" for side, name in balance.agents.items())))
    if balance.sweep:
        _print_sweep(balance, balance.sweep)
    else:
        _print_result(balance.results[0])
    say(f"\n{one_line(balance.verdict)}")


def _print_sweep(balance: Balance, swept: str) -> None:
    rows = [
        (
            result.label,
            *(_rate(result.wins[side]) if side in result.wins else "" for side in balance.agents),
            f"{result.draws.share:.0%}",
            f"{result.rounds.median} ({result.rounds.low}..{result.rounds.high})",
        )
        for result in balance.results
    ]
    _print_rows([swept], [*balance.agents, "draws", "rounds"], rows)


def _print_result(result: Weighing) -> None:
    rates = [*result.wins.items(), *([("(draws)", result.draws)] if result.draws.count else [])]
    bars = [(side, _rate(r), ("█" * round(r.share * _BAR)).ljust(_BAR, "·")) for side, r in rates]
    _print_rows(["side"], ["wins (95%)", ""], bars)
    rounds = result.rounds
    say(
        f"\nRounds: median {rounds.median}, four in five {rounds.low}..{rounds.high}, "
        f"all {rounds.shortest}..{rounds.longest}; {rounds.at_limit} ended at the limit"
    )
    rows = [
        (
            one.side,
            one.title,
            *(f"{amount:.0f}" for amount in (one.dealt, one.taken, one.healed)),
            f"{one.knock_outs:.1f}",
            f"{one.fell:.0%}",
            f"{one.health_left:.0f}/{one.health:.0f}",
        )
        for one in result.creatures
    ]
    _print_rows(["side", "creature"], ["dealt", "taken", "healed", "KOs", "falls", "health"], rows)


def _rate(rate: Rate) -> str:
    return "{:.0%} ({:.0%}..{:.0%})".format(rate.share, *rate.interval)


def _print_rows(names: list[str], numbers: list[str], rows: Iterable[Sequence[str]]) -> None:
    """Headings for the columns of names, then for those of numbers."""
    columns = [Column(Text(one_line(name)), overflow="fold") for name in names]
    columns += [Column(Text(one_line(name)), justify="right", overflow="fold") for name in numbers]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    say()
    print_table(table)
