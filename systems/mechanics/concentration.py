"""Keeping up concentration, and the abilities that take several turns (CON-1, CON-3, ACT-5)."""

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.creature import Concentration, Creature, Health, Light, Ritual, Statuses
from ...components.events import FocusEnded
from ...components.steps import ConcentrationSave
from ..rules.legality import why_disabled
from ..rules.stats import attribute
from ..rules.statuses import is_own_turn
from ..world.hooks import Mechanic
from ..world.store import Processor, World
from .creatures import end_statuses, has_fallen, leave_map
from .lights import forget_lamps
from .rolling import call_for, roll_check

LEAST_DIFFICULTY = 10

mechanic = Mechanic("concentration")


@mechanic.observe(Health)
def _lose_on_falling(world: World, entity: int, old: Health | None) -> None:
    if has_fallen(world, entity, old):
        world.write(entity, {Concentration: None, Ritual: None})


@mechanic.observe(Statuses)
def _break_ritual(world: World, entity: int, _: object) -> None:
    creature = world.creature(entity)
    if ritual := creature.ritual:
        ability = world.rules.repertoire(creature.profile).by_name.get(ritual.ability)
        if not ability or why_disabled(creature, ability):
            world.write(entity, {Ritual: None}, [FocusEnded(entity, ritual.ability)])


@mechanic.observe(Concentration)
def _drop_the_sustained(world: World, entity: int, old: Concentration | None) -> None:
    holder = world.creature(entity)
    if old is None or holder.concentration:
        return
    world.emit(FocusEnded(entity, old.ability))
    kept = sorted(world.sustained.get(entity, ()))
    for lamp in kept:
        light = None if world.is_creature(lamp) else world.find(lamp, Light)
        if light and light.source == entity:
            world.remove(lamp, Light)
    side, own_id = holder.serves, world.ids[holder.serves].get(entity)
    gone = [one for one in world.known[side].lamps if one.light.source == own_id]
    forget_lamps(world, side, gone)
    for other in map(world.creature, filter(world.is_creature, kept)):
        if (master := other.master) and master.id == entity and master.sustained and other.on_map:
            leave_map(world, other.id, "vanished")
        else:
            own_turn = is_own_turn(other, world.active)
            end_statuses(world, other.id, lambda s, _: s.sustained and s.source == entity, own_turn)


def has_lapsed(user: Creature, ability: Ability) -> bool:
    """Whether the ability needs concentration that was lost or dropped before it took effect."""
    return "concentration" in ability.tags and user.concentration is None


class TestConcentration(Processor):
    def process(self, world: World) -> None:
        held = world.find(world.active, Concentration)
        if held and held.damage:
            call_for(world, ConcentrationSave(world.active))


@mechanic.handle(ConcentrationSave)
def _save(world: World, step: ConcentrationSave) -> None:
    holder = world.creature(step.actor)
    if held := holder.concentration:
        needed = max(LEAST_DIFFICULTY, held.damage // 2)
        wisdom = [("wisdom", attribute(holder, "wisdom"))]
        check = roll_check(world, step, "concentration", wisdom, (("damage taken", needed),))
        if check.total() >= needed:
            world.set(holder.id, replace(held, damage=0))
        else:
            world.remove(holder.id, Concentration)


class AgeConcentration(Processor):
    def process(self, world: World) -> None:
        if held := world.find(world.active, Concentration):
            world.set(world.active, replace(held, turns=held.turns - (not held.fresh), fresh=False))
            if held.turns <= (not held.fresh):
                world.remove(world.active, Concentration)
