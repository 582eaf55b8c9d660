"""Rolling for effects and writing their results into the world."""

from collections.abc import Sequence

from ...components.content.effects import AnyTargetEffect, Custom, Damage, Heal, Push, RollTable
from ...components.events import Hurt
from ...components.record import NOBODY
from ..rules.effects import Cause, affected, expand_effect
from ..rules.stats import attribute
from ..world.store import World
from .creatures import commit
from .relocation import push
from .rolling import roll_formula, roll_table


def apply_effects(
    world: World, entity: int, effects: Sequence[AnyTargetEffect], cause: Cause
) -> None:
    before = world.creature(entity).health.current
    _apply(world, entity, effects, cause)
    if cause.user and world.creature(entity).health.current < before:
        world.announce(Hurt(entity, cause.user.id))


def _apply(world: World, entity: int, effects: Sequence[AnyTargetEffect], cause: Cause) -> None:
    for effect in effects:
        creature = world.creature(entity)
        if not creature.on_map:
            return
        if isinstance(effect, Push):
            if cause.user:
                push(world, creature, cause.user.at, effect.cells)
        elif isinstance(effect, RollTable):
            if creature.conscious:
                luck = [("luck", attribute(creature, "luck"))]
                row = roll_table(world, entity, world.rules.tables[effect.table], luck)
                _apply(world, entity, row.effects, cause)
        elif isinstance(effect, Custom):
            for part in expand_effect(world.rules, effect, cause.user, creature):
                touched = cause.user.id if cause.user and part.on == "self" else entity
                _apply(world, touched, [part], cause)
        else:
            rolled: tuple[int, tuple[int, ...]] = (0, ())
            if isinstance(effect, Damage | Heal):
                rolled = roll_formula(world, cause.user.id if cause.user else entity, effect.dice)
            notes, creature = [], world.creature(entity)
            after = affected(world.rules, creature, effect, cause, rolled, notes)
            commit(world, after, notes, cause.user.id if cause.user else NOBODY)
