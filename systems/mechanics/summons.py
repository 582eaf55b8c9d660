"""Summoning and commanding (SUM-1 to SUM-3)."""

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import Command, Summon
from ...components.creature import Creature, Health, Master, Movement, Prepared
from ...components.events import TurnBegan
from ...components.fight import Dice
from ...components.steps import Turn
from ..rules.dice import derive_seed
from ..rules.stats import needs_command
from ..world.hooks import Mechanic
from ..world.store import World
from .context import Context
from .creatures import end_statuses, enter_map, has_fallen, join_order, leave_map

mechanic = Mechanic("summons")


@mechanic.handle(Summon)
def _summon(context: Context, effect: Summon) -> None:
    world, master, ability, at = context
    called = next((c for c in master.profile.summons if c.kind == effect.kind), None)
    if called is None:  # a sampled world may have had to guess who the master is
        return
    casting = 1 + max((m.casting for _, m in world.query(Master) if m.id == master.id), default=0)
    bond = Master(
        master.id, casting, "concentration" in ability.tags, needs_command(called, master)
    )
    called = replace(called, allegiance=master.allegiance, initiative=master.initiative)
    key, leader = world.get(master.id, Dice).key, master.master
    if ability.passive != "falls":
        called = replace(called, master=bond)
    elif leader and master.summoned:  # a fallen summon's own summons pass to its master
        caller = world.creature(leader.id or master.id)
        if not caller.conscious or (leader.sustained and not caller.concentration):
            return
        called = replace(called, master=leader)
    if ability.passive:
        key = derive_seed(key, ability.name, effect.kind, world.round)
    unit = [enter_map(world, called, at, derive_seed(key, casting, n)) for n in range(effect.count)]
    join_order(world, list(filter(None, unit)), master.id)


@mechanic.observe(Health)
def _vanish(world: World, entity: int, old: Health | None) -> None:
    """Summons vanish when their master falls, and when they fall themselves."""
    if has_fallen(world, entity, old):
        followers = [follower for follower, master in world.query(Master) if master.id == entity]
        for one in map(world.creature, (*followers, entity)):
            if one.summoned and one.on_map:
                leave_map(world, one.id, "vanished")


def unit_of(world: World, member: Creature) -> list[Creature]:
    """The conscious summons from the same casting as `member`. A companion is a unit by itself."""
    unit = world.creatures_with(Master) if member.summoned else [member]
    return [
        c for c in unit if c.conscious and (c.master, c.serves) == (member.master, member.serves)
    ]


@mechanic.handle(Command)
def _command(context: Context, _: Command) -> None:
    world = context.world
    if commanded := world.occupant(context.at):
        unit = unit_of(world, commanded)
        for member in unit:
            fresh = world.rules.budget.fresh(member)
            world.set(member.id, replace(fresh, commanded=True, engaged=member.actions.engaged))
            world.write(member.id, {Movement: Movement(), Prepared: None})
            end_statuses(world, member.id, lambda _, kind: kind.until == "turn-starts")
            world.emit(TurnBegan(member.id))
        world.schedule(*(Turn(member.id) for member in unit))


def pass_on_orders(world: World, leader: Creature, ability: Ability) -> None:
    """The first of a commanded unit to take its action settles what the others may use."""
    for member in unit_of(world, leader):
        world.set(member.id, replace(member.actions, orders=ability.name))
