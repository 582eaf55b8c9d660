"""A step of the learning environments, observation and mask included, beside Connect Four's."""

from collections.abc import Iterator
from random import Random

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.classic import connect_four_v3
from timing import Pair, Work, side_by_side

from gloam.agents.pettingzoo import BatchEnv, SoloEnv, env


def compare(seconds: float) -> Iterator[tuple[str, Pair]]:
    peer = _all_sides(connect_four_v3.env())
    cases = {
        f"PettingZoo, {name}, {spaces}": _all_sides(env(name, spaces=spaces))
        for spaces in ("map", "portable")
        for name in ("duel", "crypt")
    }
    cases["Gymnasium, crypt, random opponent"] = _one_side(SoloEnv("crypt", opponent="random"))
    for name, work in cases.items():
        yield name, side_by_side(work, peer, seconds)


def compare_vectors(seconds: float) -> Iterator[tuple[str, Pair]]:
    """A step of one environment among several on two cores, beside as many in one process."""
    options = {"scenario": "contest", "spaces": "portable"}
    kinds = [(2, "async"), (2, "BatchEnv"), (32, "BatchEnv"), (128, "BatchEnv")]
    for count, kind in kinds:
        one = gymnasium.make_vec("Gloam-v0", count, "sync", **options)
        if kind == "async":
            two = gymnasium.make_vec("Gloam-v0", count, kind, **options)
        else:
            two = BatchEnv(count, 2, **options)
        yield f"{count} environments, {kind}", side_by_side(_batch(two), _batch(one), seconds, 5)
        two.close()


def _batch(games: VectorEnv) -> Work:
    random, (_, info) = Random(0), games.reset(seed=0)

    def steps() -> int:
        nonlocal info
        for _ in range(10):
            *_, info = games.step(np.array([_pick(mask, random) for mask in info["action_mask"]]))
        return 10 * games.num_envs

    return steps


def _pick(mask: NDArray[np.int8], random: Random) -> int:
    # numpy scans booleans many times faster than other bytes, and it is not the subject here.
    return random.choice(mask.view(np.bool_).nonzero()[0])


def _all_sides(game: AECEnv) -> Work:
    """Whole episodes of random play, the reset included."""
    random = Random(0)
    game.reset(seed=0)

    def episode() -> int:
        game.reset()
        for steps, _ in enumerate(game.agent_iter()):
            observation, _, over, cut_short, _ = game.last()
            if over or cut_short:
                return steps
            game.step(_pick(observation["action_mask"], random))
        raise AssertionError("every game ends")

    return episode


def _one_side(game: SoloEnv) -> Work:
    """Only the caller's decisions count as steps, though the opponent's take time too."""
    random = Random(0)
    game.reset(seed=0)

    def episode() -> int:
        (_, info), steps, over = game.reset(), 0, False
        while not over:
            _, _, over, _, info = game.step(_pick(info["action_mask"], random))
            steps += 1
        return steps

    return episode
