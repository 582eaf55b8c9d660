"""What playing for objectives is worth: `python benchmarks/objectives.py [GAMES [TRIAL ...]]`.

Each trial is on generated mirror maps, each of which is played from both sides. FIRST_SEED picks
other maps than the ones that are reported, to tune on.
"""

import os
import sys
from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace
from scripts import Camper, Squatter

from gloam.agents import Agent, make_agent, play_out
from gloam.components.content import objectives as goals
from gloam.components.content.scenario import PlacedLight, Scenario
from gloam.engine import Encounter
from gloam.engine.content import read_scenario

FIRST_SEED = int(os.environ.get("FIRST_SEED", 1000))
SIDES = "red", "blue"
Cell = tuple[int, int]


def site(seed: int, generators: tuple[str, ...] = ("dungeon", "cave", "field")) -> Scenario:
    return read_scenario(f"{generators[seed % len(generators)]}:seed={seed},mirror=true")


def way_across(scenario: Scenario) -> list[Cell]:
    """Plain floor, from the first side's camp to the other's."""
    fight = Encounter.load(scenario, 0)
    while (view := fight.view(fight.side_to_act)).side != "red" or view.round < 1:
        fight.apply(view.legal_actions[0])
    way = view.plan(scenario.creatures[-1].at)
    return [cell for cell in way if view.terrain[cell].name == "floor"]


def around(cell: Cell) -> goals.Zone:
    return goals.Zone((max(0, cell[0] - 1), max(0, cell[1] - 1)), (cell[0] + 1, cell[1] + 1))


def with_leaders(scenario: Scenario) -> Scenario:
    leads = [replace(c, name=c.side) if c.kind == "cleric" else c for c in scenario.creatures]
    return replace(scenario, creatures=tuple(leads))


def hold(scenario: Scenario, way: list[Cell], rounds: int = 3) -> Scenario:
    zones = {"middle": around(way[len(way) // 2])}
    return replace(scenario, zones=zones, objectives=(goals.Hold("middle", rounds),))


def reach(scenario: Scenario, way: list[Cell], carrying: str = "") -> Scenario:
    camps = way[2], way[-3]
    zones = dict(zip(SIDES, map(around, camps if carrying else camps[::-1]), strict=True))
    wanted = tuple(goals.Reach(side, carrying=carrying, side=side) for side in SIDES)
    prizes = (goals.PlacedPrize(carrying, way[len(way) // 2]),) if carrying else ()
    return replace(scenario, zones=zones, objectives=wanted, prizes=prizes)


def survive(scenario: Scenario, _: list[Cell]) -> Scenario:
    """Two must last against four."""
    wanted = (goals.Survive(12, side="red"),)
    return replace(scenario, creatures=scenario.creatures[2:], objectives=wanted, mirror=False)


def defeat(scenario: Scenario, _: list[Cell]) -> Scenario:
    return replace(with_leaders(scenario), objectives=tuple(map(goals.Defeat, SIDES)))


def protect(scenario: Scenario, _: list[Cell]) -> Scenario:
    return replace(with_leaders(scenario), objectives=tuple(map(goals.Protect, SIDES)))


def light(scenario: Scenario, way: list[Cell]) -> Scenario:
    """Of two beacons, one is lit. One side wants both lit, and the other both out."""
    cells = way[len(way) // 2 - 2], way[len(way) // 2 + 2]
    lights = tuple(PlacedLight("beacon", at, lit=at == cells[0]) for at in cells)
    wanted = tuple(goals.Illuminate("beacons", side == "red", side=side) for side in SIDES)
    return replace(
        scenario, lights=lights, zones={"beacons": goals.Zone(*cells)}, objectives=wanted
    )


Trial = tuple[Callable[[int], Scenario | str], Callable[[int], Agent]]


def against_the_blind(make: Callable[[Scenario, list[Cell]], Scenario]) -> Trial:
    def scenario(seed: int) -> Scenario:
        return make(plain := site(seed), way_across(plain))

    return scenario, lambda seed: make_agent("tactician:objectives=false", seed)


TRIALS: dict[str, Trial] = {
    **{
        make.__name__: against_the_blind(make)
        for make in (hold, reach, survive, defeat, protect, light)
    },
    "long-hold": against_the_blind(lambda scenario, way: hold(scenario, way, 5)),
    "prize": against_the_blind(lambda scenario, way: reach(scenario, way, "idol")),
    "dark-camper": (lambda seed: site(seed, ("dungeon", "cave")), Camper),
    "contest-camper": (lambda _: "contest", Camper),
    "contest-greedy": (lambda _: "contest", lambda seed: make_agent("greedy", seed)),
    "contest-squatter": (lambda _: "contest", Squatter),
    "contest-mirror": (lambda _: "contest", lambda seed: make_agent("tactician", seed)),
}


def measure(name: str, games: int) -> None:
    (scenario_for, rival), score, reasons = TRIALS[name], Counter[str](), Counter[str]()
    for seed in range(FIRST_SEED, FIRST_SEED + games // 2):
        scenario = scenario_for(seed)
        for turn, (own, other) in enumerate((SIDES, SIDES[::-1])):
            fight = Encounter.load(scenario, 2 * seed + turn if scenario == "contest" else seed)
            play_out(fight, {own: make_agent("tactician", seed), other: rival(seed + 1)})
            score["tactician"] += {own: 1, None: 0.5, other: 0}[fight.winner]
            score["first side"] += {"red": 1, None: 0.5, "blue": 0}[fight.winner]
            reasons[fight.outcome.reason] += 1
    shares = ", ".join(f"{who} {points / games:.1%}" for who, points in score.items())
    print(f"{name}, {games} games: {shares}; {dict(reasons.most_common())}", flush=True)


if __name__ == "__main__":
    for trial in sys.argv[2:] or TRIALS:
        measure(trial, int(sys.argv[1]) if len(sys.argv) > 1 else 200)
