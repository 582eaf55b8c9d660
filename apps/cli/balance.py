"""A scenario's balance in the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import msgspec
from rich.table import Column, Table
from rich.text import Text

from ...agents import Limits
from ...engine import GloamError
from ...engine.content.campaigns import names_a_campaign, read_campaign
from ...engine.encounter import fresh_seed
from ...engine.paths import write_whole
from ...engine.plain_words import counted
from ..balance import Balance, Weighing, plan_study, weigh
from ..balance.campaigns import Trial, weigh_campaign
from ..balance.figures import Length, Rate
from ..balance.study import MAX_FIGHTS
from ..executors import Executor, executor_for
from ..marks import BALANCE
from ..outputs import Output
from ..text import one_line
from .progress import progress_bar
from .tables import print_table
from .terminal import say

_BAR = 20


def run_balance(
    scenario: str,
    sweep: list[str] | None,
    agents: list[str] | None,
    ruleset: str,
    games: int | None,
    seed: int | None,
    workers: int | None,
    time_limit: float,
    start_limit: float,
    memory_limit: int,
    html: Path | None,
    difficulty: str | None,
    *,
    as_json: bool,
    force: bool,
) -> None:
    limits = Limits(time_limit, start_limit, memory_limit)
    if names_a_campaign(scenario):
        if sweep or html or len(agents or ()) > 1:
            raise GloamError("for a campaign, name one agent, and neither --sweep nor --html")
        campaign, runs = read_campaign(scenario), 40 if games is None else games
        if not 1 <= runs <= MAX_FIGHTS:
            raise GloamError(f"--games must be from 1 to {MAX_FIGHTS:,}, not {runs}")
        agent, rules = (agents or ["tactician"])[0], ruleset * (ruleset != "standard")
        trial = Trial(
            campaign, agent, difficulty or "", rules, runs, fresh_seed(seed), limits, Path.cwd()
        )
        _run_campaign(trial, executor_for(workers), as_json=as_json)
        return
    if difficulty:
        raise GloamError("--difficulty is for a campaign")
    swept, *more = sweep or [None]
    if more:
        raise GloamError("--sweep changes one value at a time, so give it once")
    if games is None:
        games = 200 if swept is None else 100
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise GloamError(f"--html needs a file's name that ends in .html, not {html}")
    page, executor = html and Output(html, BALANCE.objection, force=force), executor_for(workers)
    with redirect_stdout(sys.stderr):  # whatever a plug-in prints must not end up in the result
        study = plan_study(
            scenario, agents or ["cast"], ruleset, games, fresh_seed(seed), swept, limits
        )
        if page:
            page.check()
        with progress_bar(f"{study.fights:,} fights") as show:
            balance = weigh(study, executor, show)
    try:
        if page:
            from ..balance.page import examples_of, html_of

            with redirect_stdout(sys.stderr):
                album = examples_of(balance, study, executor)
            page.check()
            write_whole(page.path, html_of(balance, album).encode())
    finally:
        if as_json:
            print(json.dumps(msgspec.to_builtins(balance)))
        else:
            _print(balance)
    if page and not as_json:
        say(f"The page is saved as {html}")


def _run_campaign(trial: Trial, executor: Executor, *, as_json: bool) -> None:
    with redirect_stdout(sys.stderr), progress_bar(f"{trial.runs:,} runs") as show:
        balance = weigh_campaign(trial, executor, show)
    if as_json:
        print(json.dumps(msgspec.to_builtins(balance)))
        return
    terms = f"{balance.difficulty} difficulty, {balance.ruleset} rules, seed {balance.seed}"
    say(one_line(f"{balance.campaign}: {counted(balance.runs, 'run')} by {balance.agent}, {terms}"))
    rows = [
        (
            t.stage,
            t.road * (t.road != t.stage),
            f"{t.fights}",
            _rate(t.wins),
            f"{t.rounds:.1f}",
            f"{t.deaths:.1f}",
            f"{t.ended}",
        )
        for t in balance.roads
    ]
    _print_rows(["stage", "road"], ["fights", "wins (95%)", "rounds", "deaths", "runs ended"], rows)
    say(f"\nRuns won: {_rate(balance.wins)}")


def _print(balance: Balance) -> None:
    say(one_line(f"{balance.scenario}: {balance.setting}"))
    say(one_line(", ".join(f"{side}: {name}" for side, name in balance.agents.items())))
    if balance.sweep:
        _print_sweep(balance, balance.sweep)
    else:
        _print_result(balance.results[0])
    if balance.warning:
        say(f"\n{one_line(balance.warning)}")
    say(f"\n{one_line(balance.verdict)}")


def _print_sweep(balance: Balance, swept: str) -> None:
    rows = [
        (
            result.label,
            *(_rate(result.wins[side]) if side in result.wins else "" for side in balance.agents),
            f"{result.draws.share:.0%}",
            _rounds(result.rounds),
        )
        for result in balance.results
    ]
    _print_rows([swept], [*balance.agents, "draws", "rounds"], rows)


def _print_result(result: Weighing) -> None:
    rates = [*result.wins.items(), *([("(draws)", result.draws)] if result.draws.count else [])]
    bars = [(side, _rate(r), ("█" * round(r.share * _BAR)).ljust(_BAR, "·")) for side, r in rates]
    _print_rows(["side"], ["wins (95%)", ""], bars)
    endings = [
        (one.winner or "(draws)", one.how, f"{one.share:.0%}", _rounds(one.rounds))
        for one in result.endings
    ]
    _print_rows(["winner", "how"], ["fights", "rounds"], endings)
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


def _rounds(rounds: Length) -> str:
    return f"{rounds.median} ({rounds.low}..{rounds.high})"


def _rate(rate: Rate) -> str:
    return "{:.0%} ({:.0%}..{:.0%})".format(rate.share, *rate.interval)


def _print_rows(names: list[str], numbers: list[str], rows: Iterable[Sequence[str]]) -> None:
    """`names` are the headings of the text columns, and `numbers` of the numeric ones."""
    columns = [Column(Text(one_line(name)), overflow="fold") for name in names]
    columns += [Column(Text(one_line(name)), justify="right", overflow="fold") for name in numbers]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    say()
    print_table(table)
