"""A tournament in the terminal, as it goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from textwrap import indent
from time import monotonic

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ..text import one_line, printable
from ..tournament import Result
from ..tournament.tally import Tally
from .standings import evidence, table_of_agents

_SECONDS_BETWEEN_FRAMES, _SECONDS_BETWEEN_LINES = 0.5, 30


@contextmanager
def live_standings(tally: Tally) -> Iterator[Callable[[Result], None]]:
    """Show progress on standard error: a live table, or an occasional line if it is a log."""
    console, labels = Console(stderr=True), tally.plan.labels
    start = logged = monotonic()
    # The pace is timed from the first result, since starting up is slow.
    first: tuple[float, int] | None = None

    def progress() -> str:
        seconds, total = monotonic() - start, tally.last_game
        line = f"{min(tally.games, total)}/{total} games in {timedelta(seconds=round(seconds))}"
        if first and first[1] < tally.games < total:
            left = (monotonic() - first[0]) * (total - tally.games) / (tally.games - first[1])
            line += f", {'at most ' * bool(tally.verdict)}{timedelta(seconds=round(left))} left"
        return line + (f"; {evidence(tally.verdict)}" if tally.verdict else "")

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
    table = table_of_agents("rating", "score", "wins", "draws", "losses", "forfeits")
    ratings = tally.ratings()
    for place, label in sorted(enumerate(tally.plan.labels), key=lambda row: -ratings[row[0]]):
        score = tally.score(place)
        counts = map(str, (score.wins, score.draws, score.losses, tally.forfeits[place]))
        table.add_row(
            Text(one_line(label)), f"{ratings[place]:+z.0f}", f"{score.share:.1%}", *counts
        )
    return table
