"""From a scenario to a fight that a person can play, whether from the menu or the command line."""

import msgspec

from ..components.content.kinds import Item
from ..components.content.scenario import Scenario
from ..engine import Encounter
from ..engine.content import shipped_library
from ..engine.content.faults import SCENARIO
from ..engine.replay.file import ItemNote


def sides_of(scenario: Scenario) -> list[str]:
    return list(dict.fromkeys(creature.side for creature in scenario.creatures))


def load_recording(scenario: Scenario, seed: int | None, ruleset: str) -> Encounter:
    """Its replay describes the scenario's own items, of which a state has only the names."""
    fight = Encounter.load(scenario, seed, ruleset, record=True)
    library = shipped_library().extended(scenario.define, SCENARIO / "define")
    fight.replay.describe(note_of(library.get(Item, name)) for name in library.own.get(Item, {}))
    return fight


def note_of(item: Item) -> ItemNote:
    return msgspec.convert(item, ItemNote, from_attributes=True)
