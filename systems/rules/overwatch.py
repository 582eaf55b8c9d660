"""Readied shots: who holds one, and which steps of a mover would be offered to it (ACT-19)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from ...components.content.vocabulary import UNSEEN
from ...components.creature import Creature, Position
from ...components.record import Cell
from ..board.geometry import distance
from ..board.terrain import Terrain
from ..vision.kernels import Levels
from .hitting import concealment
from .legality import prepared_by
from .rulebook import Rules
from .targeting import can_pick

NO_SHOT = 100
"""The miss chance given to an enemy that has no shot at all. It is worse than any concealment."""


def readied_range(rules: Rules, creature: Creature) -> int:
    """The longest range of the `enemy-appears` abilities that it has prepared, or 0."""
    if not creature.prepared:
        return 0
    abilities = rules.repertoire(creature.profile).by_trigger.get("enemy-appears", ())
    return max((one.range for one in abilities if one.name in prepared_by(creature)), default=0)


def miss_chance(
    rules: Rules, terrain: Terrain, enemy: Creature, mover: Creature, level: int
) -> int:
    """What concealment gives a mover against a readied shot, if the enemy's side sees it."""
    if (
        can_pick(enemy, mover)
        and distance(enemy.at, mover.at, rules.diagonal) <= readied_range(rules, enemy)
        and terrain.has_line(enemy.at, mover.at)
    ):
        return concealment(enemy, mover, level)
    return NO_SHOT


def shots_along(
    rules: Rules,
    terrain: Terrain,
    light: Levels,
    mover: Creature,
    stops: list[Cell],
    others: Iterable[Creature],
) -> Iterator[tuple[Cell, Creature]]:
    """The known enemies that could loose a readied shot, each with the cell where it could.

    The mover cannot tell who else watches it, so it counts as seen even in the dark.
    """

    def exposure(enemy: Creature, x: int, y: int) -> int:
        carried = light[mover.at.y, mover.at.x] if mover.light.lit else UNSEEN
        there = replace(mover, at=Position(x, y))
        return miss_chance(rules, terrain, enemy, there, max(light[y, x], carried))

    for enemy in others:
        if enemy.conscious and enemy.serves != mover.serves and readied_range(rules, enemy):
            for was, at in pairwise([mover.at, *stops]):
                if exposure(enemy, *at) < exposure(enemy, *was):
                    yield at, enemy
