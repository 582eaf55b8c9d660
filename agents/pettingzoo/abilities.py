"""The part of an observation that says what each of the actor's abilities does."""

from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np

from ...components.content.abilities import Ability
from ...components.content.effects import Damage, Effect, Heal
from ...components.content.vocabulary import UNAIMED, Target
from ...engine import Action, View
from ...engine.action_space import MAX_ABILITIES, ActionSpace
from ...systems.dice import parse
from ...systems.turns.budgets import Price, price_of
from .planes import Floats
from .scaling import DISTANCE, FEW, HEALTH, soft

ABILITY_COLUMNS = (
    *("present", "aimed", "range", "area", "damage", "healing", "energy"),
    *("limited", "hostile", "triggered", "concentration"),
    *(f"price:{price}" for price in get_args(Price)),
    *(f"target:{target}" for target in get_args(Target)),
    *(f"effect:{effect.__struct_config__.tag}" for effect in get_args(Effect)),
)
TABLE_SHAPE = (MAX_ABILITIES, len(ABILITY_COLUMNS))


class _RememberingSpace(ActionSpace):
    """Most of a mask's cost is in numbering the same few actions again and again."""

    def __init__(self, width: int, height: int, abilities: tuple[Ability, ...]) -> None:
        super().__init__(width, height, abilities)
        self._indices: dict[Action, int] = {}

    def index(self, action: Action) -> int:
        index = self._indices.get(action)
        if index is None:
            index = self._indices[action] = super().index(action)
        return index


class Kit(NamedTuple):
    """What follows from an actor's abilities, which stay the same throughout a fight."""

    table: Floats
    space: ActionSpace
    owner: object
    """Keeps alive what the kit is filed under, so that its id is not used again."""


_kits: dict[tuple[int, int, int], Kit] = {}
_MOST_KITS = 256


def kit_of(view: View) -> Kit:
    actor, terrain = view.actor, view.terrain
    owner = view.rules.repertoire(actor.profile) if actor else None
    key = id(owner), terrain.width, terrain.height  # by identity, as abilities are slow to hash
    kit = _kits.get(key)
    if kit is None:
        if len(_kits) >= _MOST_KITS:
            _kits.clear()
        abilities = tuple(view.abilities.values())
        table = np.zeros(TABLE_SHAPE, np.float32)
        for row, ability in enumerate(abilities):
            table[row] = _describe(ability)
        space = _RememberingSpace(terrain.width, terrain.height, abilities)
        kit = _kits[key] = Kit(table.ravel(), space, owner)
    return kit


def mean_damage(ability: Ability) -> float:
    """Of its dice alone, before any bonus or armor."""
    return sum(_mean(e.dice) for e in ability.effects if isinstance(e, Damage) and e.on == "target")


def _mean(dice: str) -> float:
    count, sides, bonus = parse(dice)
    return count * (sides + 1) / 2 + bonus


@lru_cache(maxsize=1024)
def _describe(ability: Ability) -> Floats:
    aimed = ability.target not in UNAIMED
    healing = sum(_mean(effect.dice) for effect in ability.effects if isinstance(effect, Heal))
    values = {
        "present": 1,
        "aimed": aimed,
        "range": 0 if ability.target == "self" else soft(ability.range, DISTANCE),
        "area": soft(ability.area.size, DISTANCE) if ability.area else 0,
        "damage": soft(mean_damage(ability), HEALTH),
        "healing": soft(healing, HEALTH),
        "energy": soft(ability.energy, FEW),
        "limited": bool(ability.uses or ability.luck),
        "hostile": ability.against is not None,
        "triggered": ability.trigger is not None,
        "concentration": "concentration" in ability.tags,
        f"price:{price_of(ability.tags)}": 1,
        f"target:{ability.target}": 1,
    } | {f"effect:{effect.__struct_config__.tag}": 1 for effect in ability.effects}
    return np.array([values.get(column, 0) for column in ABILITY_COLUMNS], np.float32)
