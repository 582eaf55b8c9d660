"""A tournament in the terminal, as it goes and when it is over."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from textwrap import indent
from time import monotonic

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from ..tournament import Plan, Result, Summary
from ..tournament.summary import Verdict
from ..tournament.tally import Tally
from .tables import print_table
from .terminal import printable, say

_MOST_FORFEITS_SHOWN, _MOST_TRACEBACK_LINES = 5, 12
_SECONDS_BETWEEN_FRAMES, _SECONDS_BETWEEN_LINES = 0.5, 30


@contextmanager
def live_standings(tally: Tally) -> Iterator[Callable[[Result], None]]:
    """On standard error: a table that is redrawn or, for a log, a line now and then."""
    console, labels = Console(stderr=True), tally.plan.labels
    start = logged = monotonic()
    first: tuple[float, int] | None = None  # the pace counts from here, as starting up is slow

    def progress() -> str:
        seconds, total = monotonic() - start, tally.last_game
        line = f"{min(tally.games, total)}/{total} games in {timedelta(seconds=round(seconds))}"
        if first and first[1] < tally.games < total:
            left = (monotonic() - first[0]) * (total - tally.games) / (tally.games - first[1])
            line += f", {'at most ' * bool(tally.verdict)}{timedelta(seconds=round(left))} left"
        return line + (f"; {_evidence(tally.verdict)}" if tally.verdict else "")

    def frame() -> Group:
        bar = ProgressBar(tally.last_game, tally.games, width=40)
        return Group(_running_table(tally), bar, Text(f" {progress()}"))

    def show(result: Result) -> None:
        nonlocal first, logged
        first = first or (monotonic(), tally.games)
        for place, text in zip(result.game.players, result.printed, strict=True):
            if text:
                lines = indent(text.rstrip(), f"{labels[place]}, game {result.game.number}: ")
                console.out(printable(lines), highlight=False)
        if not console.is_terminal and monotonic() - logged > _SECONDS_BETWEEN_LINES:
            logged = monotonic()
            console.out(progress(), highlight=False)

    live = Live(
        console=console,
        get_renderable=frame,
        refresh_per_second=1 / _SECONDS_BETWEEN_FRAMES,
        transient=True,
        redirect_stdout=False,
    )
    with live if console.is_terminal else nullcontext():
        yield show
    console.out(progress(), highlight=False)


def _running_table(tally: Tally) -> Table:
    table, ratings = (
        _table(("rating", "score", "wins", "draws", "losses", "forfeits")),
        tally.ratings(),
    )
    for place, label in sorted(enumerate(tally.plan.labels), key=lambda row: -ratings[row[0]]):
        score = tally.score(place)
        counts = map(str, (score.wins, score.draws, score.losses, tally.forfeits[place]))
        table.add_row(_name(label), f"{ratings[place]:+z.0f}", f"{score.share:.1%}", *counts)
    return table


def print_summary(summary: Summary) -> None:
    plan = summary.plan
    table = _table(("rating", "95%", "score", "95%", "wins", "draws", "losses", "forfeits"))
    for row in summary.standings:
        counts = map(str, (row.wins, row.draws, row.losses, row.forfeits))
        rating = f"{row.rating:+z.0f}", "{:+z.0f}..{:+z.0f}".format(*row.rating_interval)
        score = f"{row.score:.1%}", "{:.1%}..{:.1%}".format(*row.score_interval)
        table.add_row(_name(row.label), *rating, *score, *counts)
    games = f"{summary.games}" + f" of {plan.total_games}" * (not summary.finished)
    where = f"{', '.join(plan.scenarios)} under {', '.join(plan.rulesets)}"
    say(f"{games} games of {where}, seed {plan.seed}")
    print_table(table)
    if summary.sprt:
        say(f"{_conclusion(plan, summary.sprt)} ({_evidence(summary.sprt)})")
    for row in summary.forfeits[:_MOST_FORFEITS_SHOWN]:
        say(f"{row.label} forfeited {row.count}: it {row.reason}; first in game {row.game}")
        for line in row.traceback.splitlines()[-_MOST_TRACEBACK_LINES:]:
            say(f"    {line:.200}")


def _conclusion(plan: Plan, verdict: Verdict) -> str:
    if verdict.passed is None:
        return "The test is undecided"
    (new, old), test = plan.labels, plan.sprt
    if verdict.passed:
        return f"Passed: {new} leads {old} by more than {test.elo0:g} Elo"
    return f"Failed: {new} does not lead {old} by as much as {test.elo1:g} Elo"


def _evidence(verdict: Verdict) -> str:
    return "LLR {:+z.2f}, bounds {:+.2f} and {:+.2f}".format(verdict.llr, *verdict.bounds)


def _table(headings: Sequence[str]) -> Table:
    numbers = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    return Table(Column("agent", overflow="fold"), *numbers, box=None, padding=(0, 0, 0, 1))


def _name(label: str) -> Text:
    return Text(printable(label).replace("\n", r"\n"))
