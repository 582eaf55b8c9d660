"""Tournaments put to long trials: `python tests/trials.py [TRIAL ...]`. Each prints what it saw."""

import resource
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gloam.apps.tournament import Sprt
from support import players
from support.helpers import ROOT
from support.tournaments import (
    GLOAM,
    cluster,
    contents,
    grow_with_kills,
    is_gone,
    kill_and_see_out,
    repeatable,
    started,
    stored,
    wait_until,
    workers_of,
)

BOT = f"{ROOT}/examples/my_bot.py:MyBot"
COMMON = (*GLOAM, "tournament", "--scenario", "duel", "--seed", 1, "--json")
LONG = (*COMMON, BOT, "greedy", "--games", 200)
KILLS = 20


def outcome(run):
    output, messages = run.communicate()
    assert run.returncode == 0, messages
    return repeatable(output)


def played(*command):
    with started(*command) as run:
        return outcome(run)


@cache
def unbroken():
    return played(*LONG)


def after_more_games(folder, count):
    wanted = stored(folder) + count
    wait_until(lambda: stored(folder) >= wanted)


def kills(folder):
    """A third fall while the run is starting, and the rest among its games."""
    random, kept, followers, start_up = Random(1), [], 0, 0.0
    for kill in range(KILLS):
        with started(*LONG, "--out", folder) as run:
            if kill % 3 == 2:
                time.sleep(random.uniform(0, start_up))
            else:
                start = time.monotonic()
                after_more_games(folder, random.randint(1, 10))
                start_up = time.monotonic() - start
                time.sleep(random.uniform(0, 0.1))
            assert run.poll() is None
            followers += kill_and_see_out(run)
        kept.append(stored(folder))
    assert kept == sorted(kept)
    assert played(*LONG, "--out", folder) == unbroken()
    print(f"kill -9 with {kept} games stored: as unbroken; all {followers} other processes ended")


def growth(folder):
    """Agents join in front and in between, one is renamed, and the games go up."""
    steps = [
        (*COMMON, BOT, "greedy", "--games", 60),
        (*COMMON, "random", f"Mine={BOT}", "greedy", "--games", 60),
        (*COMMON, "random", "tactician", "greedy", f"Ours={BOT}", "--games", 80),
    ]
    played(*steps[-1], "--out", folder / "whole")
    whole, random = contents(folder / "whole"), Random(1)
    for trial in range(3):
        out = folder / str(trial)
        kept = grow_with_kills(steps, out, lambda: after_more_games(out, random.randint(5, 40)))  # noqa: B023
        played(*steps[-1], "--out", out)
        assert contents(out) == whole
        print(f"grown in 3 steps, killed at {kept} games: all {stored(out)} are as in one run")


def workers(folder):
    random = Random(1)
    with started(*LONG, "--out", folder, "--workers", 2) as run:
        for _ in range(5):
            after_more_games(folder, random.randint(10, 25))
            random.choice(workers_of(run)).kill()
        assert outcome(run) == unbroken()
    print("5 workers killed: as unbroken")


def disk(folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    with started(*LONG, "--out", folder, preexec_fn=limit, stdout=subprocess.DEVNULL) as run:
        messages, kept = run.communicate()[1], stored(folder)
    assert run.returncode == 2 and kept
    assert played(*LONG, "--out", folder) == unbroken()
    print(f"{messages.strip()}\n{kept} games were kept, and once resumed it is as unbroken")


def executors(folder):
    agents = ("search:simulations=4", "tactician", BOT)
    command = (*COMMON, *agents, "--ruleset", "standard", "--ruleset", "two-action", "--games", 8)
    one = played(*command, "--workers", 1)
    assert played(*command, "--workers", 2) == one
    with cluster(folder / "cluster") as (address, nannies):
        assert played(*command, "--cluster", address) == one
        print(f"{one['games']} games are the same with 1 worker, 2 workers and Dask")

        def hosts():
            family = [p for p in nannies.children(recursive=True) if not is_gone(p)]
            return [p for p in family if "gloam.agents.outside.host" in p.cmdline()]

        command = (*LONG, "--cluster", address, "--out", out := folder / "out")
        with started(*command) as run:
            after_more_games(out, 20)
            bots, start = hosts(), time.monotonic()
            kill_and_see_out(run)
            wait_until(lambda: all(map(is_gone, bots)))
        print(f"kill -9 of the client: {len(bots)} bots ended in {time.monotonic() - start:.0f} s")
        with started(*command) as run:
            after_more_games(out, 20)
            hosts()[0].parent().kill()
            assert outcome(run) == unbroken()
        print("resumed on Dask, with one of its workers killed: as unbroken")


def intervals(_):
    for case in [
        ((-35, 35), 100, "repeats", 0, 1000),
        ((-50, 50), 100, "cancels", 0, 1000),
        ((-100, 100), 10, "independent", 0.2, 1000),
        ((-250, 50, 200), 20, "independent", 0.3, 1000),
        ((100, -150, 0, 50), 30, "independent", 0.2, 500, "gauntlet"),
    ]:
        print(case, "scores {:.1%}, ratings {:.1%}".format(*players.coverage(*case)))


def errors(_):
    for test, luck, draws, trials in [
        (Sprt(), "independent", 0.2, 300),
        (Sprt(0, 50), "independent", 0.2, 1000),
        (Sprt(0, 50), "repeats", 0, 1000),
        (Sprt(0, 50), "cancels", 0.2, 1000),
    ]:
        (weak, one), (strong, other) = (
            players.pass_rate(test, lead, luck, trials, draws) for lead in (test.elo0, test.elo1)
        )
        rates = f"{weak:.1%} false passes, {1 - strong:.1%} false fails"
        print(f"{test}, {luck}, {trials} trials each: {rates}, {(one + other) / 2:.0f} games")


if __name__ == "__main__":
    trials = {t.__name__: t for t in (kills, growth, workers, disk, executors, intervals, errors)}
    for name in sys.argv[1:] or trials:
        with TemporaryDirectory() as scratch:
            trials[name](Path(scratch))
