"""Starting a fight from the menu, and taking up a saved one."""

import secrets
from pathlib import Path

from ....agents import BUILT_IN, make_agents
from ....components.events import FightEnded
from ....components.fight import Outcome
from ....engine import Encounter, Replay
from ....engine.replay.file import Fact
from ...replays import SUFFIX, replay_folder
from .match import HUMAN, Match


def saved_replays() -> list[Path]:
    """The newest first, as their names begin with the time."""
    return sorted(replay_folder().glob(f"*{SUFFIX}"), reverse=True)


def outcome_of(replay: Replay) -> Outcome | None:
    facts = (line.what for line in reversed(replay.lines) if isinstance(line, Fact))
    return next((fact.outcome for fact in facts if isinstance(fact, FightEnded)), None)


def player_of(replay: Replay) -> str | None:
    header = replay.header
    return next((side for side in header.sides if header.agents.get(side) == HUMAN), None)


def begin(scenario: str, ruleset: str, side: str, player: str, opponent: str) -> Match:
    """`player` is HUMAN or an agent's name. The opponent plays every other side."""
    fight = Encounter.load(scenario, ruleset=ruleset, record=True)
    return _match(fight, dict.fromkeys(fight.sides, opponent) | {side: player}, None)


def resume(path: Path, stand_in: str) -> Match:
    """A file never causes code to run, so a built-in agent stands in for a user's own bot."""
    fight = Encounter.resume(path)
    labels, player = fight.replay.header.agents, player_of(fight.replay)
    names = {
        side: labels[side] if labels.get(side) in BUILT_IN else stand_in for side in fight.sides
    }
    return _match(fight, names | ({player: HUMAN} if player else {}), path)


def _match(fight: Encounter, names: dict[str, str], path: Path | None) -> Match:
    fight.replay.credit(names)
    bots = {side: name for side, name in names.items() if name != HUMAN}
    side = next((side for side in names if side not in bots), None)
    return Match(fight, side, make_agents(bots, secrets.randbits(53)), path)
