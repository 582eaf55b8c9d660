"""Putting other creatures in the places of those that a scenario has."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...components.content.scenario import PlacedCreature, Scenario
from .creatures import name_for
from .files import canonical


def named_in_the_story(scenario: Scenario) -> set[str]:
    """The names of the creatures that the scenario's objectives and events refer to."""
    parts = (*scenario.objectives, *scenario.events, *(event.when for event in scenario.events))
    return {canonical(getattr(part, key, "")) for part in parts for key in ("who", "falls", "seen")}


def places_for(names: Sequence[str], scenario: Scenario) -> tuple[dict[str, int], list[int]]:
    """The places that heroes can take, as indices of the first side's creatures.

    Returns the places that bear one of `names`, by name, and the unnamed places.
    """
    wanted, own, free = {canonical(name): name for name in names}, {}, []
    needed = _needed(scenario)
    for number, placed in enumerate(scenario.creatures):
        if placed.side == scenario.sides[0]:
            name = canonical(name_for(placed))
            is_named = placed.name or name in needed
            if is_named and name in wanted:
                own.setdefault(wanted[name], number)
            elif not (is_named or placed.master):
                free.append(number)
    return own, free


def with_party(
    scenario: Scenario, party: Sequence[PlacedCreature], roster: Sequence[str]
) -> Scenario:
    """Put the party in the first side's places, and at the head of the scenario's creatures.

    `roster` names every hero who could have been in the party. A place that is left over is
    emptied, unless an objective, an event or a companion needs the creature in it.
    """
    own, free = places_for(roster, scenario)
    spare, cast, taken = iter(free), list[PlacedCreature](), set[int]()
    for hero in party:
        taken.add(number := own[name] if (name := name_for(hero)) in own else next(spare))
        old = scenario.creatures[number]
        statuses = old.statuses | hero.statuses
        cast.append(replace(hero, side=old.side, at=old.at, lit=old.lit, statuses=statuses))
    needed = _needed(scenario)
    unneeded = {number for name, number in own.items() if canonical(name) not in needed}
    gone = {*free, *taken, *unneeded}
    others = [placed for number, placed in enumerate(scenario.creatures) if number not in gone]
    return replace(scenario, creatures=(*cast, *others), mirror=False)


def _needed(scenario: Scenario) -> set[str]:
    return named_in_the_story(scenario) | {canonical(one.master) for one in scenario.creatures}
