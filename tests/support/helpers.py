"""Small things that many tests need."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from gloam.engine import Encounter
from support.invariants import wild_choice

ROOT = Path(__file__).resolve().parents[2]
OUTSIDE_DATA = ROOT.parent / "shared" / "data"
needs_outside_data = pytest.mark.skipif(not OUTSIDE_DATA.is_dir(), reason="no ../shared/data")
RULESETS = ("standard", "two-action", "precision")

GUARD_ROOM = '''\
name = "Guard room"
ambient = "darkness"
map = """
#########
#.......#
#...#...#
#########
"""

[[lights]]
kind = "torch"
at = [4, 1]

[[creatures]]
kind = "knight"
side = "red"
at = [1, 1]

[[creatures]]
kind = "archer"
side = "blue"
at = [7, 2]
'''


def decisions(fight, seed=0, limit=None):
    """Play wildly, giving the view before each decision."""
    random = Random(seed)
    while not fight.is_over and fight.decisions != limit:
        view = fight.view(fight.side_to_act)
        yield view
        fight.apply(wild_choice(view, random, fight.creatures))


def played(scenario="crypt", seed=1, ruleset="standard", limit=None, record=False):
    fight = Encounter.load(scenario, seed, ruleset, record=record)
    for _ in decisions(fight, seed, limit):
        pass
    return fight


def python(*arguments, stdin=None, cwd=None, **environment):
    """Run Python in a process of its own, with no display."""
    shown = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    inherited = {key: value for key, value in os.environ.items() if key not in shown}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        cwd=cwd,
        env=inherited | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def gloam(*arguments, **how):
    return python("-m", "gloam.apps.cli", *arguments, **how)
