"""Running tournaments, clusters and mishaps for the tests. Everything stays on the loopback."""

import csv
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import psutil

from gloam.agents.outside.pool import dismiss
from gloam.apps.tournament import Plan, prepare

GLOAM = (sys.executable, "-m", "gloam.apps.cli")
SCUFFLE = """
map = "...."
round_limit = 1
creatures = [{ kind = "wolf", side = "a", at = [0, 0] }, { kind = "wolf", side = "b", at = [3, 0] }]
"""
_PRIVATE = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


class Here:
    """An executor that saves starting a process. It may break off, as Ctrl-C would."""

    def __init__(self, stop_after=None, remote=False):
        self.remote, self._stop_after = remote, stop_after

    def map(self, work, shared, items):
        try:
            for count, item in enumerate(items):
                if count == self._stop_after:
                    raise KeyboardInterrupt
                yield work(shared, item)
        finally:
            dismiss()


def setup_of(*agents, folder=None, **options):
    usual = {"scenarios": ("duel",), "games": 4, "seed": 1}
    return prepare(Plan(agents or ("greedy", "random"), **usual | options), folder)


def repeatable(text):
    """The JSON of a tournament, less its timings."""
    return json.loads(text) | {"thinking": None}


def report(folder):
    return repeatable((folder / "results.json").read_text())


def contents(folder):
    """All of a results folder that does not go by the clock."""
    rows = csv.DictReader((folder / "games.csv").read_text("utf-8-sig").splitlines())
    games = [row | {"seconds_1": None, "seconds_2": None} for row in rows]
    replays = {path.name: path.read_bytes() for path in folder.glob("replays/*.gloam")}
    return report(folder), games, (folder / "standings.csv").read_bytes(), replays


def alter(folder, statement, *values):
    with closing(sqlite3.connect(folder / "results.sqlite")) as database, database:
        database.execute(statement, values)


def stored(folder):
    with suppress(sqlite3.Error):
        address = f"{(folder / 'results.sqlite').as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT count(*) FROM games").fetchone()[0]
    return 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)


@contextmanager
def started(*command, **how):
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(list(map(str, command)), **quiet | how) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in (process, *process.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        member.kill()


def workers_of(run):
    found = []
    for child in run.children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                found.append(child)
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def kill_and_see_out(run):
    """`kill -9` the parent alone, and wait for all that it started to end."""
    family = run.children(recursive=True)
    run.kill()
    run.wait()
    wait_until(lambda: all(map(is_gone, family)), 30)
    return len(family)


def grow_with_kills(steps, folder, pause=lambda: None):
    """Run each command until it has stored a new game, `kill -9` it, and go on to the next.

    It gives how many games each kill left.
    """
    kept = [0]
    for step in steps:
        with started(*step, "--out", folder) as run:
            wait_until(lambda: stored(folder) > kept[-1] or run.poll() is not None)
            pause()
            assert run.poll() is None, run.communicate()[1]
            kill_and_see_out(run)
        kept.append(stored(folder))
    return kept[1:]


@contextmanager
def cluster(folder):
    """A scheduler's address, and the process that has its two workers."""
    folder.mkdir()
    dask, file = (sys.executable, "-m", "dask"), folder / "scheduler.json"
    how = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with started(*dask, "scheduler", *_PRIVATE, "--port", 0, "--scheduler-file", file, **how):
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        shape = ("--nthreads", 1, "--nworkers", 2, "--local-directory", folder)
        with started(*dask, "worker", address, *_PRIVATE, *shape, **how) as workers:
            yield address, workers
