"""The whole state of a run. Its seed settles every roll to come.

A run holds the roads and tables that it has met, so editing its campaign cannot rewrite its past.
"""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from ...components.content.campaign import MAX_PARTY, Campaign, Road
from ...components.content.rulebook import Table
from ...components.events import Term
from ...components.record import Count, Record
from ...engine import GloamError
from ...engine.formats import GAUNTLET
from ...engine.replay.narration import title
from .setting import Setting, gauntlet

Phase = Literal["camp", "fight", "spoils", "won", "lost"]


class RefusedError(GloamError):
    """A choice is not open. The message is the reason, in words for the player."""


class Hero(Record, frozen=True):
    kind: str
    tiers: tuple[str, ...]
    """The class of each tier, in the order in which they were taken."""
    items: tuple[str, ...]
    unattuned: tuple[str, ...] = ()
    light: str = ""
    wounds: Count = 0
    """The health that is missing. Storing this means that handing an amulet around heals nobody."""
    luck_spent: Count = 0
    dead: bool = False
    name: str = ""
    energy_spent: Count = 0
    ranks: tuple[str, ...] = ()
    """The skill of each rank that it has gained."""

    @property
    def title(self) -> str:
        return self.name or title(self.kind)


class Roll(Record, frozen=True):
    table: Table
    die: Annotated[int, Meta(ge=1, le=100)]
    shifts: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return self.die + sum(amount for _, amount in self.shifts)


class Leg(Record, frozen=True):
    """A road that was taken, and what came of it."""

    stage: str
    road: Road
    encounter: Roll | None = None
    tiers: Count = 0
    """The reward for winning."""
    prizes: tuple[Table, ...] = ()
    """The loot tables to roll on. Empty once the fight is settled."""
    rounds: Count = 0
    felled: Count = 0
    died: tuple[str, ...] = ()
    loot: tuple[Roll, ...] = ()
    won: bool = False
    gifts: tuple[str, ...] = ()
    """The items that its stage gave."""
    text: str = ""
    """The campaign's story text after the fight."""


class Run(Record, frozen=True, kw_only=True):
    format: str = GAUNTLET.name
    version: int = GAUNTLET.version
    seed: int
    ruleset: str
    difficulty: str
    agent: str
    """Who plays the foes."""
    stage: str
    """The name of the stage ahead or being fought. After a fight it may be one of `ENDS`."""
    phase: Phase = "camp"
    heroes: Annotated[tuple[Hero, ...], Meta(max_length=MAX_PARTY)]
    pack: tuple[str, ...] = ()
    tiers: Count = 0
    """Earned, and not yet given to a hero."""
    rests: Count = 0
    legs: tuple[Leg, ...] = ()
    retries: Count = 0
    daily: bool = False
    campaign: Campaign = field(default_factory=gauntlet)
    """The campaign as it is now. It is not saved with the run."""

    @property
    def setting(self) -> Setting:
        return Setting(self.campaign, self.ruleset)

    @property
    def is_over(self) -> bool:
        return self.phase in ("won", "lost")

    @property
    def victories(self) -> int:
        return sum(leg.won for leg in self.legs)

    @property
    def progress(self) -> int:
        """The number of fights so far, offset by retries so that each try gets its own dice."""
        return len(self.legs) - (self.phase == "fight") + 1000 * self.retries

    def with_hero(self, who: int, hero: Hero) -> "Run":
        return replace(self, heroes=(*self.heroes[:who], hero, *self.heroes[who + 1 :]))

    def expect(self, phase: Phase) -> None:
        if self.phase != phase:
            raise RefusedError(f"the run is at “{self.phase}”, and this belongs to “{phase}”")
