"""Holding a tournament from the command line."""

import shlex
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...agents.warm_up import warm_up
from ...engine import GloamError
from ...engine.paths import typed_path
from ..executors import Executor
from ..tournament import Plan, Setup, open_run, prepare, read_plan
from ..tournament.exports import export, write_json
from ..tournament.replays import save_replays, saved_replays
from ..tournament.store import Store
from ..tournament.summarising import summary_of
from .fighting import announcing_compilation
from .live_standings import live_standings
from .standings import print_summary
from .terminal import say


def setup_from(names: list[str], flags: dict[str, Any], test: dict[str, Any]) -> Setup:
    """Flags that are not None overrule the file, if the one name is a file's."""
    plan, folder, given = Plan(tuple(names)), None, _given(flags)
    if len(names) == 1 and names[0].lower().endswith(".toml"):
        path = typed_path(names[0])
        plan, folder = read_plan(path), path.parent
        if any(isinstance(value, tuple) for value in given.values()):
            raise GloamError(
                f"name scenarios, rulesets and files in {path}, where paths start from"
            )
    with announcing_compilation(), redirect_stdout(sys.stderr):
        setup = prepare(replace(plan, sprt=replace(plan.sprt, **_given(test)), **given), folder)
        warm_up()  # or the first bot to start would compile the kernels on its own time
    return setup


def _given(flags: dict[str, Any]) -> dict[str, Any]:
    return {k: tuple(v) if isinstance(v, list) else v for k, v in flags.items() if v is not None}


def hold_tournament(setup: Setup, executor: Executor, out: Path | None, *, as_json: bool) -> None:
    out = out and typed_path(out)
    with open_run(setup, out) as run:
        if run.resumed:
            played = min(run.tally.games, run.tally.last_game)
            say(
                f"Resuming {out}: {played:,} of {run.tally.last_game:,} games are stored",
                sys.stderr,
            )
        try:
            with live_standings(run.tally) as show, closing(run.play(executor)) as results:
                for result in results:
                    show(result)
        except KeyboardInterrupt:
            if out:
                say(f"Stopped. The same command resumes from the games in {out}", sys.stderr)
            if not as_json:
                print_summary(summary_of(run.setup.plan, run.store.results()))
            raise
        summary = run.write_up()
        if as_json:
            write_json(run.store, summary, sys.stdout)
            return
    print_summary(summary)
    if out:
        _point_to(out, summary.games)


def _point_to(out: Path, games: int) -> None:
    typed = shlex.quote(out.as_posix())
    say(f"The report is {out / 'report.html'}. To watch a game: gloam replay {typed} --game 1")
    if len(saved_replays(out)) < games:
        say(f"To keep every game viewable in later releases: gloam results {typed} --replays")


def show_results(folder: Path, *, files: bool, replays: bool, as_json: bool) -> None:
    folder = typed_path(folder)
    with Store.reading(folder) as store, announcing_compilation():
        summary = summary_of(store.header().plan, store.results())
        if files:
            export(store, summary, folder)
        if replays:
            save_replays(store, folder, store.results())
        if as_json:
            write_json(store, summary, sys.stdout)
        else:
            print_summary(summary)
