"""An ability is tags, targeting and a list of effects."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Amount, Count, Definition, Distance
from .effects import Effect
from .vocabulary import Attribute, Circumstance, Resistance, Tag, Target, Trigger


class Area(Definition, frozen=True):
    shape: Literal["burst", "cone", "line"]
    """A burst spreads from the cell aimed at; a 90° cone or a line runs toward that cell."""
    size: Distance
    affects: Literal["all", "enemies", "allies"] = "all"


class Ability(Definition, frozen=True):
    name: str
    text: str = ""
    tags: tuple[Tag, ...] = ()
    effects: Annotated[tuple[Effect, ...], Meta(max_length=8)] = ()

    target: Target = "self"
    range: Distance = 1
    area: Area | None = None

    against: Resistance | None = None
    """What it is rolled against. Only hostile abilities have one."""
    attribute: Attribute | None = None
    precision: Amount = 0
    critical_rating: Count = 2
    critical_status: str = ""

    basic_actions: Literal[1, 2] = 1
    energy: Count = 0
    luck: Count = 0
    uses: Count = 0
    """How often it works in one fight; 0 for no limit."""
    needs: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()

    trigger: Trigger | None = None
    with_weapon: bool = False
    """It is an attack with the user's first melee weapon."""
    duration: Count = 0
    """The most turns that concentration lasts."""
    turns: Annotated[int, Meta(ge=1, le=100)] = 2
    """The whole turns that a `roleplay` ability takes."""
