"""Starting a fight, and taking up a saved one."""

from collections.abc import Mapping
from pathlib import Path

from ....agents import BUILT_IN, Agent, make_agents
from ....engine import Encounter, FormatError, GloamError, Replay
from ....engine.encounter import fresh_seed
from ....engine.replay.rematch import rematch
from ...replays import HUMAN, SUFFIX, replay_folder
from .match import Match

STAND_IN = "cast"
"""Replaces a user's own bot in a saved fight, since a file must never cause code to run."""
_MOST_SEARCHED = 10


def saved_replays() -> list[Path]:
    """The saved replays, the most recently played first."""
    paths = [path for path in replay_folder().glob(f"*{SUFFIX}") if path.is_file()]
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path), reverse=True)


def players_of(replay: Replay) -> list[str]:
    return [side for side in replay.header.sides if replay.header.agents.get(side) == HUMAN]


def is_secret(replay: Replay) -> bool:
    """Whether a player has yet to finish the fight. A cut-off file may be a copy of such a save."""
    return bool(players_of(replay)) and not replay.outcome


def last_unfinished() -> tuple[Path | None, str]:
    """The player's latest fight that can be continued, and what is wrong with any later file."""
    trouble = ""
    for path in saved_replays()[:_MOST_SEARCHED]:
        try:
            replay = Replay.read(path)
            if replay.ending is None:
                raise FormatError(f"{path}: the file is cut off before its saved state")
            if is_secret(replay):
                return path, trouble
        except GloamError as error:
            trouble = trouble or f"A saved fight cannot be continued, and is kept as it is. {error}"
    return None, trouble


def begin(fight: Encounter, players: Mapping[str, str]) -> Match:
    """`players` has HUMAN or an agent's name for each side."""
    return Match(fight, _seat(fight, players))


def resume(path: Path) -> Match:
    return Match.resume(path, lambda fight: _seat(fight, _as_credited(fight, (*BUILT_IN, HUMAN))))


def take_over(fight: Encounter, side: str) -> Match:
    """Play one side from a position. It is saved as a new fight."""
    return begin(fight, _as_credited(fight, tuple(BUILT_IN)) | {side: HUMAN})


def again(replay: Replay) -> Match:
    """A rematch between the same players."""
    fight = rematch(replay)
    fight.replay.credit(replay.header.agents)
    return begin(fight, _as_credited(fight, (*BUILT_IN, HUMAN)))


def _seat(fight: Encounter, players: Mapping[str, str]) -> dict[str, Agent]:
    """Credit the players, and make those that are agents."""
    fight.replay.credit(dict(players))
    bots = {side: name for side, name in players.items() if name != HUMAN}
    return make_agents(bots, fresh_seed(None))


def _as_credited(fight: Encounter, allowed: tuple[str, ...]) -> dict[str, str]:
    labels = fight.replay.header.agents
    return {side: labels[side] if labels.get(side) in allowed else STAND_IN for side in fight.sides}
