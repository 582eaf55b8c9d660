"""Whether a scenario's objectives can be met."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from ...components.content.objectives import Defeat, Hold, Illuminate, Reach, Zone
from ...components.content.scenario import Scenario
from ...components.goals import Goal
from ...engine.content.assembly import Assembly
from ...engine.content.faults import SCENARIO, Faults
from ...engine.content.files import canonical
from ...engine.content.objectives import read_goals
from ...engine.content.roster import read_sides
from ...engine.content.surroundings import weather_named
from ...engine.rules import Mask
from .ground import Ground, between, widened
from .perils import can_fall

Obstacle = tuple[str, str]
"""The objective's key that is to blame, and why."""


def check_objectives(
    scenario: Scenario, assembly: Assembly, ground: Ground, faults: Faults
) -> None:
    """Report each objective that cannot be met, for the first side that cannot meet it.

    The scenario must load.
    """
    survey = _Survey(scenario, assembly, ground)
    sides = read_sides(scenario, faults)
    unknown = scenario.encounter and scenario.encounter.side  # anyone might join this side
    for index, objective in enumerate(scenario.objectives):
        alone = replace(scenario, objectives=(objective,))
        for goal in read_goals(alone, sides, faults):
            if goal.side != unknown and (found := next(survey.obstacles(goal), None)):
                faults.add(SCENARIO / "objectives" / index / found[0], found[1])
                break


class _Survey:
    def __init__(self, scenario: Scenario, assembly: Assembly, ground: Ground) -> None:
        self._scenario, self._rules, self._ground = scenario, assembly.rules, ground
        skies = [scenario, *scenario.changes, *scenario.events]
        weathers = [weather_named(assembly.library, sky.weather or "", SCENARIO) for sky in skies]
        self._it_rains = any(weather and weather.douses for weather in weathers)
        self._roamed = cache(self._roam)
        self._can_fall = cache(lambda who: can_fall(who, scenario, assembly, ground))
        self._due: defaultdict[tuple[str, str], dict[str, Zone]] = defaultdict(dict)
        """By side and creature or prize: the zones that the goals so far require it to be in."""

    def _roam(self, side: str, who: str, summons: bool = False) -> Mask:
        movers = [m for m in self._ground.sides[canonical(side)] if summons or not m.summoned]
        return self._ground.roamed([m for m in movers if who in ("", m.name)], teleporting=True)

    def _clashes(self, side: str, objective: Reach, zone: Zone) -> Iterator[Obstacle]:
        """Report a creature or prize that is needed in two separate zones.

        All of a side's objectives must be met at once; only points, once scored, are kept.
        """
        names = [m.name for m in self._ground.sides[canonical(side)] if not m.summoned]
        who = objective.who or (names[0] if len(names) == 1 else "")
        prize = objective.carrying and f"the prize {canonical(objective.carrying)!r}"
        for what in filter(None, (who, prize)):
            for name, other in self._due[side, what].items():
                if not _overlap(zone, other):
                    yield "zone", f"{what} cannot be in {name!r} and {objective.zone!r} at once"
            self._due[side, what][objective.zone] = zone

    def obstacles(self, goal: Goal) -> Iterator[Obstacle]:
        objective, zone, scenario = goal.objective, goal.zone, self._scenario
        if isinstance(objective, Defeat) and not self._can_fall(objective.who):
            yield "who", f"{objective.who} is walled off from all that could harm it"
        if not zone:
            return
        side, at_hand = f"the side {goal.side!r}", widened(self._roamed(goal.side, "", True))
        if isinstance(objective, Hold | Reach):
            who = objective.who if isinstance(objective, Reach) else ""
            if not self._roamed(goal.side, who)[between(zone.first, zone.last)].any():
                yield "zone", f"{who or side} cannot get to the zone {objective.zone!r}"
        if isinstance(objective, Reach):
            yield from self._clashes(goal.side, objective, zone)
            for prize in scenario.prizes:  # anyone on the side can fetch a prize and hand it on
                (x, y), name = prize.at, canonical(prize.name)
                if name == canonical(objective.carrying) and not at_hand[y, x]:
                    yield "carrying", f"{side} cannot get to the prize {name!r} at {[x, y]}"
        if isinstance(objective, Illuminate):
            lamps = [*scenario.lights, *(one for event in scenario.events for one in event.lights)]
            for lamp in (one for one in lamps if one.at in zone and one.lit != objective.lit):
                (x, y), kind = lamp.at, self._rules.lights[lamp.kind]
                what = f"the {kind.name} at {[x, y]}"
                if lamp.lit and kind.open_flame and self._it_rains:
                    continue
                if not (kind.portable or kind.tended):
                    yield "zone", f"{what} is {'lit' if lamp.lit else 'out'}, and cannot be tended"
                elif not at_hand[y, x]:
                    yield "zone", f"{side} cannot get to {what}"


def _overlap(a: Zone, b: Zone) -> bool:
    return all(a.first[n] <= b.last[n] and b.first[n] <= a.last[n] for n in (0, 1))
