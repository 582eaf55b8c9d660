"""Rolling for effects and writing their results into the world."""

from collections.abc import Sequence

from ...components.content.effects import AnyTouch, Custom, Damage, Heal, Push, RollTable
from ..changes import commit, notes_for
from ..combat.touches import Cause, touch
from ..dice import roll_formula
from ..extensions import spelt_out
from ..luck import roll_table
from ..movement.forced import push
from ..stats import attribute
from ..world import World


def apply_touches(world: World, entity: int, touches: Sequence[AnyTouch], cause: Cause) -> None:
    for effect in touches:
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
                apply_touches(world, entity, row.effects, cause)
        elif isinstance(effect, Custom):
            for part in spelt_out(world.rules, effect, cause.user, creature):
                touched = cause.user.id if cause.user and part.on == "self" else entity
                apply_touches(world, touched, [part], cause)
        else:
            rolled: tuple[int, tuple[int, ...]] = (0, ())
            if isinstance(effect, Damage | Heal):
                rolled = roll_formula(world, cause.user.id if cause.user else entity, effect.dice)
            notes, creature = notes_for(world), world.creature(entity)
            commit(world, touch(world.rules, creature, effect, cause, rolled, notes), notes)
