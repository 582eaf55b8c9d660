"""One fight between agents, in the terminal."""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path

from ...agents import Limits, make_agents, play_out
from ...components.scene import TRUTH
from ...engine import Encounter, GloamError
from ...engine.encounter import fresh_seed
from ...engine.replay.narration import describe_outcome
from .kept_replay import KeptReplay
from .telling import tell
from .terminal import say


def run_fight(
    scenario: str,
    agents: Sequence[str],
    seed: int | None,
    ruleset: str,
    replay: Path | None,
    *,
    narrate: bool = False,
    explain: bool = False,
    time_limit: float = 60,
    start_limit: float = 30,
    as_json: bool = False,
    force: bool = False,
) -> None:
    if explain and not replay:
        raise GloamError("--explain keeps reasons in a replay, so it needs --replay FILE")
    seed, limits = fresh_seed(seed), Limits(time_limit, start_limit)
    kept = replay and KeptReplay(replay, force=force)
    # Whatever a bot prints must not end up in the result.
    with redirect_stdout(sys.stderr):
        fight = Encounter.load(scenario, seed, ruleset, record=narrate or replay is not None)
        if len(agents) != len(fight.sides):
            sides = ", ".join(fight.sides)
            raise GloamError(f"--agents needs one for each of {sides}, but has {len(agents)}")
        players = dict(zip(fight.sides, agents, strict=True))
        choosers = make_agents(players, seed, limits=limits)
        if kept:
            kept.hear_from(choosers.values())
            kept.check()
            fight.replay.credit(players)
        try:
            play_out(fight, choosers, explain=explain)
        except BaseException:  # a bot's author most needs the replay in which the bot failed
            if kept:
                kept.save_part(fight)
            raise
    try:
        if kept:
            kept.hear_from(choosers.values())
            kept.save(fight)
    finally:
        _print_result(fight, players, seed, narrate=narrate, as_json=as_json)
    if kept and not as_json:
        say(f"The replay is saved as {replay}")


def _print_result(
    fight: Encounter, players: dict[str, str], seed: int, *, narrate: bool, as_json: bool
) -> None:
    outcome = fight.outcome
    assert outcome
    if narrate:
        tell(fight.replay, TRUTH, sys.stderr if as_json else sys.stdout)
    if as_json:
        result = {"winner": outcome.winner, "reason": outcome.reason, "rounds": fight.round}
        result |= {"decisions": fight.decisions, "digest": fight.digest(), "seed": seed}
        print(json.dumps(result | {"agents": players}))
        return
    if not narrate:
        say(describe_outcome(outcome))
    say(", ".join(f"{side}: {name}" for side, name in players.items()))
    say(f"rounds: {fight.round}, decisions: {fight.decisions}, seed: {seed}")
