"""Warnings about content that is allowed but is probably a slip."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import reduce
from itertools import combinations
from typing import Any

from ...components.content.effects import Damage, LayTrap, Summon
from ...components.content.kinds import Kind
from ...components.content.objectives import Protect, Reach
from ...components.content.scenario import Scenario
from ...components.content.statuses import StatusKind
from ...components.creature import Creature
from ...engine.content.assembly import Assembly, sample_of
from ...engine.content.files import canonical
from ...engine.content.library import SECTIONS, Library, shipped_entries
from ...engine.rules import Rules

_FEET_IN_A_CELL = 5
_FEET_FROM = {
    "creatures": {"speed.walk": 15, "speed.fly": 15, "speed.swim": 15, "darkvision": 30},
    "abilities": {"range": 30, "area.size": 15},
    "lights": {"radius": 15},
}
"""For each key, the value from which a multiple of 5 is more likely feet than cells."""
_SCORE_FROM = 8
"""From this value an attribute is probably a score. No shipped modifier is over half of it."""


def notes_on_content(library: Library) -> Iterator[str]:
    for section, kind in SECTIONS.items():
        for name, entry in library.own.get(kind, {}).items():
            if name in shipped_entries(kind) and "extends" not in entry.raw:
                yield (
                    f"define.{section}.{name} replaces all of the shipped one; "
                    f'to change only some keys, add extends = "{name}"'
                )
            for note in _in_other_units(section, entry.raw):
                yield f"define.{section}.{name}.{note}"
    for name in library.own.get(StatusKind, {}):
        for modifier in library.get(StatusKind, name).modifiers:
            if modifier.stat in ("health", "energy"):
                yield f"define.statuses.{name} modifies {modifier.stat}, which a status cannot do"


def _in_other_units(section: str, raw: dict[str, Any]) -> Iterator[str]:
    for key, least in _FEET_FROM.get(section, {}).items():
        value: Any = reduce(lambda table, part: table.get(part, {}), key.split("."), raw)
        if isinstance(value, int) and value >= least and value % _FEET_IN_A_CELL == 0:
            yield f"{key} is {value} cells; for {value} feet, write {value // _FEET_IN_A_CELL}"
    for key, value in raw.get("attributes", {}).items():
        if value >= _SCORE_FROM and key != "potency":
            yield (
                f"attributes.{key} is a modifier of +{value}; "
                f"for a score of {value}, write {(value - 10) // 2}"
            )


def notes_on_attacks(library: Library, rules: Rules, excused: Iterable[str] = ()) -> Iterator[str]:
    for name in sorted(library.own.get(Kind, {}).keys() - excused):
        is_meant = library.keys_of(Kind, name).get("abilities") == []
        if not is_meant and not _attacks(sample_of(library, rules, name)):
            yield (
                f'define.creatures.{name} has no attack; give it one, as in items = ["mace"] or '
                'abilities = ["bite"], or write abilities = [] if that is meant'
            )


def needing_no_attack(scenario: Scenario, assembly: Assembly) -> set[str]:
    """The kinds that are armed where they are placed, or are there to be escorted."""
    wards = {canonical(o.who) for o in scenario.objectives if isinstance(o, Protect | Reach)}
    return {c.kind for c in assembly.creatures if _attacks(c) or canonical(c.name) in wards}


def _attacks(creature: Creature) -> bool:
    return any(
        ability.against
        or ability.with_weapon
        or any(isinstance(effect, Damage | Summon | LayTrap) for effect in ability.effects)
        for ability in creature.profile.abilities
    )


def _are_alike(first: str, second: str) -> bool:
    """Whether one name is a plural or misspelling of the other. `team-1` and `team-2` are not."""
    names = canonical(first), canonical(second)
    if any(re.search(r"(\d|\b\w|\b[ivx]+)$", name) for name in names):
        return False
    a, b = (re.sub(r"(ves|fe?|ies|y|e?s|e)$", "", name) for name in names)
    return a[:1] == b[:1] and SequenceMatcher(None, a, b).ratio() > 0.8


def notes_on_scenario(scenario: Scenario) -> Iterator[str]:
    for first, second in combinations(scenario.sides, 2):
        if _are_alike(first, second):
            yield f"{first!r} and {second!r} are two sides, and will fight each other"
    for change in scenario.changes:
        if change.round > scenario.round_limit:
            yield f"the change in round {change.round} comes after the round limit"
    levels = {scenario.ambient, *(change.ambient for change in scenario.changes)}
    if scenario.sun and levels.isdisjoint(("daylight", "bright")):
        yield "`sun` does nothing unless `ambient` is daylight or bright"


def notes_on_zones(scenario: Scenario) -> Iterator[str]:
    named = [getattr(objective, "zone", "") for objective in scenario.objectives]
    for event in scenario.events:
        named += [event.zone, event.when.enters, *(change.zone for change in event.tiles)]
    used = set(map(canonical, named))
    for name in scenario.zones:
        if canonical(name) not in used:
            yield f"no objective or event uses the zone {name!r}"
