"""A campaign file: fights in order or branching, the party that fights them, and what it keeps."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from ..record import Count, Definition
from .objectives import AnyObjective, Round
from .scenario import FORMAT, Entries, Scenario
from .vocabulary import Level

MAX_HEROES, MAX_PARTY, MAX_OFFERED = 8, 6, 4
VICTORY, DEFEAT, AGAIN = ENDS = "victory", "defeat", "again"
"""What `next` may name besides a stage. `again` repeats the stage as if it had not been fought."""

Carried = Literal["health", "energy", "luck", "items", "tiers", "skills", "dead"]
Spot = Literal["party", "middle", "foes"]
"""A place that any map has: where a side starts, or halfway between them."""
PARTY, FOES, ROAD_ROUNDS = "party", "foes", 30
"""The sides and the round limit of a road with a `map`."""


class Recruit(Definition, frozen=True):
    kind: str
    name: str = ""
    items: tuple[str, ...] = ()
    light: str = ""


class Road(Definition, frozen=True):
    """One way through a stage: a `scenario` as it is written, or some `foes` on a `map`."""

    name: str
    text: str = ""
    scenario: str = ""
    map: str = ""
    """A generator, or a scenario's file whose creatures only mark places."""
    ambient: Level = "normal"
    foes: tuple[str, ...] = ()
    """The party is told of only the first foe beforehand."""
    loot: tuple[str, ...] = ()
    """The tables that the winners roll on. A road with several is a perilous one."""
    weather: str = ""
    boss: str = ""
    """The name of the first foe."""
    next: str = ""
    """What follows a victory here, in place of what the stage says."""
    seed: Count | None = None
    """Gives the fight the same dice in every run."""
    par: Round | None = None
    objectives: Annotated[tuple[AnyObjective, ...], Meta(max_length=10)] = ()
    zones: dict[str, Spot] = {}
    prizes: dict[str, Spot] = {}
    lamps: dict[Spot, str] | None = None
    """Lamps that replace the map's own lights."""
    lit: bool = True
    """Whether the heroes' lights burn as they arrive."""
    temperaments: dict[str, str] = {}
    """The temperament of each kind of foe that has one."""

    def __hash__(self) -> int:
        return hash(self.name)  # the default hash would fail on the dict fields

    @property
    def perilous(self) -> bool:
        return len(self.loot) > 1


class Sequel(Definition, frozen=True):
    text: str = ""
    next: str = ""


class Stage(Definition, frozen=True):
    name: str
    text: str = ""
    scenario: str = ""
    """Short for one road with this scenario."""
    roads: tuple[Road, ...] = ()
    encounters: str = ""
    lights: tuple[str, ...] = ()
    """What a hero may carry."""
    tiers: Count = 0
    items: tuple[str, ...] = ()
    skills: dict[str, Annotated[int, Meta(ge=1, le=20)]] = {}
    """`tiers`, `items` and `skills` are the reward for winning."""
    won: Sequel = Sequel()
    lost: Sequel = Sequel()


class Difficulty(Definition, frozen=True):
    name: str
    text: str = ""
    agent: Literal["cast", "random", "greedy", "tactician", "search", "champion"] = "cast"
    rests: Count = 0
    tiers: Count = 0
    """The tiers that the player hands out before the first fight."""
    score: Annotated[int, Meta(ge=1, le=1000)] = 100
    """The percentage of a run's points that is scored at this difficulty."""
    after: str = ""
    """This difficulty is locked until a run is won on the one named here, or on a later one."""


class Epilogue(Definition, frozen=True):
    name: str
    text: str = ""


# With eq=False a campaign is equal only to itself, which makes it a cheap key for a cache.
class Campaign(Definition, frozen=True, eq=False):
    """A series of fights, in stages, that one party of heroes plays through."""

    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=100)]
    format: int = FORMAT
    name: str = ""
    text: str = ""
    heroes: Annotated[tuple[Recruit, ...], Meta(max_length=MAX_HEROES)] = ()
    party: Annotated[int, Meta(ge=1, le=MAX_PARTY)] | None = None
    """How many of the heroes make up the party; None for all of them."""
    carry: tuple[Carried, ...] = get_args(Carried)
    recover: Annotated[int, Meta(ge=0, le=100)] = 0
    """The percentage of missing health, energy and luck that comes back after a fight."""
    offers: Annotated[int, Meta(ge=1, le=MAX_OFFERED)] = MAX_OFFERED
    """How many of a stage's roads a run is offered."""
    difficulties: Annotated[tuple[Difficulty, ...], Meta(min_length=1, max_length=5)] = (
        Difficulty("usual"),
    )
    ruleset: str = ""
    """If this is empty, the player chooses the ruleset."""
    victory: Epilogue = Epilogue("Victory")
    defeat: Epilogue = Epilogue("Defeat")
    define: dict[str, Entries] = {}
    scenarios: dict[str, Scenario] = {}
    """The scenarios that the roads name, keyed by those names. No file has this key."""
    pictures: dict[str, bytes] = {}
    """The pictures of the campaign and of its scenarios, which hold none. No file has this key."""

    @property
    def party_size(self) -> int:
        return self.party or len(self.heroes)

    @property
    def usual_difficulty(self) -> Difficulty:
        """The middle difficulty among those that are unlocked from the start."""
        levels = [level for level in self.difficulties if not level.after] or self.difficulties
        return levels[(len(levels) - 1) // 2]
