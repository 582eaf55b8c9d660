"""What a tournament adds to its games, in time and memory: `python benchmarks/tournaments.py`."""

import multiprocessing
from itertools import islice
from multiprocessing.queues import SimpleQueue
from multiprocessing.synchronize import Barrier
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from msgspec.structs import replace

from gloam.agents import make_agents, play_out
from gloam.agents.warm_up import warm_up
from gloam.apps.executors import Local
from gloam.apps.tournament import Game, Plan, games_of, open_run, prepare, run_tournament
from gloam.engine import Encounter

WORKERS, ROUNDS, WARM_UP_GAMES = 2, 3, 20
SPEED = Plan(("greedy", "random"), ("crypt",), games=300, seed=1, no_replays=True)
MEMORY_MARKS = 2000, 20_000, 32_000
SCUFFLE = """
map = "...."
round_limit = 2
creatures = [{ kind = "wolf", side = "a", at = [0, 0] }, { kind = "wolf", side = "b", at = [1, 0] }]
"""


def _play(game: Game) -> None:
    fight = Encounter.load(game.scenario, game.seed)
    names = [SPEED.agents[place] for place in game.players]
    play_out(fight, make_agents(dict(zip(fight.sides, names, strict=True)), game.seed))


def _bare(games: list[Game], start: Barrier, rates: SimpleQueue) -> None:
    warm_up()
    for game in games[: WARM_UP_GAMES // WORKERS]:
        _play(game)
    timed = games[WARM_UP_GAMES // WORKERS :]
    start.wait()
    began = perf_counter()
    for game in timed:
        _play(game)
    rates.put(len(timed) / (perf_counter() - began))


def bare_rate() -> float:
    """Games a second in processes that only play: they keep nothing, and tell nobody."""
    spawn, games = multiprocessing.get_context("spawn"), list(games_of(SPEED))
    start, rates = spawn.Barrier(WORKERS), spawn.SimpleQueue()
    shares = [games[place::WORKERS] for place in range(WORKERS)]
    processes = [spawn.Process(target=_bare, args=(share, start, rates)) for share in shares]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return sum(rates.get() for _ in processes)


def tournament_rate(plan: Plan) -> float:
    with TemporaryDirectory() as folder, open_run(prepare(plan), Path(folder)) as run:
        times = [perf_counter() for _ in islice(run.play(Local(WORKERS)), WARM_UP_GAMES - 1, None)]
    return (len(times) - 1) / (times[-1] - times[0])


def memory() -> None:
    parent = psutil.Process()
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch)).joinpath("scuffle.toml").write_text(SCUFFLE)
        games = MEMORY_MARKS[-1] + 100  # so that the workers are still there at the last mark
        plan = Plan(("greedy", "random"), ("scuffle.toml",), games=games, seed=1, no_replays=True)
        with open_run(prepare(plan, folder), folder / "out") as run:
            for count, _ in enumerate(run.play(Local(WORKERS)), start=1):
                if count in MEMORY_MARKS:
                    sizes = [process.memory_info().rss / 1e6 for process in parent.children()]
                    own = parent.memory_info().rss / 1e6
                    print(f"after {count:,} games: parent {own:.1f} MB, worker {max(sizes):.1f} MB")
            run.write_up()
            print(f"after the report and exports: parent {parent.memory_info().rss / 1e6:.1f} MB")


def outside_cost() -> None:
    """The same agent, built in and named as a user's class, so the difference is the hosting."""
    agents = ("greedy", "gloam.agents.greedy:GreedyAgent")
    summary = run_tournament(prepare(Plan(agents, games=20, seed=1)), Local(1))
    inside, outside = (row.mean * 1000 for row in summary.thinking)
    print(f"a decision of greedy: {inside:.2f} ms built in, {outside:.2f} ms as an outside bot")


def watchable_cost() -> None:
    """A game in one worker that saves its replay, beside the same game in one that does not."""
    for first, games in (("tactician", 40), ("champion:simulations=1", 20)):
        agents = first, "greedy"
        seconds = {True: [], False: []}
        for no_replays in (True, False) * 2:
            plan = Plan(agents, games=games, seed=1, no_replays=no_replays)
            with TemporaryDirectory() as folder, open_run(prepare(plan), Path(folder)) as run:
                ends = [perf_counter() for _ in run.play(Local(1))]
                seconds[no_replays].append(ends[-1] - ends[0])
                sizes = [path.stat().st_size for path in Path(folder).glob("replays/*")]
        extra = min(seconds[False]) / min(seconds[True]) - 1
        print(f"{' v '.join(agents)}: a replay adds {extra:.0%}, and {median(sizes) / 1e3:.0f} kB")


def main() -> None:
    for plan in (SPEED, replace(SPEED, no_replays=False)):
        rounds = [(tournament_rate(plan), bare_rate()) for _ in range(ROUNDS)]
        ours, bare = (median(rates) for rates in zip(*rounds, strict=True))
        share = median(ours / bare for ours, bare in rounds)
        who = f"{WORKERS} workers {'without' if plan.no_replays else 'with'} replays"
        print(f"{who}: {ours:.1f} games/s; bare processes: {bare:.1f}; {share:.1%}")
    watchable_cost()
    memory()
    outside_cost()


if __name__ == "__main__":
    main()
