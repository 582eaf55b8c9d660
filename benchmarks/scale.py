"""A decision in very large fights, beside one on `crypt`. Each size has a process of its own."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import mean
from time import perf_counter

import numpy as np
from play import fights
from timing import seconds_per_unit

from gloam.agents import make_agent
from gloam.agents.warm_up import warm_up
from gloam.components.content.scenario import PlacedCreature, PlacedLight, Scenario
from gloam.engine import Encounter

SIZES = ((256, 200, 10), (810, 2000, 1))
"""The side of the map, the number of creatures and of lights, and the rounds to play."""
KINDS, WALLS = ("knight", "archer", "mage", "cleric"), 0.12


def melee(size: int, count: int) -> Scenario:
    """Both sides and the torches are scattered evenly among pillars."""
    random = np.random.default_rng(size)
    walls = random.random((size, size)) < WALLS
    free = [(x, y) for y, x in random.permutation(np.argwhere(~walls))[: 2 * count].tolist()]
    return Scenario(
        "\n".join(map("".join, np.where(walls, "#", "."))),
        tuple(PlacedCreature(KINDS[n // 2 % 4], "ab"[n % 2], free[n]) for n in range(count)),
        ambient="darkness",
        lights=tuple(PlacedLight("torch", at) for at in free[count:]),
    )


def measure(size: int, count: int, rounds: int) -> str:
    crypt, agent, scenario = fights("random"), make_agent("random", 1), melee(size, count)
    warm_up()
    crypt()
    start = perf_counter()
    fight = Encounter.load(scenario, 1)
    loading = perf_counter() - start

    def decide() -> int:
        for _ in range(100):
            view = fight.view(fight.side_to_act)
            _ = view.creatures, view.light, view.legal_actions
            fight.apply(agent.choose(view))
        return 100

    while fight.round < 1:
        decide()
    # Whole rounds, since more is hidden, lit and remembered as a round goes on.
    ours, peer = [], []
    while fight.round <= rounds:
        ours.append(seconds_per_unit(decide, 0))
        if len(ours) % 10 == 1:
            peer.append(seconds_per_unit(crypt, 0))
    each = mean(ours)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return (
        f"{count // 2} against {count // 2} on {size}², {count} lights: {each * 1e6:.0f} µs a "
        f"decision, {each / mean(peer):.1f} times crypt's; loads in {loading:.2f} s; {memory} MB"
    )


def main() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for case in SIZES:
            print(pool.submit(measure, *case).result())


if __name__ == "__main__":
    main()
