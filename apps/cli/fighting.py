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
) -> None:
    if explain and not replay:
        raise GloamError("--explain keeps reasons in a replay, so it needs --replay FILE")
    seed, limits = fresh_seed(seed), Limits(time_limit, start_limit)
    # Whatever a bot prints must not end up in the result.
    with redirect_stdout(sys.stderr):
        fight = Encounter.load(scenario, seed, ruleset, record=narrate or replay is not None)
        if len(agents) != len(fight.sides):
            sides = ", ".join(fight.sides)
            raise GloamError(f"--agents needs one for each of {sides}, but has {len(agents)}")
        players = dict(zip(fight.sides, agents, strict=True))
        choosers = make_agents(players, seed, limits=limits)
        if replay:
            fight.replay.credit(players)
        try:
            play_out(fight, choosers, explain=explain)
        finally:  # the replay of a bot's failure is the one that its author wants most
            if replay:
                fight.save(replay)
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
    if replay:
        say(f"The replay is saved as {replay}")
