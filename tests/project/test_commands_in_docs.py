"""Every command that the manual shows in a block is run, page by page and in order."""

import re
import shlex
import shutil
from itertools import takewhile

import pytest

from support.helpers import ROOT, gloam, python
from support.manual import PAGES, blocks
from support.tiled import layer, tmx

BRIEFLY = {
    "examples/train_policy.py": "--updates 1",
    "tournament": "--games 4 --workers 1",
    "balance": "--games 2 --workers 1",
}
READERS_OWN = {
    "hunter.py": lambda: blocks(ROOT / "docs/first-bot.md", "python")[0],
    "my_bot.py": lambda: (ROOT / "examples/my_bot.py").read_text("utf-8"),
    "new.py": lambda: "from gloam.agents.greedy import GreedyAgent as Bot",
    "old.py": lambda: "from gloam.agents.base import RandomAgent as Bot",
    "keep.tmx": lambda: tmx(layer("Tile Layer 1", [[1] * 12, *[[0] * 12] * 6])),
    "den312d.map": lambda: "type octile\nheight 6\nwidth 12\nmap\n" + "............\n" * 6,
    "my-fight.toml": lambda: (ROOT / "assets/scenarios/duel.toml").read_text("utf-8"),
}


def commands_in(page):
    """The cluster's are left to the tests that start one."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [
        line for line in lines if line.startswith(("gloam", "python")) and "--cluster" not in line
    ]


@pytest.mark.parametrize("page", [p for p in PAGES if commands_in(p)], ids=lambda p: p.name)
def test_commands_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name, text in READERS_OWN.items():
        (tmp_path / name).write_text(text(), "utf-8")
    for line in commands_in(page):
        program, *words = shlex.split(re.sub(r"--game \d+", "--game 1", line), comments=True)
        words = [*takewhile(">".__ne__, words), *BRIEFLY.get(words[0], "").split()]
        run = (gloam if program == "gloam" else python)(*words, cwd=tmp_path)
        assert run.returncode == 0, f"{line}\n{run.stderr}"
