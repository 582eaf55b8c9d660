"""Overwatch: which enemies wait for a mover to appear, and how well each sees it (ACT-19)."""

from ...components.creature import Creature
from ..rules.overwatch import NO_SHOT, miss_chance, readied_range
from ..world.store import World


def lying_in_wait(world: World, mover: Creature, steps: int) -> list[int]:
    """The enemies near a walk that have an `enemy-appears` ability prepared."""
    near = world.foes_near(mover, mover.at, steps + world.longest_watch)
    return [enemy.id for enemy in near if enemy.prepared and readied_range(world.rules, enemy)]


def concealment_from(world: World, waiter: int, entity: int) -> int:
    enemy, mover = world.creature(waiter), world.creature(entity)
    if not world.sees(enemy.serves, entity):
        return NO_SHOT
    return miss_chance(world.rules, world.terrain, enemy, mover, world.optics.level_at(mover.at))
