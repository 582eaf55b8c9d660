"""An ability is tags, targeting and a list of effects."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Amount, Count, Definition, Distance
from .effects import Effect
from .vocabulary import Attribute, Circumstance, Passive, Resistance, Tag, Target, Trigger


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

    against: Literal[Resistance, "nothing"] | None = None
    """The resistance rolled against. Only hostile abilities have one. `nothing` always hits."""
    attribute: Attribute | None = None
    precision: Amount = 0
    critical_rating: Count = 2
    critical_status: str = ""
    half_on_miss: bool = False
    roll_each: bool = False
    """Each target has a hit roll of its own."""

    basic_actions: Literal[1, 2] = 1
    energy: Count = 0
    luck: Count = 0
    uses: Count = 0
    """How often it works in one fight; 0 for no limit."""
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0
    """After use, the ability comes back when a d6 rolled as its user's turn starts reaches this."""
    needs: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()

    trigger: Trigger | None = None
    other_triggers: tuple[Trigger, ...] = ()
    """Triggers that the user may choose in place of `trigger` when preparing it (ACT-18)."""
    passive: Passive | None = None
    with_weapon: bool = False
    """It is an attack with the user's first melee weapon."""
    duration: Count = 0
    """The most turns that concentration lasts."""
    turns: Annotated[int, Meta(ge=1, le=100)] = 2
    """The whole turns that a `roleplay` ability takes."""
    icon: str = ""

    @property
    def limited(self) -> bool:
        """Whether the ability costs energy, has limited uses, or must recharge."""
        return bool(self.energy or self.uses or self.recharge)
