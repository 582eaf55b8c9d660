"""The numbers that the tactician weighs things by. Worth is counted in points of health."""

from functools import cache

import msgspec

from ...engine.content.files import ASSETS

TUNED = ASSETS / "agents" / "tactician.toml"


class Weights(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Abilities.
    focus: float
    """How much more a point of health counts on a dangerous creature with little health left."""
    drop: float
    """What felling or waking a creature is worth, in turns of that creature's damage."""
    control: float
    lingering: float
    boon: float
    healing: float
    friendly_fire: float
    energy: float
    summoning: float
    light: float
    darkness: float
    hiding: float
    # Where to stand.
    danger: float
    distant_danger: float
    """The share of its threat that an enemy keeps when it would have to move first."""
    shared_danger: float
    """The share of its threat that an enemy keeps when one of the actor's allies is near it too."""
    approach: float
    melee_approach: float
    cohesion: float
    crowding: float
    step: float
    column: float
    """How many steps a creature may get ahead of its rearmost ally while no enemy is in sight."""
    patience: float
    """The number of quiet rounds over which the tactician's caution falls to zero."""
    # Answers to offers: reactions, Defend and luck.
    defence: float
    luck: float


class Bias(msgspec.Struct, frozen=True):
    """A bias for one turn, by which a search gets turns that the tactician would pass over."""

    mark: int = 0
    """The id of an enemy to go for before the others."""
    ability: str = ""
    """The name of an ability whose worth is multiplied several times."""
    lean: tuple[float, float] = (0, 0)
    """The score that a cell gains for each unit of its x, and of its y."""


NO_BIAS = Bias()


@cache
def tuned_weights() -> Weights:
    return msgspec.toml.decode(TUNED.read_bytes(), type=Weights)
