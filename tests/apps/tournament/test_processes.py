"""Whole runs in real processes. tests/trials.py does the same at length."""

import os
import re

import pytest

from gloam.apps.executors import Local, WorkError, executor_for
from gloam.apps.tournament import run_tournament
from gloam.engine import GloamError, plugins
from support.helpers import GUARD_ROOM, ROOT, gloam
from support.tournaments import (
    GLOAM,
    Here,
    cluster,
    kill_and_see_out,
    repeatable,
    setup_of,
    started,
    stored,
    wait_until,
    workers_of,
)

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

GAMES = 30
COMMAND = ("tournament", "random", "random", "--scenario", "duel", "--games", GAMES, "--seed", 1)
BOT = """
from gloam.agents import Agent
from beside import PLACE
class Bot(Agent):
    def __init__(self, notes=""):
        assert open(notes).read() == "notes"
    def choose(self, view):
        assert view.side == "red" or view.round < 2
        return view.legal_actions[PLACE] if self.random.random() < 0.3 else view.legal_actions[0]
"""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run_tournament(setup_of("random", "random", games=GAMES), Here(), folder)
    return repeatable((folder / "results.json").read_text())


def test_a_killed_run_resumes_and_a_killed_worker_is_replaced(unbroken, tmp_path):
    command = (*GLOAM, *COMMAND, "--out", tmp_path, "--json", "--workers")
    with started(*command, 2) as run:
        wait_until(lambda: stored(tmp_path) > 3)
        assert kill_and_see_out(run) >= 2
    kept = stored(tmp_path)
    with started(*command, 1) as run:
        wait_until(lambda: stored(tmp_path) > kept)
        workers_of(run)[0].kill()
        output, messages = run.communicate()
    assert f"{kept} of {GAMES} games are stored" in messages
    assert repeatable(output) == unbroken


def test_a_full_disk_gives_a_clear_error_and_keeps_what_was_stored(unbroken, tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    with started(*GLOAM, *COMMAND, "--out", tmp_path, "--workers", 1, preexec_fn=limit) as run:
        _, messages = run.communicate()
    assert (run.returncode, "Traceback" in messages) == (2, False)
    assert "If the disk is full" in messages and 0 < stored(tmp_path) < GAMES
    resumed = gloam(*COMMAND, "--out", tmp_path, "--workers", 1)
    assert re.search(r"random #1 +[-+]\d+ +[-+]\d+\.\.[-+]\d+ +[\d.]+% ", resumed.stdout)
    assert repeatable((tmp_path / "results.json").read_text()) == unbroken


def test_a_fault_in_a_worker_comes_back_with_its_traceback():
    with pytest.raises(WorkError, match="ZeroDivisionError"):
        list(Local(1).map(divmod, 1, [0]))


def test_a_cluster_is_sent_all_that_it_needs_and_gives_the_same_results(tmp_path):
    (home := tmp_path / "home").mkdir()
    files = {"bot.py": BOT, "beside.py": "PLACE = -1", "notes": "notes", "room.toml": GUARD_ROOM}
    for name, text in files.items():
        (home / name).write_text(text)
    options = {"scenarios": ("room.toml",), "plugins": (str(ROOT / "examples/plugins/dread.py"),)}

    class Leaving:
        """The files are gone once they are packed, as the workers share this machine."""

        remote = True

        def map(self, *arguments):
            home.rename(tmp_path / "away")
            return executor_for(address=address).map(*arguments)

    try:
        setup = setup_of(f"{home}/bot.py:Bot:notes=notes", "greedy", folder=home, **options)
        run_tournament(setup, Here(), tmp_path / "here")
        with cluster(tmp_path / "cluster") as (address, _):
            (forfeit,) = run_tournament(setup, Leaving(), tmp_path / "there").forfeits
            assert forfeit.reason == f"raised AssertionError ({home}/bot.py, line 8)"
    finally:
        plugins.unload()
    here, there = ((tmp_path / name / "results.json").read_text() for name in ("here", "there"))
    assert repeatable(here) == repeatable(there)


@pytest.mark.parametrize(("workers", "address"), [(2, "tcp://127.0.0.1:1"), (None, " ")])
def test_a_cluster_needs_an_address_and_counts_its_own_workers(workers, address):
    with pytest.raises(GloamError, match="--cluster"):
        executor_for(workers, address)
