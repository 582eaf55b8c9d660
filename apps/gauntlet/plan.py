"""The stages of the gauntlet, as assets/gauntlet/stages.toml gives them."""

from functools import cache
from typing import TypeVar

from ...components.content.vocabulary import Level
from ...components.record import Count, Definition
from ...engine.content import shipped_library
from ...engine.content.files import ASSETS, Place, convert, parse, read_text
from ...engine.errors import UnknownNameError, unknown

FOLDER = ASSETS / "gauntlet"

T = TypeVar("T")


class Road(Definition, frozen=True):
    name: str
    text: str
    map: str
    """A generator's name, or a scenario file in the same folder."""
    ambient: Level
    foes: tuple[str, ...]
    """The party has word of the first alone."""
    loot: tuple[str, ...]
    """The tables that the winners roll on. A road with several is a perilous one."""
    weather: str = ""
    boss: str = ""
    """The name of the first foe."""

    @property
    def perilous(self) -> bool:
        return len(self.loot) > 1


class Stage(Definition, frozen=True):
    name: str
    encounters: str
    lights: tuple[str, ...]
    """What a hero may carry."""
    roads: tuple[Road, ...]
    tiers: Count = 0
    """The reward for winning."""


class Difficulty(Definition, frozen=True):
    name: str
    text: str
    agent: str
    rests: Count
    tiers: Count = 0
    """To give before the first fight."""


class Plan(Definition, frozen=True):
    heroes: tuple[str, ...]
    difficulties: tuple[Difficulty, ...]
    stages: tuple[Stage, ...]


@cache
def plan() -> Plan:
    place = Place("assets/gauntlet/stages.toml")
    return convert(parse(read_text(FOLDER / "stages.toml"), place), Plan, place)


def road_named(name: str) -> Road:
    return _one_of({road.name: road for s in plan().stages for road in s.roads}, "road", name)


def difficulty_named(name: str) -> Difficulty:
    return _one_of({level.name: level for level in plan().difficulties}, "difficulty", name)


def _one_of(entries: dict[str, T], noun: str, name: str) -> T:
    if name not in entries:
        raise UnknownNameError(unknown(noun, name, entries))
    return entries[name]


def entry(kind: type[T], name: str) -> T:
    """A piece of shipped content."""
    return shipped_library().get(kind, name, Place(""))
