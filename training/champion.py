"""Trains the champion's weights from nothing: `make champion`.

The network first imitates the tactician. It then improves by PPO, in games against itself and some
against the tactician, each on a new map from `gloam.agents.practice`.
"""

import argparse
import os
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import monotonic

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers fill the cores

import numpy as np
from games import joined, play

from gloam.agents.champion.network import Weights, read_weights
from gloam.engine.paths import replacing

WORKERS, JOBS, CURIOSITY = 2, 8, 0.01


def train(
    out: Path, imitated: int, rounds: int, games: int, rate: float, seed: int, start: Path | None
) -> None:
    # The workers import this file too, and have no use for PyTorch.
    import torch
    from learner import Learner, fresh_weights, standardised, with_advice

    torch.set_num_threads(1)
    began, first_seed = monotonic(), (seed + 1) << 32
    with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:

        def begin(weights: Weights, count: int, imitates: bool = False) -> list[Future]:
            nonlocal first_seed
            seeds, first_seed = range(first_seed, first_seed + count), first_seed + count
            return [
                pool.submit(play, weights, part, imitates)
                for n in range(JOBS)
                if (part := seeds[n::JOBS])
            ]

        if start:
            weights = dict(read_weights(start))
        else:
            weights = fresh_weights(seed)
            lesson = joined([job.result()[0] for job in begin(weights, imitated, imitates=True)])
            learner = Learner(standardised(weights, lesson), seed)
            for step in (3e-3, 3e-3, 2e-3, 1e-3):
                print(f"imitating: loss {learner.imitate(lesson, step):.3f}", flush=True)
            weights = with_advice(learner.weights)

        learner, jobs, scores = Learner(weights, seed), begin(weights, games), []
        for done in range(1, rounds + 1):
            # The next games begin at once, so they are played by weights that are one round old.
            current, jobs = jobs, begin(learner.weights, games) if done < rounds else []
            lessons, results = zip(*(job.result() for job in current), strict=True)
            lesson, left = joined(list(lessons)), 1 - (done - 1) / rounds
            entropy, error = learner.improve(lesson, rate * (0.1 + 0.9 * left), CURIOSITY * left)
            scores += [score for some in results for score in some]
            if done % 10 == 0 or done == rounds:
                with replacing(out) as partial, partial.open("wb") as file:
                    np.savez_compressed(file, **learner.weights)
                print(
                    f"round {done}, {monotonic() - began:.0f} s: scores {np.mean(scores):.0%} "
                    f"against the tactician; entropy {entropy:.2f}, value error {error:.3f}",
                    flush=True,
                )
                scores = []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("champion.npz"))
    parser.add_argument("--imitated", type=int, default=500, help="the tactician's games")
    parser.add_argument("--rounds", type=int, default=250)
    parser.add_argument("--games", type=int, default=96, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rate", type=float, default=1e-3, help="the first learning rate")
    train(**vars(parser.parse_args()))
