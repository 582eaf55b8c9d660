"""What is allowed, but is more often a slip than meant."""

from collections.abc import Iterator

from ...components.content.scenario import Scenario
from ...components.content.statuses import StatusKind
from ...engine.content.library import SECTIONS, Library, shipped_entries


def notes_on_content(library: Library) -> Iterator[str]:
    for section, kind in SECTIONS.items():
        for name, entry in library.own.get(kind, {}).items():
            if name in shipped_entries(kind) and "extends" not in entry.raw:
                yield (
                    f"define.{section}.{name} replaces all of the shipped one; "
                    f'to change only some keys, add extends = "{name}"'
                )
    for name in library.own.get(StatusKind, {}):
        for modifier in library.get(StatusKind, name).modifiers:
            if modifier.stat in ("health", "energy"):
                yield f"define.statuses.{name} modifies {modifier.stat}, which a status cannot do"


def notes_on_scenario(scenario: Scenario) -> Iterator[str]:
    for change in scenario.changes:
        if change.round > scenario.round_limit:
            yield f"the change in round {change.round} comes after the round limit"
    levels = {scenario.ambient, *(change.ambient for change in scenario.changes)}
    if scenario.sun and levels.isdisjoint(("daylight", "bright")):
        yield "`sun` does nothing unless `ambient` is daylight or bright"
