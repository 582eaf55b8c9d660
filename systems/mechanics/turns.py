"""A creature's turn, from being called on to handing over (RND-4, ACT-5)."""

from msgspec.structs import replace

from ...components.creature import Movement, Prepared, Ritual
from ...components.events import TurnBegan
from ...components.fight import TurnOrder
from ...components.record import NOBODY
from ...components.steps import Turn
from ..world.store import FIGHT, Processor, World
from .abilities import begin
from .outcome import is_contested

_UNMOVED = Movement()


class LineUp(Processor):
    def process(self, world: World) -> None:
        order = world.get(FIGHT, TurnOrder).order
        world.set(FIGHT, TurnOrder(order, waiting=order))


def call_next(world: World) -> bool:
    """Give the turn to the next conscious creature. False if the action phase is over."""
    turns = world.get(FIGHT, TurnOrder)
    if is_contested(world):
        for place, entity in enumerate(turns.waiting):
            if world.creature(entity).conscious:
                world.set(FIGHT, TurnOrder(turns.order, turns.waiting[place + 1 :], entity))
                return True
    world.set(FIGHT, TurnOrder(turns.order, (), NOBODY))
    return False


class BeginTurn(Processor):
    def process(self, world: World) -> None:
        if not world.creature(world.active).needs_command:
            world.emit(TurnBegan(world.active))


class TakeTurn(Processor):
    """Take the active creature's turn. One that acts on command only has its statuses run."""

    def process(self, world: World) -> None:
        creature = world.creature(world.active)
        engaged = max(0, creature.actions.engaged - 1)
        # If the creature was just commanded, that was its real turn, and what it prepared stays.
        left = creature.actions
        if not left.commanded:
            left = world.rules.budget.fresh(creature)
            world.remove(creature.id, Prepared)
        world.set(creature.id, replace(left, engaged=engaged, commanded=False))
        if ritual := creature.ritual:
            going_on = replace(ritual, turns=ritual.turns - 1) if ritual.turns > 1 else None
            world.write(creature.id, {Ritual: going_on})
            if going_on is None:
                ability = world.rules.repertoire(creature.profile).by_name[ritual.ability]
                begin(world, creature.id, ability, ritual.at)
        elif not creature.needs_command:
            world.schedule(Turn(creature.id))


def rest(world: World, entity: int) -> None:
    creature = world.creature(entity)
    world.set(entity, world.rules.budget.rested(creature.actions))
    if creature.movement != _UNMOVED:
        world.set(entity, _UNMOVED)


class RestAfterTurn(Processor):
    def process(self, world: World) -> None:
        if world.active:
            rest(world, world.active)
