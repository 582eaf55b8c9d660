"""What the player picks for a skirmish: the scenario, the rules, who plays, and the party."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from ....components.content.kinds import Kind
from ....components.content.scenario import PlacedCreature, Scenario
from ....engine import Encounter
from ....engine.content import read_scenario, shipped_library
from ....engine.content.casting import named_in_the_story
from ....engine.content.faults import SCENARIO
from ....engine.content.files import canonical
from ....engine.replay.narration import title
from ...replays import HUMAN
from .match import Match
from .saves import STAND_IN, begin

scenario_named = cache(read_scenario)


@cache
def kinds_of(scenario: str) -> dict[str, Kind]:
    library = shipped_library().extended(scenario_named(scenario).define, SCENARIO)
    return {kind.name: kind for kind in library.every(Kind)}


@dataclass(frozen=True)
class Setup:
    scenario: str = "crypt"
    ruleset: str = "standard"
    side: int = 0
    """The index of the chosen side in `sides`."""
    player: str = HUMAN
    """HUMAN or an agent's name. `opponent` is the same for every other side."""
    opponent: str = STAND_IN
    party: tuple[tuple[int, str], ...] = ()
    """Replacement kinds for some of the scenario's creatures, by the creature's index."""

    @property
    def written(self) -> Scenario:
        return scenario_named(self.scenario)

    @property
    def sides(self) -> list[str]:
        return self.written.sides

    def members(self) -> Iterator[tuple[int, str, list[str]]]:
        """For each of the side's creatures: its place, its kind, and the kinds that it could be."""
        if self.written.drawn_from:  # its party comes from the fight's seed
            return
        creatures, picked = self.written.creatures, dict(self.party)
        masters = {creature.master for creature in creatures}
        for place, placed in enumerate(creatures):
            if placed.side == self.sides[self.side] and not placed.master:
                leads = (placed.name or title(placed.kind)) in masters
                kinds = [placed.kind, *(() if leads else _peers(placed))]
                yield place, picked.get(place, placed.kind), list(dict.fromkeys(kinds))

    def load(self, seed: int | None = None) -> Encounter:
        creatures, cast = list(self.written.creatures), named_in_the_story(self.written)
        for place, kind in self.party:
            if kind != (old := creatures[place]).kind:
                bare = replace(
                    old, classes={}, items=(), unattuned=(), stowed=(), health=None, agent=""
                )
                # A replacement keeps a name that the story uses, and must not take another's.
                name = old.name or title(old.kind)
                if canonical(name) not in cast:
                    name = f"Second {title(kind).lower()}" if kind in cast else ""
                creatures[place] = replace(bare, kind=kind, name=name)
        scenario = replace(self.written, creatures=tuple(creatures))
        return Encounter.load(scenario, seed, self.ruleset, record=True)

    def begin(self) -> Match:
        others = dict.fromkeys(self.sides, self.opponent)
        return begin(self.load(), others | {self.sides[self.side]: self.player})


def _peers(placed: PlacedCreature) -> list[str]:
    """The hero kinds of the creature's tier, or else of the nearest tier below."""
    kinds = {kind.name: kind for kind in shipped_library().every(Kind)}
    own = kinds.get(placed.kind) or Kind(placed.kind)
    if own.speed.fly or own.speed.swim:  # it may stand where no hero can
        return []
    tier = sum((placed.classes or own.classes).values()) or own.tier
    tiers = {name: sum(kind.classes.values()) for name, kind in kinds.items() if kind.classes}
    nearest = max((other for other in tiers.values() if other <= tier), default=0)
    return [name for name, other in tiers.items() if other == nearest]
