"""Fights to learn on, each with a new map and party."""

from functools import cache
from operator import index
from random import Random

from msgspec.structs import replace

from ..components.content.kinds import Kind
from ..components.content.objectives import Hold
from ..components.content.scenario import Scenario
from ..engine.content import read_scenario, scenario_names, shipped_library

_SIZES = (2, 3, 3, 3, 3, 5, 5, 5, 6)
"""Party sizes. Four is left out, so that no party of `contest` can be drawn."""
_MAPS = ("31x23", "31x23", "29x21", "25x19", "23x17")


def practice(seed: int, *, varied: bool = True) -> Scenario:
    """A mirrored fight whose party is in no shipped scenario, so that those remain a fair test.

    Without `varied`, every fight is like `contest`: first-tier heroes in the dark, with a zone to
    hold. With `varied`, two fights in three may have any creatures and any light, and most of those
    have no objective.
    """
    random, (novices, veterans, everyone) = Random(index(seed)), _kinds()
    is_varied = varied and random.random() < 2 / 3
    pools = (novices, novices + veterans, veterans, veterans, everyone, everyone)
    pool, sizes = (random.choice(pools), (1, 2, *_SIZES)) if is_varied else (novices, _SIZES)
    while (party := sorted(random.sample(pool, random.choice(sizes)))) in _shipped_parties():
        pass
    random.shuffle(party)
    ambient = random.choice(("darkness", "dim", "daylight")) if is_varied else "darkness"
    has_zone = not is_varied or random.random() < 0.25
    options = f"seed=random,mirror=true,size={random.choice(_MAPS)},ambient={ambient}"
    scenario = read_scenario(
        f"dungeon+cave+field:{options},party={'+'.join(party)}{',zone=middle' * has_zone}"
    )
    return replace(scenario, round_limit=30, objectives=(Hold("middle", 5),) * has_zone)


@cache
def _kinds() -> tuple[list[str], list[str], list[str]]:
    """The names of the first-tier heroes, of the other heroes, and of all kinds that can walk."""
    kinds = [kind for kind in shipped_library().every(Kind) if kind.speed.walk]
    heroes = [kind for kind in kinds if kind.classes]
    novices = [kind.name for kind in heroes if sum(kind.classes.values()) == 1]
    veterans = [kind.name for kind in heroes if kind.name not in novices]
    return novices, veterans, [kind.name for kind in kinds]


@cache
def _shipped_parties() -> list[list[str]]:
    casts = [read_scenario(name).creatures for name in scenario_names()]
    return [sorted(c.kind for c in cast if c.side == one.side) for cast in casts for one in cast]
