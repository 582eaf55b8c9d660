"""Writes a replay and a save in today's format version, and what they should show.

Run it when the version goes up, and keep the older samples.
"""

import json
from pathlib import Path

from gloam.agents import make_agents
from gloam.engine import TRUTH, Encounter
from gloam.engine.levels import levels_to_rows
from gloam.engine.replay.file import VERSION

# Its own tile, light, status and creature, which exist nowhere but in the samples.
SCENARIO = '''
name = "Moss cellar"
ambient = "darkness"
round_limit = 4
map = """
#############
#....#......#
#.x..+..mm..#
#.......#...#
#....,......#
#############
"""
lights = [{ kind = "fungus", at = [9, 1] }]
creatures = [
    { kind = "knight", side = "red", at = [3, 3], light = "torch" },
    { kind = "mage", side = "red", at = [1, 3] },
    { kind = "moss-guard", side = "blue", at = [7, 3], statuses = { smug = 3 } },
    { kind = "archer", side = "blue", at = [11, 1] },
]

[define.tiles.moss]
symbol = "m"
[define.lights.fungus]
radius = 1
[define.statuses.smug]
[define.creatures.moss-guard]
extends = "knight"
'''
DECISIONS_BEFORE_THE_SAVE = 12


def known(fight):
    """From the fight itself, and not from its record."""
    views = {side: fight.view(side) for side in fight.sides}
    seen = {side: (view.light, view.creatures) for side, view in views.items()}
    seen[TRUTH] = fight.light_levels(), fight.creatures
    return {
        viewpoint: {
            "light": levels_to_rows(light),
            "creatures": sorted([*creature.at, creature.health.current] for creature in creatures),
        }
        for viewpoint, (light, creatures) in seen.items()
    }


def main():
    folder, expected = Path(__file__).parent / f"version-{VERSION}", {}
    fight = Encounter.from_toml(SCENARIO, seed=1, record=True)
    names = dict.fromkeys(fight.sides, "greedy")
    agents = make_agents(names, 1)
    fight.replay.credit(names)
    for name, until in (("save", DECISIONS_BEFORE_THE_SAVE), ("replay", None)):
        while not fight.is_over and fight.decisions != until:
            agent = agents[fight.side_to_act]
            fight.apply(agent.choose(fight.view(fight.side_to_act)), agent.explain())
        fight.save(folder / f"{name}.gloam")
        expected[name] = known(fight)
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
