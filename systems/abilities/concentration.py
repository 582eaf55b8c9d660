"""Keeping up concentration (CON-1, CON-3)."""

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.creature import Creature
from ...components.steps import ConcentrationSave
from ..changes import end_concentration
from ..checks import call_for, roll_check
from ..stats import attribute
from ..world import Processor, World

LEAST_DIFFICULTY = 10


def has_lapsed(user: Creature, ability: Ability) -> bool:
    """Whether the ability needs concentration that was lost or dropped before it took effect."""
    return "concentration" in ability.tags and user.focus.concentration is None


class TestConcentration(Processor):
    def process(self, world: World) -> None:
        held = world.creature(world.active).focus.concentration
        if held and held.damage:
            call_for(world, ConcentrationSave(world.active))


def save(world: World, step: ConcentrationSave) -> None:
    holder = world.creature(step.actor)
    if held := holder.focus.concentration:
        needed = max(LEAST_DIFFICULTY, held.damage // 2)
        wisdom = [("wisdom", attribute(holder, "wisdom"))]
        check = roll_check(world, step, "concentration", wisdom, (("damage taken", needed),))
        if check.total() >= needed:
            world.set(holder.id, replace(holder.focus, concentration=replace(held, damage=0)))
        else:
            end_concentration(world, holder.id)


class AgeConcentration(Processor):
    def process(self, world: World) -> None:
        if not world.active:
            return
        holder = world.creature(world.active)
        if held := holder.focus.concentration:
            held = replace(held, turns=held.turns - (not held.fresh), fresh=False)
            world.set(holder.id, replace(holder.focus, concentration=held))
            if not held.turns:
                end_concentration(world, holder.id)
