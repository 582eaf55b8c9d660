"""Prints each figure beside its peer's, and the ratio. Give part names to run only those."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import environments
import paths
import play
import protocol
import relighting
import sight
import starting
from timing import Pair


def table(title: str, peer: str, rows: Iterable[tuple[str, Pair]]) -> list[float]:
    print(f"\n{title:<40}{'Gloam':>12}{peer:>16}{'ratio':>9}")
    ratios = []
    for name, pair in rows:
        scale, unit = (1e3, "ms") if pair.ours > 0.01 else (1e6, "µs")
        times = f"{pair.ours * scale:>9.1f} {unit}{pair.peer * scale:>13.1f} {unit}"
        print(f"{name:<40}{times}{pair.ratio:>8.2f}×", flush=True)
        ratios.append(pair.ratio)
    return ratios


def bench_sight() -> None:
    ratios = table("field_of_view", "tcod", sight.compare(seconds=0.03))
    print(f"geometric mean {geometric_mean(ratios):.2f}×, least {min(ratios):.2f}×")


def bench_starting() -> None:
    table("a whole process", "import numba", starting.compare())
    print(f"a first fight, compiling every kernel: {starting.first_start():.1f} s")


def alone(script: str) -> None:
    """For those that start processes, measure memory or set up a display of their own."""
    print(f"\n{script}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{script}.py")], check=True)


C4 = "Connect Four"
PARTS = {
    "sight": bench_sight,
    "relighting": lambda: table("light and both sides' sight", "tcod", relighting.compare(0.1)),
    "paths": lambda: table("one reach or path", "tcod", paths.compare(0.05)),
    "play": lambda: table("one decision or call", C4, play.compare(0.4)),
    "environments": lambda: table("a step, observation and mask", C4, environments.compare(0.4)),
    "vectors": lambda: table("vector environments", "one", environments.compare_vectors(0.7)),
    "protocol": lambda: table("one decision of a cmd: bot", "greedy", protocol.compare(0.2)),
    "starting": bench_starting,
} | {script: partial(alone, script) for script in ("scale", "client", "maps", "tournaments")}

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}; above 1×, Gloam is faster")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
