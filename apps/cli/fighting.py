"""One fight between agents, in the terminal."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TextIO

from ...agents import Limits, make_agents, play_out
from ...components.scene import TRUTH
from ...engine import Encounter, GloamError, Replay
from ...engine.encounter import fresh_seed
from ...engine.replay.narration import describe_outcome
from ...systems.jit import on_compile
from .telling import story
from .terminal import say


@contextmanager
def announcing_compilation() -> Iterator[None]:
    notice = "Compiling the sight and path kernels. Once they are cached, starts are quick."
    with on_compile(lambda: say(notice, sys.stderr)):
        yield


def run_fight(
    scenario: str,
    names: Sequence[str],
    seed: int | None,
    ruleset: str,
    replay: Path | None,
    *,
    narrate: bool = False,
    explain: bool = False,
    as_json: bool = False,
    limits: Limits | None = None,
) -> None:
    if explain and not replay:
        raise GloamError("--explain keeps reasons in a replay, so it needs --replay FILE")
    seed = fresh_seed(seed)
    # Whatever a bot prints must not end up in the result.
    with announcing_compilation(), redirect_stdout(sys.stderr):
        fight = Encounter.load(scenario, seed, ruleset, record=narrate or replay is not None)
        if len(names) != len(fight.sides):
            sides = ", ".join(fight.sides)
            raise GloamError(f"--agents needs one for each of {sides}, but has {len(names)}")
        players = dict(zip(fight.sides, names, strict=True))
        agents = make_agents(players, seed, limits=limits)
        if replay:
            fight.replay.credit(players)
        try:
            play_out(fight, agents, explain=explain)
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


def tell(replay: Replay, viewpoint: str, file: TextIO) -> None:
    for line in story(replay, viewpoint):
        say(line, file)
