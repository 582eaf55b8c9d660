"""Abilities that work by themselves: on being hit, on a kill, on falling (PAS-1 to PAS-3)."""

from ...components.content.abilities import Ability
from ...components.content.effects import WorldEffect
from ...components.content.vocabulary import Passive
from ...components.creature import Creature
from ...components.events import Fell, Hit, Hurt, TurnBegan
from ...components.record import NOBODY
from ..rules.effects import Cause, effects_on
from ..rules.passives import passives_of, reached_by_passive
from ..rules.targeting import farthest_reached
from ..world.hooks import Mechanic
from ..world.store import World
from .abilities import spend_on
from .context import Context
from .effects import apply_effects

mechanic = Mechanic("passives")


@mechanic.on(Hit)
def _when_hit(world: World, event: Hit) -> None:
    _answer(world, world.creature(event.creature), "hit", event.by)


@mechanic.on(Hurt)
def _when_damaged(world: World, event: Hurt) -> None:
    _answer(world, world.creature(event.creature), "damaged", event.by)


@mechanic.on(Fell)
def _when_one_falls(world: World, event: Fell) -> None:
    # Use the creature as it was before: falling ended its statuses and the passives they granted.
    fallen, killer = event.before, world.creature(event.by or event.creature)
    for ability in passives_of(world.rules, fallen, "falls"):
        _set_off(world, fallen.id, ability, event.by if killer.serves != fallen.serves else NOBODY)
    if killer.serves != fallen.serves:
        for ability in passives_of(world.rules, world.creature(killer.id), "kills"):
            _set_off(world, killer.id, ability, fallen.id)


@mechanic.on(TurnBegan)
def _as_a_turn_starts(world: World, event: TurnBegan) -> None:
    for ability in passives_of(world.rules, world.creature(event.creature), "turn-starts"):
        _set_off(world, event.creature, ability, NOBODY)


def _answer(world: World, owner: Creature, when: Passive, enemy: int) -> None:
    if world.creature(enemy).serves != owner.serves:
        for ability in passives_of(world.rules, owner, when):
            _set_off(world, owner.id, ability, enemy)


def _set_off(world: World, entity: int, ability: Ability, cause_id: int) -> None:
    owner, enemy = world.creature(entity), world.creature(cause_id) if cause_id else None
    if ability.energy > owner.energy.current or ability.luck > owner.luck.points:
        return  # another of the owner's passives has just spent the energy or luck
    at = enemy.at if enemy and ability.target == "enemy" else owner.at
    near = world.near(owner.at, farthest_reached(owner, ability, at))
    targets = reached_by_passive(world.rules, world.terrain, near, owner, ability, enemy)
    if targets is None:
        return
    spend_on(world, owner, ability, None)
    cause = Cause(ability.name, world.active, owner, ability)
    for target in targets:
        apply_effects(world, target.id, effects_on(ability, "target"), cause)
    apply_effects(world, entity, effects_on(ability, "self"), cause)
    for effect in ability.effects:
        if isinstance(effect, WorldEffect):
            context = Context(world, world.creature(entity), ability, (at.x, at.y))
            world.hooks.handlers[type(effect)](context, effect)
