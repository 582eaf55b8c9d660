"""Where replays are kept when no file is named."""

import re
import secrets
from datetime import datetime
from pathlib import Path

from ..engine.paths import data_folder

SUFFIX = ".gloam"
HUMAN = "human"
"""How a replay credits a player."""
FORFEITS = ", who forfeits"
"""Follows the credited name of a player who forfeited, since a forfeit is no event in a fight."""


def replay_folder() -> Path:
    return data_folder() / "replays"


def new_replay_path(scenario: str) -> Path:
    """A path named for the time and scenario, with a random tag against clashes within a second."""
    words = "-".join(re.findall(r"\w+", scenario.lower()))[:40] or "fight"
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{words}.{secrets.token_hex(4)}"
    return replay_folder() / f"{stem}{SUFFIX}"
