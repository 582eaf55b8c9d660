"""Prints each figure beside its peer's, and the ratio. Give part names to run only those."""

import os
import platform
import sys
from statistics import geometric_mean

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import environments
import play
import protocol
import sight
from timing import Pair


def heading(title: str, peer: str) -> None:
    print(f"\n{title:<36}{'Gloam':>12}{peer:>16}{'ratio':>9}")


def row(name: str, pair: Pair) -> None:
    print(f"{name:<36}{pair.ours * 1e6:>9.1f} µs{pair.peer * 1e6:>13.1f} µs{pair.ratio:>8.2f}×")


def bench_sight() -> None:
    heading("field_of_view", "tcod")
    ratios = []
    for name, pair in sight.compare(seconds=0.03):
        row(name, pair)
        ratios.append(pair.ratio)
    print(f"geometric mean {geometric_mean(ratios):.2f}×, least {min(ratios):.2f}×")


def bench_play() -> None:
    heading("crypt, one decision or call", "Connect Four")
    for name, pair in play.compare(seconds=0.4):
        row(name, pair)


def bench_environments() -> None:
    heading("one step, observation and mask", "Connect Four")
    for name, pair in environments.compare(seconds=0.4):
        row(name, pair)


def bench_protocol() -> None:
    heading("crypt, one decision of a cmd: bot", "greedy")
    for name, pair in protocol.compare(seconds=0.2):
        row(name, pair)


PARTS = {
    "sight": bench_sight,
    "play": bench_play,
    "protocol": bench_protocol,
    "environments": bench_environments,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}; above 1×, Gloam is faster")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
