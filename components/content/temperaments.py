"""How a creature plays when its scenario, and not the user, picks its agent."""

from typing import Annotated, Literal

from msgspec import Meta

from ..record import Count, Definition, Distance

Percent = Annotated[int, Meta(ge=0, le=100)]


class Temperament(Definition, frozen=True):
    name: str
    text: str = ""
    agent: Literal["random", "greedy", "tactician", "search", "champion"] = "tactician"
    """Only built-in agents, so that no scenario can cause code to run."""
    caution: Count = 100
    """The weight given to danger, as a percentage of the usual. The `random` and `greedy` agents
    take neither this key nor those below it."""
    flees_below: Percent = 25
    """It makes for an exit when its side's strength is below this percentage of the enemy's."""
    panics_below: Percent = 0
    """It runs, exit or no exit, when its own health is below this percentage."""
    leash: Distance | None = None
    """How far it strays from where it began."""
    beat: Distance | None = None
    """Makes the creature a sentry. Without a `patrol`, it walks this far from where it began."""
    shuns: tuple[str, ...] = ()
    """Abilities that it does not choose in its turn."""
