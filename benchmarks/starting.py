"""Whole processes: a command from its start to its end, beside importing numba."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from timing import Pair, Work, side_by_side

GLOAM = str(Path(sys.executable).with_name("gloam"))
FIGHT = (GLOAM, "fight", "crypt", "--agents", "greedy", "greedy", "--seed", "1")


def running(*command: str, **environment: str) -> Work:
    def work() -> int:
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
        return 1

    return work


def compare() -> Iterator[tuple[str, Pair]]:
    peer = running(sys.executable, "-c", "import numba")
    yield "gloam fight crypt, greedy", side_by_side(running(*FIGHT), peer, 0)
    yield "gloam --help", side_by_side(running(GLOAM, "--help"), peer, 0)


def first_start() -> float:
    """Seconds for a fight between tacticians, which call every kernel, with an empty cache."""
    with TemporaryDirectory() as empty:
        start = perf_counter()
        running(*FIGHT[:4], "tactician", "tactician", NUMBA_CACHE_DIR=empty)()
        return perf_counter() - start
