"""How costs grow with the size of a fight. Each measurement has a process of its own."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from gloam.agents import make_agent, make_agents, play_out
from gloam.agents.warm_up import warm_up
from gloam.components.content.scenario import PlacedCreature, PlacedLight, Scenario
from gloam.engine import Encounter

KINDS, WALLS = ("knight", "archer", "mage", "cleric"), 0.12
CELLS_EACH = 328


def _map(walls: np.ndarray) -> str:
    return "\n".join(map("".join, np.where(walls, "#", ".")))


def melee(count: int) -> Encounter:
    """Both sides, and as many torches, are scattered evenly among pillars. It is past set-up."""
    size = round((count * CELLS_EACH) ** 0.5)
    random = np.random.default_rng(size)
    walls = random.random((size, size)) < WALLS
    free = [(x, y) for y, x in random.permutation(np.argwhere(~walls))[: 2 * count].tolist()]
    creatures = (PlacedCreature(KINDS[n // 2 % 4], "ab"[n % 2], free[n]) for n in range(count))
    lights = tuple(PlacedLight("torch", at) for at in free[count:])
    scenario = Scenario(_map(walls), tuple(creatures), ambient="darkness", lights=lights)
    fight = Encounter.load(scenario, 1)
    while fight.round < 1:
        fight.apply(fight.view(fight.side_to_act).legal_actions[0])
    return fight


def _megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def crowds() -> str:
    """The first round of each, whole, since more is hidden, lit and remembered as it goes on."""
    agent, small, large = make_agent("random", 1), melee(160), melee(1600)
    times, fights = {small: [], large: []}, {small: small.fork(), large: large}
    while large.round < 2:
        for kind, fight in fights.items():
            start = perf_counter()
            for _ in range(100):
                view = fight.view(fight.side_to_act)
                _ = view.creatures, view.light, view.legal_actions
                fight.apply(agent.choose(view))
            times[kind].append((perf_counter() - start) / 100)
        if fights[small].round > 1:
            fights[small] = small.fork()
    few, many = mean(times[small]), mean(times[large])
    return (
        f"a random decision: {few * 1e6:.0f} µs among 80 against 80, {many * 1e6:.0f} µs among "
        f"800 against 800: {many / few:.2f} times; {_megabytes()} MB"
    )


def _thought(name: str, fight: Encounter, count: int) -> float:
    """The mean time of the decisions in which it searches, or of all for one that never does."""
    agents, times = make_agents(dict.fromkeys(fight.sides, name), 1), []
    while len(times) < count and not fight.is_over:
        view, start = fight.view(fight.side_to_act), perf_counter()
        action, agent = agents[view.side].choose(view), agents[view.side]
        if name == "tactician" or any(plan.runs for plan in agent._weighed):
            times.append(perf_counter() - start)
        fight.apply(action)
    return mean(times)


def agents_in_a_crowd() -> str:
    crowd, lines = melee(2000), []
    for name, count in (("tactician", 200), ("search", 12), ("champion", 25)):
        _thought(name, Encounter.load("crypt", 0), 2)
        few = mean(_thought(name, Encounter.load("crypt", seed), count) for seed in (1, 2))
        many = _thought(name, crowd.fork(), count)
        lines.append(
            f"{name}: {few * 1e3:.1f} ms on crypt, {many * 1e3:.1f} ms among 2,000: "
            f"{many / few:.1f} times"
        )
    return "\n".join(lines)


def vast_recording() -> str:
    """Open ground in daylight, where each step turns the most shadows."""
    walls = np.random.default_rng(1).random((1024, 1024)) < 0.002
    walls[500:508] = False
    places = [(side, (x, 500 + 2 * n)) for side, x in (("a", 300), ("b", 700)) for n in range(4)]
    creatures = tuple(PlacedCreature(KINDS[n % 4], *place) for n, place in enumerate(places))
    fight = Encounter.load(Scenario(_map(walls), creatures, ambient="daylight"), 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "greedy"), 1))
    with TemporaryDirectory() as folder:
        fight.save(path := Path(folder, "vast.gloam"))
        size = path.stat().st_size / 1e6
    return f"{fight.round} rounds on 1024², recorded: a file of {size:.0f} MB; {_megabytes()} MB"


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), warm_up, max_tasks_per_child=1) as pool:
        for measure in (crowds, agents_in_a_crowd, vast_recording):
            print(pool.submit(measure).result(), flush=True)


if __name__ == "__main__":
    main()
