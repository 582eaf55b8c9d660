"""A tournament in the terminal: its progress, its standings and its results file."""

import json
import os
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from ...agents.warm_up import warm_up
from ...engine import GloamError
from ..tournament import Result, Setup, play_games, report_of, standings_of
from ..tournament.standings import labels_of
from .fighting import announcing_compilation
from .terminal import printable, say

RESULTS = "results.json"
_MOST_FORFEITS_SHOWN = 5
_WIDTH_OF_A_PIPE = 1000


def run_tournament(setup: Setup, workers: int | None, out: Path | None, *, as_json: bool) -> None:
    with announcing_compilation(), redirect_stdout(sys.stderr):
        setup.check()
        if out:
            _claim(out)
        warm_up()
    results: list[Result] = []
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            games = play_games(setup, workers or os.cpu_count() or 1, out)
            for result in progress.track(games, setup.total_games, description="Games"):
                results.append(result)  # one by one, so that an interrupted run keeps them
    finally:
        if out:
            _write(out / RESULTS, json.dumps(report_of(setup, results), indent=1), "w")
    if as_json:
        print(json.dumps(report_of(setup, results)))
        return
    _print_standings(setup, results)
    if out:
        say(f"The results and replays are in {out}")


def _claim(out: Path) -> None:
    """Making the results file first keeps two runs out of one folder."""
    if (out / RESULTS).exists():
        raise GloamError(f"{out} holds a tournament already; name another folder")
    _write(out / RESULTS, "", "x")


def _write(path: Path, text: str, mode: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise GloamError(f"{path}: cannot be written: {error.strerror}") from None


def _print_standings(setup: Setup, results: list[Result]) -> None:
    headings = ("rating", "95%", "score", "95%", "wins", "draws", "losses", "forfeits")
    numbers = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    table = Table(Column("agent", overflow="fold"), *numbers, box=None, padding=(0, 0, 0, 1))
    for row in standings_of(setup, results):
        counts = map(str, (row.wins, row.draws, row.losses, row.forfeits))
        rating = f"{row.rating:+z.0f}", "{:+z.0f}..{:+z.0f}".format(*row.rating_interval)
        score = f"{row.score:.1%}", "{:.1%}..{:.1%}".format(*row.score_interval)
        table.add_row(Text(printable(row.label)), *rating, *score, *counts)
    scenarios = ", ".join(setup.scenarios)
    say(f"{len(results)} games of {scenarios} under {setup.ruleset}, seed {setup.seed}")
    console = Console()
    if not console.is_terminal:  # one agent a line, for grep
        console.width = _WIDTH_OF_A_PIPE
    console.print(table)

    labels = labels_of(setup.agents)
    forfeits = Counter(
        (labels[sum(result.game.players) - result.winner], result.forfeit)
        for result in results
        if result.forfeit and result.winner is not None
    )
    for (label, reason), count in forfeits.most_common(_MOST_FORFEITS_SHOWN):
        say(f"{label} forfeited {count}: it {reason}")
