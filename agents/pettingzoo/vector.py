"""The part of an observation that describes the fight, the decision and its actor."""

from functools import lru_cache
from struct import Struct
from typing import get_args

from ...components.content.vocabulary import BRIGHT, MODES, Flag, Trigger
from ...engine import Creature, Offer, Turn, View
from ..features.fight import damage_at_stake
from ..features.scaling import DISTANCE, FEW, HEALTH
from .planes import Floats

_FIGHT = ("round", "ambient", "sun", "weather", "turn", "offer", "damage-dealt", "damage-faced")
_SLOTS = ("advanced", "basic", "action", "minor", "free", "reaction", "owed")
_ACTOR = (
    *("x", "y", "health", "health-points", "energy", "luck", "darkvision", "acted", "moved"),
    *(f"slot:{slot}" for slot in _SLOTS),
    *(f"speed:{mode}" for mode in MODES),
    "distance-moved",
)
_WORDS = (
    # Trained policies depend on the vector's size, so a new trigger or flag gets no column.
    *(f"trigger:{trigger}" for trigger in get_args(Trigger) if trigger != "enemy-appears"),
    *(f"flag:{flag}" for flag in get_args(Flag) if flag != "holding-door"),
)
VECTOR = (*_FIGHT, *_ACTOR, *_WORDS)

_NUMBERS = len(_FIGHT) + len(_ACTOR)
_write_numbers = Struct(f"{_NUMBERS}f").pack_into
_NO_ACTOR = (0.0,) * len(_ACTOR)


def fill_vector(view: View, out: Floats) -> None:
    """Write the values of VECTOR into `out`, which must hold zeros."""
    decision, actor, sky = view.decision, view.actor, view.sky
    offer = isinstance(decision, Offer)
    _write_numbers(
        out.data,
        0,
        view.round / view.round_limit,
        sky.ambient / BRIGHT,
        sky.sun,
        sky.weather is not None,
        isinstance(decision, Turn),
        offer,
        *(damage_at_stake(view) if offer else (0, 0)),
        *(_describe(actor, view) if actor else _NO_ACTOR),
    )
    for place in _places(decision.triggers if offer else (), actor.flags if actor else ()):
        out[place] = 1


def _describe(actor: Creature, view: View) -> tuple[float, ...]:
    health, left, terrain = actor.health, actor.actions, view.terrain
    walk, fly, swim = actor.statuses.speeds
    return (
        actor.at.x / terrain.width,
        actor.at.y / terrain.height,
        health.current / health.maximum,
        HEALTH[health.current],
        FEW[actor.energy.current],
        FEW[actor.luck.points],
        DISTANCE[actor.senses.darkvision],
        left.acted,
        left.moved,
        FEW[left.advanced],
        FEW[left.basic],
        FEW[left.action],
        FEW[left.minor],
        FEW[left.free],
        FEW[left.reaction],
        FEW[left.owed],
        DISTANCE[walk],
        DISTANCE[fly],
        DISTANCE[swim],
        DISTANCE[sum(actor.movement.spent) / 2],  # movement is counted in half cells
    )


@lru_cache(maxsize=1024)
def _places(triggers: tuple[Trigger, ...], flags: tuple[Flag, ...]) -> list[int]:
    words = [f"trigger:{trigger}" for trigger in triggers] + [f"flag:{flag}" for flag in flags]
    return [VECTOR.index(word) for word in words if word in VECTOR]
