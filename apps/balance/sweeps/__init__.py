"""A sweep, such as `ghouls=2..8`, as one variant of the scenario for each value."""

from typing import NamedTuple

from ....components.content.rulebook import Ruleset
from ....components.content.scenario import Scenario
from ....components.content.vocabulary import LEVELS
from ....engine import Encounter, GloamError
from ....engine.content import ruleset_names
from ....engine.content.files import canonical
from ....engine.content.scenarios import ruleset_for
from ....engine.rules import EventSink
from .edits import edited
from .values import Value, read_values

_OTHER_NAMES = {"light": "ambient", "ambient-light": "ambient"}
_DRAWS = 8
"""How many seeds of a generated scenario are tried, since one may lack the swept kind."""


class Variant(NamedTuple):
    value: Value | None
    """None where nothing is swept."""
    scenario: Scenario
    ruleset: Ruleset
    """Read once, so that an edit to its file cannot change the rules between two fights."""
    ruleset_name: str

    @classmethod
    def of(cls, value: Value | None, scenario: Scenario, ruleset: str) -> "Variant":
        return cls(value, scenario, ruleset_for(scenario, ruleset), ruleset)

    def load(self, seed: int, sink: EventSink | None = None) -> Encounter:
        return Encounter.load(self.scenario, seed, self.ruleset, sink=sink)


def read_sweep(text: str, base: Variant) -> tuple[str, list[Variant]]:
    """The name of what is swept, and the variants. Each variant is checked by loading it."""
    name, _, listed = (part.strip() for part in text.partition("="))
    meant, sides, starts = _OTHER_NAMES.get(canonical(name), name), base.load(0).sides, set()
    try:
        variants = _variants(meant, listed, base.scenario, base.ruleset_name)
        seeds = range(_DRAWS if base.scenario.drawn_from else 1)
        for fights in (list(map(variant.load, seeds)) for variant in variants):
            starts.add(tuple(fight.digest() for fight in fights))
            if new := set(fights[0].sides).difference(sides):
                raise GloamError(f"it cannot add a side, as {min(new)!r} would be")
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
        names = read_values(listed) if listed else every
        return [Variant.of(one, scenario, str(one)) for one in names]
    if canonical(name).rpartition(".")[2] == "ambient":
        values = read_values(listed or f"{LEVELS[0]}..{LEVELS[-1]}", LEVELS)
    else:
        values = read_values(listed)
    return [Variant.of(value, edited(scenario, ruleset, name, value), ruleset) for value in values]
