"""Where replays are kept when no file is named."""

import re
from datetime import datetime
from pathlib import Path

from ..engine.paths import data_folder

SUFFIX = ".gloam"
HUMAN = "human"
"""How a replay credits a player."""


def replay_folder() -> Path:
    return data_folder() / "replays"


def new_replay_path(scenario: str) -> Path:
    """A path that is not taken yet, named for the time and the scenario."""
    words = "-".join(re.findall(r"\w+", scenario.lower()))[:40] or "fight"
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{words}"
    path, copy = replay_folder() / f"{stem}{SUFFIX}", 1
    while path.exists():
        copy += 1
        path = path.with_name(f"{stem}-{copy}{SUFFIX}")
    return path
