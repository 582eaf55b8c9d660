"""Holding a tournament from the command line."""

import shlex
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...agents.outside.classes import installed
from ...agents.outside.commands import PREFIX
from ...agents.warm_up import warm_up
from ...engine import GloamError
from ...engine.content import ruleset_names, scenario_names
from ...engine.content.files import canonical
from ...engine.content.maps.names import GENERATORS, SUFFIXES
from ...engine.options import split_options
from ...engine.paths import typed_path
from ..executors import Executor, executor_for
from ..tournament import Plan, Setup, Sprt, open_run, prepare, read_plan
from ..tournament.exports import export, write_json
from ..tournament.replays import save_replays, shortfall
from ..tournament.store import Store
from ..tournament.summarising import summary_of
from .live_standings import live_standings
from .standings import print_summary
from .terminal import say


def start_tournament(
    agents: list[str],
    workers: int | None,
    cluster: str | None,
    out: Path | None,
    as_json: bool,
    new_version: bool,
    skip_broken: bool,
    **flags: Any,
) -> None:
    executor = executor_for(workers, cluster)
    setup, leave = (
        setup_from(agents, **flags),
        {"new_version": new_version, "skip_broken": skip_broken},
    )
    hold_tournament(setup, executor, out, as_json=as_json, **leave)


def setup_from(names: list[str], **flags: Any) -> Setup:
    """`names` lists the agents, or one TOML file. Flags that are not None overrule the file."""
    given = {k: tuple(v) if isinstance(v, list) else v for k, v in flags.items() if v is not None}
    test = {key: given.pop(key) for key in Sprt.__struct_fields__ if key in given}
    plan, folder = Plan(tuple(names)), None
    if len(names) == 1 and names[0].lower().endswith(".toml"):
        path = typed_path(names[0])
        plan, folder = read_plan(path), path.parent
        if "submissions" in given or any(isinstance(value, tuple) for value in given.values()):
            raise GloamError(
                f"name scenarios, rulesets and files in {path}, where paths start from"
            )
    for name in plan.agents:
        _refuse_content(name)
    with redirect_stdout(sys.stderr):
        setup = prepare(replace(plan, sprt=replace(plan.sprt, **test), **given), folder)
        warm_up()  # or the first bot to start would compile the kernels on its own time
    return setup


def _refuse_content(name: str) -> None:
    """Explain the slip in `--scenario duel arena`, where `arena` is read as an agent's name."""
    word = canonical(split_options(name)[0])
    if word in ruleset_names():
        options = "--ruleset"
    elif word in (*scenario_names(), *GENERATORS) or word.endswith(SUFFIXES):
        options = "--scenario"
    else:
        options = "--scenario or --ruleset" * word.endswith(".toml")
    if options and not name.startswith(PREFIX) and word not in installed():
        raise GloamError(f"{name} is no agent; to name several, repeat {options} before each")


def hold_tournament(
    setup: Setup, executor: Executor, out: Path | None, *, as_json: bool, **leave: bool
) -> None:
    out = out and typed_path(out)
    with open_run(setup, out, **leave) as run:
        for notice in run.notices:
            for line in notice.splitlines():
                say(line, sys.stderr)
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
        for caveat in run.finish():
            say(caveat, sys.stderr)
        if as_json:
            write_json(run.store, summary, sys.stdout)
            return
    print_summary(summary)
    if out:
        typed = shlex.quote(out.as_posix())
        say(f"The report is {out / 'report.html'}. To watch a game: gloam replay {typed} --game 1")


def show_results(
    folder: Path,
    *,
    files: bool,
    replays: bool,
    as_json: bool,
    site: Path | None = None,
    title: str | None = None,
    workers: int | None = None,
) -> None:
    folder = typed_path(folder)
    with Store.reading(folder) as store:
        summary = summary_of(store.header.plan, store.results())
        if files:
            export(store, summary, folder)
        with redirect_stdout(sys.stderr):  # a plug-in may print while its games are rebuilt
            if replays and (reasons := save_replays(store, folder, store.results())):
                say(shortfall(reasons), sys.stderr)
        if as_json:
            write_json(store, summary, sys.stdout)
        else:
            print_summary(summary)
    if site:
        _publish(folder, site, title or "", executor_for(workers))


def _publish(folder: Path, site: Path, title: str, executor: Executor) -> None:
    from ..tournament.site import write_site
    from .progress import progress_bar

    with redirect_stdout(sys.stderr), progress_bar("Building the site") as show:
        reasons = write_site(folder, site, executor, show, title)
    if reasons:
        say(
            f"Games that cannot be watched: {len(reasons):,}. The first is {reasons[0]}", sys.stderr
        )
    say(f"The site opens at {site / 'index.html'}", sys.stderr)
