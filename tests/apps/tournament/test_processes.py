"""Whole runs in real processes. tests/trials.py does the same at length."""

import os

import pytest

from gloam.apps.executors import Local, WorkError, executor_for
from gloam.apps.tournament import run_tournament
from gloam.apps.tournament.replay_files import saved_replays
from gloam.engine import GloamError, plugins
from support.helpers import GUARD_ROOM, ROOT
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

GAMES = 40
COMMAND = ("tournament", "greedy", "random", "--scenario", "duel", "--games", GAMES, "--seed", 1)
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


def test_a_run_survives_a_full_disk_a_kill_and_the_death_of_a_worker(tmp_path):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    out, unbroken = tmp_path / "out", tmp_path / "unbroken"
    command = (*GLOAM, *COMMAND, "--out", out, "--json", "--workers")
    with started(*command, 1, preexec_fn=fill_the_disk) as run:
        _, messages = run.communicate()
    assert (run.returncode, "Traceback" in messages) == (2, False)
    assert "If the disk is full" in messages and (kept := stored(out)) > 0

    with started(*command, 2) as run:
        wait_until(lambda: stored(out) > kept)
        assert kill_and_see_out(run) >= 2

    kept = stored(out)
    with started(*command, 1) as run:
        wait_until(lambda: stored(out) > kept)
        workers_of(run)[0].kill()
        output, messages = run.communicate()
    assert f"{kept} of {GAMES} games are stored" in messages

    run_tournament(setup_of("greedy", "random", games=GAMES), Here(), unbroken)
    assert repeatable(output) == repeatable((unbroken / "results.json").read_text())
    assert replays_in(out) == replays_in(unbroken)


def replays_in(folder):
    return [path.read_bytes() for path in saved_replays(folder)]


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
            with pytest.warns(UserWarning, match="is gone"):
                (forfeit,) = run_tournament(setup, Leaving(), tmp_path / "there").forfeits
            assert forfeit.reason == f"raised AssertionError ({home}/bot.py, line 8)"
    finally:
        plugins.unload()
    here, there = ((tmp_path / name / "results.json").read_text() for name in ("here", "there"))
    assert repeatable(here) == repeatable(there)
    assert len(replays_in(tmp_path / "there")) == 4


@pytest.mark.parametrize(("workers", "address"), [(2, "tcp://127.0.0.1:1"), (None, " ")])
def test_a_cluster_needs_an_address_and_counts_its_own_workers(workers, address):
    with pytest.raises(GloamError, match="--cluster"):
        executor_for(workers, address)
