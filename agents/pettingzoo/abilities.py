"""The part of an observation that says what each of the actor's abilities does."""

from functools import lru_cache
from typing import get_args

import numpy as np

from ...components.content.abilities import Ability
from ...components.content.effects import Effect, Heal
from ...components.content.vocabulary import UNAIMED, Target
from ...engine.rules import MAX_ABILITIES, Price, Repertoire, average, mean_damage, price_of
from ..features.scaling import DISTANCE, FEW, HEALTH
from .planes import Floats

# Trained policies depend on these columns, so a new kind of target or effect gets no column.
ABILITY_COLUMNS = (
    *("present", "aimed", "range", "area", "damage", "healing", "energy"),
    *("limited", "hostile", "triggered", "concentration"),
    *(f"price:{price}" for price in get_args(Price)),
    *(f"target:{target}" for target in get_args(Target)[:12]),
    *(f"effect:{effect.__struct_config__.tag}" for effect in get_args(Effect)[:24]),
)
TABLE_SHAPE = (MAX_ABILITIES, len(ABILITY_COLUMNS))


@lru_cache(maxsize=256)
def ability_table(repertoire: Repertoire | None) -> Floats:
    """The flattened table of abilities. The array is cached, so callers must not change it."""
    table = np.zeros(TABLE_SHAPE, np.float32)
    for row, ability in enumerate(repertoire.by_name.values() if repertoire else ()):
        table[row] = _describe(ability)
    return table.ravel()


@lru_cache(maxsize=1024)
def _describe(ability: Ability) -> Floats:
    aimed = ability.target not in UNAIMED
    healing = sum(average(effect.dice) for effect in ability.effects if isinstance(effect, Heal))
    values = {
        "present": 1,
        "aimed": aimed,
        "range": 0 if ability.target == "self" else DISTANCE[ability.range],
        "area": DISTANCE[ability.area.size] if ability.area else 0,
        "damage": HEALTH[mean_damage(ability)],
        "healing": HEALTH[healing],
        "energy": FEW[ability.energy],
        "limited": bool(ability.uses or ability.luck or ability.recharge),
        "hostile": ability.against is not None,
        "triggered": bool(ability.trigger or ability.passive),
        "concentration": "concentration" in ability.tags,
        f"price:{price_of(ability.tags)}": 1,
        f"target:{ability.target}": 1,
    } | {f"effect:{effect.__struct_config__.tag}": 1 for effect in ability.effects}
    return np.array([values.get(column, 0) for column in ABILITY_COLUMNS], np.float32)
