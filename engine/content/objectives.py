"""A scenario's zones, prizes and objectives, with all that they name looked up."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from ...components.content.objectives import (
    AnyObjective,
    Defeat,
    Hold,
    Illuminate,
    Protect,
    Reach,
    Survive,
    Zone,
)
from ...components.content.scenario import Scenario
from ...components.creature import Position
from ...components.goals import Goal, Prize
from ...systems.board.terrain import Terrain
from ..errors import unknown
from .creatures import name_for
from .faults import SCENARIO, Faults, Place
from .files import canonical
from .maps.text import check_cell, check_on_map

PRIZE_ABILITIES = ("take-prize", "drop-prize", "steal-prize")
"""Everyone has these abilities, but only in a fight with prizes, so that the actions of other
fights keep their indices."""


class Names:
    """Looks up what objectives and events name. Each method reports an unknown name at `place`."""

    def __init__(self, scenario: Scenario, sides: Sequence[str]) -> None:
        self._scenario, self._sides = scenario, sides

    def zone(self, name: str, place: Place) -> Zone:
        zone = self._scenario.zones[_among(self._scenario.zones, name, "zone", place)]
        xs, ys = map(sorted, zip(zone.first, zone.last, strict=True))
        return Zone((xs[0], ys[0]), (xs[1], ys[1]))

    def side(self, name: str, place: Place) -> str:
        return _among(self._sides, name, "side", place)

    def prize(self, name: str, place: Place) -> str:
        return _among(
            [canonical(prize.name) for prize in self._scenario.prizes], name, "prize", place
        )

    def creature(self, name: str, place: Place) -> tuple[str, str]:
        """A creature's name as the scenario spells it, and its side."""
        scenario = self._scenario
        placed = [*scenario.creatures, *(one for event in scenario.events for one in event.spawn)]
        spelt = _among(list(map(name_for, placed)), name, "creature's name", place)
        sides = [one.side for one in placed if canonical(name_for(one)) == canonical(name)]
        if len(sides) > 1:
            raise place.error(f"{len(sides)} creatures are called {spelt!r}; give one a `name`")
        return spelt, sides[0]


def _among(names: Collection[str], name: str, noun: str, place: Place) -> str:
    for known in names:
        if canonical(known) == canonical(name):
            return known
    raise place.error(unknown(noun, name, set(names)))


def check_zones(scenario: Scenario, terrain: Terrain, faults: Faults) -> None:
    for name, zone in scenario.zones.items():
        for key, field in (("from", "first"), ("to", "last")):
            with faults:
                check_on_map(terrain, getattr(zone, field), SCENARIO / "zones" / name / key)


def read_prizes(scenario: Scenario, terrain: Terrain, faults: Faults) -> list[tuple[Any, ...]]:
    names: set[str] = set()
    for index, prize in enumerate(scenario.prizes):
        place = SCENARIO / "prizes" / index
        faults.attempt(check_cell, terrain, prize.at, place / "at")
        with faults:
            if not (name := canonical(prize.name)) or name in names:
                raise (place / "name").error("each prize needs a name of its own")
            names.add(name)
    return [(Position(*one.at), Prize(canonical(one.name))) for one in scenario.prizes]


def read_goals(scenario: Scenario, sides: Sequence[str], faults: Faults) -> tuple[Goal, ...]:
    goals: list[Goal] = []
    for index, objective in enumerate(scenario.objectives):
        with faults:
            goals += goals_for(scenario, objective, sides, SCENARIO / "objectives" / index)
    return tuple(goals)


def goals_for(
    scenario: Scenario, objective: AnyObjective, sides: Sequence[str], place: Place
) -> list[Goal]:
    names, zone = Names(scenario, sides), None
    owners = [names.side(objective.side, place / "side")] if objective.side else list(sides)
    if isinstance(objective, Hold | Survive) and objective.rounds > scenario.round_limit:
        raise (place / "rounds").error(f"the fight ends after {scenario.round_limit} rounds")
    if isinstance(objective, Hold | Reach | Illuminate):
        zone = names.zone(objective.zone, place / "zone")
    if isinstance(objective, Reach) and objective.carrying:
        names.prize(objective.carrying, place / "carrying")
    if isinstance(objective, Illuminate) and zone:
        lights = [*scenario.lights, *(one for event in scenario.events for one in event.lights)]
        if not any(light.at in zone for light in lights):
            raise (place / "zone").error("there is no lamp in this zone")
    if isinstance(objective, Reach | Defeat | Protect) and (objective.who or not zone):
        who, its_side = names.creature(objective.who, place / "who")
        objective = replace(objective, who=who)
        # A side may be told to protect an enemy, so a `protect` with a `side` is not filtered.
        if not (objective.side and isinstance(objective, Protect)):
            owners = [
                side for side in owners if (side == its_side) != isinstance(objective, Defeat)
            ]
        if not owners:
            raise (place / "who").error(f"{who} is on the side {its_side!r}")
    return [Goal(side, objective, zone) for side in owners]
