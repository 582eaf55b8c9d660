"""Overwatch: which enemies wait for a mover to appear, and how well each sees it (ACT-19)."""

from ...components.creature import Creature
from ..board.geometry import distance
from ..rules.hitting import concealment
from ..rules.legality import prepared_by
from ..rules.targeting import can_pick
from ..world.store import World

NO_SHOT = 100
"""The miss chance given to an enemy that has no shot at all. It is worse than any concealment."""


def lying_in_wait(world: World, mover: Creature, steps: int) -> dict[int, int]:
    """For each enemy near a walk with an `enemy-appears` ability prepared, that ability's range."""
    return {
        enemy.id: ability.range
        for enemy in world.foes_near(mover, mover.at, steps + world.longest_watch)
        if enemy.prepared
        for ability in world.rules.repertoire(enemy.profile).by_trigger.get("enemy-appears", ())
        if ability.name in prepared_by(enemy)
    }


def concealment_from(world: World, waiter: int, entity: int, reach: int) -> int:
    enemy, mover = world.creature(waiter), world.creature(entity)
    if (
        world.sees(enemy.serves, entity)
        and can_pick(enemy, mover)
        and distance(enemy.at, mover.at, world.rules.diagonal) <= reach
        and world.terrain.has_line(enemy.at, mover.at)
    ):
        return concealment(enemy, mover, world.optics.level_at(mover.at))
    return NO_SHOT
