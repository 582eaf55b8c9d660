"""Whether light is a real choice: `python benchmarks/light.py [PAIRS [ROAD ...]]`.

On each road of the gauntlet after Dusk, the tactician plays each seed twice against the steady
foes, with the same party, map, encounter and dice. Going dark, no hero has a light or uses an
ability that makes one. Going lit, each has the stage's best light, and never puts it out or down.
FIRST_SEED picks other seeds than the ones that are reported, to tune on.
"""

import os
import sys
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from gloam.agents import play_out
from gloam.agents.tactics import Tactician
from gloam.agents.tactics.manoeuvres import Nature
from gloam.apps.gauntlet import autoplay, fights, journey
from gloam.apps.gauntlet.run import Run
from gloam.apps.gauntlet.setting import gauntlet
from gloam.components.content.abilities import Ability
from gloam.components.content.campaign import Road, Stage
from gloam.components.content.effects import Conjure
from gloam.components.content.rulebook import Table
from gloam.components.content.temperaments import Temperament
from gloam.components.content.vocabulary import DARKNESS, LEVELS
from gloam.engine.content.files import canonical
from gloam.engine.rules import row_for

FIRST_SEED = int(os.environ.get("FIRST_SEED", 1000))
CAMPAIGN = replace(gauntlet(), offers=4)
KEEPING_LIT = "douse", "drop-light", "throw-light"


def camps(seed: int) -> dict[str, Run]:
    """A random party before each stage: unhurt, with the tiers and loot of random roads."""
    dice, found = Random(seed), {}
    run = journey.begin_by_lot(CAMPAIGN, seed, "steady", "standard")
    for stage in CAMPAIGN.stages:
        found[stage.name] = run = autoplay.outfitted(replace(run, stage=canonical(stage.name)))
        tables = [run.setting.entry(Table, name) for name in dice.choice(stage.roads).loot]
        loot = [item for table in tables for item in row_for(table, dice.randint(1, 100)).items]
        # A try of its own gives each stage other dice.
        run = replace(run, pack=tuple(loot), tiers=stage.tiers, retries=run.retries + 1)
    return found


def making_light(run: Run) -> tuple[str, ...]:
    lights = run.setting.rules.lights
    return "take-light", *(
        ability.name
        for ability in run.setting.library.every(Ability)
        for effect in ability.effects
        if isinstance(effect, Conjure) and LEVELS.index(lights[effect.light].level) > DARKNESS
    )


def wins(run: Run, stage: Stage, road: Road, *, lit: bool) -> bool:
    heroes = tuple(replace(hero, light=stage.lights[-1] * lit) for hero in run.heroes)
    run = journey.set_out(replace(run, heroes=heroes), road.name)
    run = replace(run, legs=(replace(run.legs[-1], road=replace(road, lit=lit)),))
    player = Tactician(run.seed)
    player.nature = Nature(Temperament("policy", shuns=KEEPING_LIT if lit else making_light(run)))
    fight = fights.fight_of(run)
    play_out(fight, {"party": player, **fights.foes_of(run, fight)})
    return fight.winner == "party"


def main(pairs: int, wanted: list[str]) -> None:
    parties = [camps(seed) for seed in range(FIRST_SEED, FIRST_SEED + pairs)]
    dusk = [stage.name for stage in CAMPAIGN.stages].index("Dusk")
    print("| stage | road | dark | lit | dark less lit (95%) |\n|---|---|---|---|---|")
    for stage in CAMPAIGN.stages[dusk + 1 :]:
        for road in stage.roads:
            if wanted and not any(word.lower() in road.name.lower() for word in wanted):
                continue
            dark, lit = (
                [wins(party[stage.name], stage, road, lit=lit) for party in parties]
                for lit in (False, True)
            )
            gains = [100 * (one - other) for one, other in zip(dark, lit, strict=True)]
            gain = f"{fmean(gains):+.0f} ± {1.96 * stdev(gains) / pairs**0.5:.0f}"
            shares = f"{fmean(dark):.0%} | {fmean(lit):.0%}"
            print(f"| {stage.name} | {road.name} | {shares} | {gain} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100, sys.argv[2:])
