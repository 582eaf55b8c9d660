"""A tournament's results in the terminal."""

from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from ..text import one_line
from ..tournament import Plan, Summary
from ..tournament.summary import Forfeit, Standing, Verdict
from .tables import print_table
from .terminal import say

_MOST_FORFEITS, _MOST_TRACEBACKS, _MOST_TRACEBACK_LINES = 20, 5, 12


def print_summary(summary: Summary) -> None:
    plan = summary.plan
    games = f"{summary.games}" + f" of {plan.total_games}" * (not summary.finished)
    where = f"{', '.join(plan.scenarios)} under {', '.join(plan.rulesets)}"
    say(f"{games} games of {where}, seed {plan.seed}")
    _print_standings(summary.standings)
    if len(summary.standings) == 2:
        say(_lead(*sorted(summary.standings, key=lambda row: plan.labels.index(row.label))))
    if summary.sprt:
        say(f"{_conclusion(plan, summary.sprt)} ({evidence(summary.sprt)})")
    _print_forfeits(summary.forfeits)


def table_of_agents(*headings: str) -> Table:
    numbers = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    return Table(Column("agent", overflow="fold"), *numbers, box=None, padding=(0, 0, 0, 1))


def evidence(verdict: Verdict) -> str:
    return "LLR {:+z.2f}, bounds {:+.2f} and {:+.2f}".format(verdict.llr, *verdict.bounds)


def _print_standings(standings: Sequence[Standing]) -> None:
    counts = ["wins", "draws", "losses"]
    if any(row.forfeits for row in standings):  # on 80 columns, the names need the room
        counts.append("forfeits")
    table = table_of_agents("rating", "95%", "score", "95%", *counts)
    for row in standings:
        rating = f"{row.rating:+z.0f}", "{:+z.0f}..{:+z.0f}".format(*row.rating_interval)
        score = f"{row.score:.1%}", "{:.1%}..{:.1%}".format(*row.score_interval)
        games = (str(getattr(row, count)) for count in counts)
        table.add_row(Text(one_line(row.label)), *rating, *score, *games)
    print_table(table)


def _lead(first: Standing, second: Standing) -> str:
    """With two agents the ratings are opposites, so the gap is twice the first rating."""
    lead, low, high = (f"{2 * elo:+z.0f}" for elo in (first.rating, *first.rating_interval))
    return f"{first.label} against {second.label}: {lead} Elo (95%: {low}..{high})"


def _conclusion(plan: Plan, verdict: Verdict) -> str:
    if verdict.passed is None:
        return "The test is undecided"
    (new, old), test = plan.labels, plan.sprt
    if verdict.passed:
        return f"Passed: {new} leads {old} by more than {test.elo0:g} Elo"
    return f"Failed: {new} does not lead {old} by as much as {test.elo1:g} Elo"


def _print_forfeits(forfeits: Sequence[Forfeit]) -> None:
    for place, row in enumerate(forfeits[:_MOST_FORFEITS]):
        say(f"{row.label} forfeited {row.count}: it {row.reason}; first in game {row.game}")
        if place < _MOST_TRACEBACKS:
            for line in row.traceback.splitlines()[-_MOST_TRACEBACK_LINES:]:
                say(f"    {line:.200}")
    if more := sum(row.count for row in forfeits[_MOST_FORFEITS:]):
        say(f"Forfeits for other reasons: {more}. The report and --json list them.")
