"""Many Gymnasium environments, stepped together in a few processes.

Gymnasium's own `AsyncVectorEnv` gives each environment a process and a message for every step.
That costs as much as the step, and every step waits for the slowest opponent's turn.
"""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, pairwise
from multiprocessing import get_context
from multiprocessing.connection import Connection
from operator import index
from typing import Any, cast

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import CloudpickleWrapper, batch_space
from numpy.typing import ArrayLike, NDArray

from ...engine import GloamError, IllegalActionError
from .episodes import check_options
from .one_side import SoloEnv

Info = dict[str, Any]


class BatchEnv(VectorEnv[Any, Any, Any]):
    """`num_envs` of `SoloEnv(**options)`, shared among `processes`, which is one for each core.

    The caller's process is one of them. The results do not depend on their number.
    """

    def __init__(self, num_envs: int, processes: int | None = None, **options: Any) -> None:
        if index(num_envs) < 1 or (processes is not None and index(processes) < 1):
            raise GloamError("a batch needs at least one environment and one process")
        count = min(num_envs, processes or os.cpu_count() or 1)
        ends = [num_envs * place // count for place in range(count + 1)]
        self._shares = [slice(*pair) for pair in pairwise(ends)]
        make = partial(SoloEnv, **options)
        self._own = own = SyncVectorEnv([make] * ends[1])
        self.num_envs, self.metadata, self.render_mode = num_envs, own.metadata, own.render_mode
        self.single_observation_space = own.single_observation_space
        self.single_action_space = own.single_action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        spawn, self._pipes, self._workers = get_context("spawn"), [], []
        for share in self._shares[1:]:
            pipe, far_end = spawn.Pipe()
            arguments = far_end, CloudpickleWrapper(make), share.stop - share.start
            worker = spawn.Process(target=_serve, args=arguments, daemon=True)
            worker.start()
            far_end.close()
            self._pipes.append(pipe)
            self._workers.append(worker)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """With one seed, the first environment gets that, the second the next number, and so on."""
        check_options(options, "side")
        seeds = [None] * self.num_envs if seed is None else seed
        seeds = seeds if isinstance(seeds, Sequence) else range(seeds, seeds + self.num_envs)
        self._require_one_each(seeds, "seed")
        calls = [{"seed": list(seeds[share]), "options": options} for share in self._shares]
        return self._joined(self._call("reset", calls))

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, Info]:
        self._require_one_each(indices := np.atleast_1d(actions), "action")
        # Checked first, since the results of the environments that had stepped would be lost.
        space = cast(Discrete, self.single_action_space)
        if indices.ndim > 1 or indices.dtype.kind not in "iu":
            raise GloamError(f"each action is a whole number, unlike those in {indices!r:.80}")
        for place in np.flatnonzero((indices < 0) | (indices >= space.n)):
            raise IllegalActionError(f"environment {place} has no index {indices[place]}")
        return self._joined(self._call("step", [{"actions": indices[s]} for s in self._shares]))

    def call(self, name: str) -> tuple[Any, ...]:
        """Each environment's attribute of this name, or what its method of this name returns."""
        return tuple(chain(*self._call("call", [{"name": name}] * len(self._shares))))

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def close_extras(self, **_: Any) -> None:
        self._own.close()
        for pipe, worker in zip(self._pipes, self._workers, strict=True):
            pipe.close()
            worker.join()

    def _require_one_each(self, items: Any, noun: str) -> None:
        if len(items) != self.num_envs:
            raise GloamError(f"give {self.num_envs} {noun}s, one for each, not {len(items)}")

    def _call(self, method: str, calls: list[Info]) -> list[Any]:
        if self.closed:
            raise GloamError("the batch is closed")
        try:
            for pipe, arguments in zip(self._pipes, calls[1:], strict=True):
                pipe.send((method, arguments))
            results = [_attempt(self._own, method, calls[0]), *(p.recv() for p in self._pipes)]
        except (EOFError, OSError):
            self.close()
            advice = 'does the program start under `if __name__ == "__main__":`?'
            raise GloamError(f"a process of the batch has ended; {advice}") from None
        except KeyboardInterrupt:  # an answer that is left unread would pass for the next one
            self.close()
            raise
        for result in results:
            if isinstance(result, Exception):
                raise result
        return results

    def _joined(self, results: list[Any]) -> Any:
        """An info key that only some environments have is None or 0 for the others."""
        *arrays, infos = zip(*results, strict=True)
        joined: dict[str, NDArray[Any]] = {}
        for share, info in zip(self._shares, infos, strict=True):
            for key, part in info.items():
                if key not in joined:
                    blank = None if part.dtype == object else 0
                    joined[key] = np.full((self.num_envs, *part.shape[1:]), blank, part.dtype)
                joined[key][share] = part
        return *map(np.concatenate, arrays), joined


def _attempt(games: SyncVectorEnv, method: str, arguments: Info) -> Any:
    """An error is returned, so that every process still gives one answer to each call."""
    try:
        return getattr(games, method)(**arguments)
    except Exception as error:
        return error


def _serve(pipe: Connection, make: CloudpickleWrapper, count: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller's process decides when to stop
    games = SyncVectorEnv([make] * count, copy=False)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(games, *pipe.recv()))
    games.close()
