"""A sweep, such as `ghouls=2..8`, as one variant of the scenario for each value."""

from typing import NamedTuple

from ....components.content.scenario import Scenario
from ....components.content.vocabulary import LEVELS
from ....engine import Encounter, GloamError
from ....engine.content import ruleset_names
from ....engine.content.files import canonical
from .edits import edited
from .values import Value, read_values

_OTHER_NAMES = {"light": "ambient", "ambient-light": "ambient"}


class Variant(NamedTuple):
    value: Value | None
    """None where nothing is swept."""
    scenario: Scenario
    ruleset: str


def read_sweep(text: str, scenario: Scenario, ruleset: str) -> tuple[str, list[Variant]]:
    """What is swept, and its variants, each of which is known to load."""
    name, _, listed = (part.strip() for part in text.partition("="))
    try:
        variants = _variants(_OTHER_NAMES.get(canonical(name), name), listed, scenario, ruleset)
        starts = {Encounter.load(one.scenario, 0, one.ruleset).digest() for one in variants}
        if len(variants) > 1 and len(starts) == 1:
            raise GloamError("it changes nothing in this fight")
    except GloamError as error:
        raise GloamError(f"--sweep {text}: {error}") from None
    return name, variants


def _variants(name: str, listed: str, scenario: Scenario, ruleset: str) -> list[Variant]:
    if canonical(name) == "ruleset":
        every = dict.fromkeys(
            [*ruleset_names(), *map(canonical, scenario.define.get("rulesets", ()))]
        )
        return [
            Variant(one, scenario, str(one)) for one in (read_values(listed) if listed else every)
        ]
    if canonical(name).rpartition(".")[2] == "ambient":
        values = read_values(listed or f"{LEVELS[0]}..{LEVELS[-1]}", LEVELS)
    else:
        values = read_values(listed)
    return [Variant(value, edited(scenario, ruleset, name, value), ruleset) for value in values]
