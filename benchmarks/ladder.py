"""Each agent against the one below it: `python benchmarks/ladder.py [RUNG ...]`.

They play on `contest` and on the mirror maps that were not used for tuning, each seed from both
sides. WORKERS sets how many processes they use.
"""

import os
import sys
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from gloam.agents.champion.agent import SIMULATIONS
from gloam.apps.executors import executor_for
from gloam.apps.tournament import Plan, open_run, prepare
from gloam.engine.content import read_scenario, scenario_names

TUNED_ON = "crypt", "contest"
MAPS = tuple(n for n in scenario_names() if read_scenario(n).mirror and n not in TUNED_ON)
CONTEST, OTHER_RULESETS = ("contest",), ("two-action", "precision")
SEED, TIME_LIMIT = 2027, 60
LAVISH = f"champion:simulations={4 * SIMULATIONS}"
HERE = Path(__file__).parent


class Match(NamedTuple):
    upper: str
    lower: str
    games: int
    maps: tuple[str, ...] = CONTEST
    ruleset: str = "standard"


def everywhere(upper: str, lower: str, games: int) -> list[Match]:
    """On the mirror maps, and on `contest` under the other rulesets."""
    elsewhere = [Match(upper, lower, games, CONTEST, ruleset) for ruleset in OTHER_RULESETS]
    return [Match(upper, lower, games, MAPS), *elsewhere]


RUNGS = {
    "greedy": [Match("greedy", "random", 100)],
    "tactician": [Match("tactician", "greedy", 200), *everywhere("tactician", "greedy", 200)],
    "search": [Match("search", "tactician", 60)],
    "champion": [Match("champion", "search", 300)],
    "champion-elsewhere": everywhere("champion", "search", 30),
    "budget": [Match(LAVISH, "champion", 60)],
    "parts": [
        Match("champion:simulations=1", "tactician", 200),
        Match("champion", "champion:simulations=1", 100),
        Match("champion", f"{HERE / 'scripts.py'}:NetworkValued", 40),
        Match(LAVISH, f"{HERE / 'scripts.py'}:FormulaValued", 40),
    ],
    "scripts": [
        Match("champion", f"{HERE / 'scripts.py'}:{name}", 30)
        for name in ("Camper", "ZoneSitter", "Kiter", "DoorBlocker")
    ],
    "mcts": [Match(f"{HERE.parent / 'examples/mcts.py'}:Mcts", "greedy", 30)],
}


def _points(results: list) -> float:
    return sum({0: 1, 1: 0, None: 0.5}[result.winner] for result in results)


def measure(upper: str, lower: str, games: int, maps: tuple[str, ...], ruleset: str) -> None:
    plan = Plan((upper, lower), maps, (ruleset,), games=games, seed=SEED, time_limit=TIME_LIMIT)
    start = monotonic()
    with open_run(prepare(plan)) as run:
        results = []
        for result in run.play(executor_for(int(os.environ.get("WORKERS") or 0))):
            results.append(result)
            print(f"{_points(results):g} of {len(results)}", end="\r", file=sys.stderr, flush=True)
        row = next(row for row in run.tally.standings() if row.agent == upper)
    low, high = row.score_interval
    limited = sum(r.rounds == read_scenario(r.game.scenario).round_limit for r in results)
    by_map = {name: [r for r in results if r.game.scenario == name] for name in maps}
    scores = [f"{name} {_points(played) / len(played):.0%}" for name, played in by_map.items()]
    seats = [pair for r in results for pair in zip(r.game.players, r.seats, strict=True)]
    thought = [sum(seat.seconds for who, seat in seats if who == n) / games for n in (0, 1)]
    print(
        f"{upper} v {lower}, {ruleset}, {games} games: {row.score:.1%} ({low:.1%} to {high:.1%}); "
        f"{limited} reached the last round, {sum(bool(r.forfeit) for r in results)} forfeits; "
        f"{', '.join(scores)}; they thought {thought[0]:.1f} s and {thought[1]:.1f} s a game; "
        f"{monotonic() - start:.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    for rung in sys.argv[1:] or RUNGS:
        for match in RUNGS[rung]:
            measure(*match)
