"""How often an agent finishes the gauntlet with a plain way of outfitting, and where runs end.

Usage: python -m benchmarks.gauntlet [RUNS] [DIFFICULTY]
"""

import random
import sys
from collections import defaultdict
from statistics import mean

from gloam.agents import make_agent, play_out
from gloam.apps.gauntlet import camp, fights, journey, options
from gloam.apps.gauntlet.figures import attacks_of, figures_of
from gloam.apps.gauntlet.heroes import PARTY, built, health_of
from gloam.apps.gauntlet.plan import plan
from gloam.apps.gauntlet.run import PARTY_SIZE, Run

_WEIGHTS = {"Health": 0.2, "Miss chance": 0.1, "Fortification": 0.02, "Darkvision": 0.4}
_REST_BELOW = 0.72


def strength(run: Run) -> float:
    """A rough sum of the party's numbers."""
    points = 0.0
    for hero in run.heroes:
        figures = figures_of(hero, run.ruleset)
        points += sum(figure.worth * _WEIGHTS.get(label, 1) for label, figure in figures.items())
        points += 2 * max((a.worth for a in attacks_of(hero, run.ruleset).values()), default=0)
        points += len(built(hero, run.ruleset).profile.abilities)
    return points


def vigour(run: Run) -> float:
    return mean(
        health_of(h, run.ruleset) / built(h, run.ruleset).health.maximum for h in run.heroes
    )


def outfitted(run: Run) -> Run:
    """Rest when worn, train the lowest in its own class, and give each item where it adds most."""
    last = run.victories == len(plan().stages) - 1
    if last or vigour(run) < _REST_BELOW or any(hero.dead for hero in run.heroes):
        run = options.tried("", camp.rest, run).after or run
    living = [who for who, hero in enumerate(run.heroes) if not hero.dead]
    for _ in range(run.tiers):
        who = min(living, key=lambda who: len(run.heroes[who].tiers))
        run = next(option.after for option in options.for_tier(run, who).values() if option.after)
    for name in run.pack:
        ways = [way for who in living for way in options.for_pack_item(run, who, name)]
        run = max([run, *(way.after for way in ways if way.after)], key=strength)
    light = camp.lights_at_hand(run)[-1]
    for who in living if light == "glowstone" else living[:1]:
        run = camp.carry(run, who, light)
    return run


def main(runs: int = 40, difficulty: str = "steady") -> None:
    tolls: dict[str, list[tuple[bool, int, int]]] = defaultdict(list)
    reached, won = [0] * len(plan().stages), 0
    for seed in range(runs):
        dice = random.Random(seed)
        run = journey.begin(dice.sample(plan().heroes, PARTY_SIZE), seed, difficulty)
        while not run.is_over:
            run = outfitted(run)
            reached[run.victories] += 1
            road = dice.choice(journey.roads_ahead(run))
            lucky = [n for n, hero in enumerate(run.heroes) if journey.sway_of(hero, run.ruleset)]
            run = journey.set_out(run, road.name, lucky)
            fight = fights.fight_of(run)
            play_out(fight, {PARTY: make_agent("tactician", seed), **fights.foes_of(run)})
            run = journey.settle(run, fight)
            tolls[road.name].append((run.phase == "lost", len(run.legs[-1].died), fight.round))
            run = journey.make_camp(run) if run.phase == "spoils" else run
        won += run.phase == "won"
    print(f"tactician, with random parties and roads, finished {won} of {runs} {difficulty} runs")
    for stage, count, further in zip(plan().stages, reached, [*reached[1:], won], strict=True):
        print(f"{stage.name}: {count - further} of {count} ended here")
        for road in stage.roads:
            if tolls[road.name]:
                lost, deaths, rounds = zip(*tolls[road.name], strict=True)
                toll = f"{mean(deaths):.1f} deaths, {mean(rounds):.1f} rounds"
                print(f"  {road.name:24} lost {sum(lost):2} of {len(lost):3}, {toll}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:])
