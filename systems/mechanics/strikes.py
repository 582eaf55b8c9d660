"""An ability meeting one target: defence, the hit roll, concealment, effects, then reactions."""

from typing import Literal

from msgspec.structs import astuple, replace

from ...components.content.vocabulary import UNSEEN, Trigger
from ...components.creature import Creature, Status
from ...components.events import Hit, Missed, Rolled
from ...components.steps import Arrive, Land, Miss, Strike
from ..board.geometry import distance
from ..rules.effects import Cause, effects_of_a_miss, effects_on
from ..rules.hitting import (
    AttackRoll,
    Surroundings,
    Verdict,
    attack_roll,
    defenders,
    fails_blind,
    guards_against,
    kept,
    sees_it_coming,
)
from ..rules.statuses import with_statuses
from ..world.hooks import Mechanic
from ..world.perception import reveal_position
from ..world.store import World
from .concentration import has_lapsed
from .creatures import drop_flag, end_statuses
from .effects import apply_effects
from .offers import offer
from .rolling import roll

ENGAGED = 2
"""How many of its own turn starts it takes for a creature to stop being engaged by an attack.

Two gives HID-1's "since its last turn began".
"""


mechanic = Mechanic("strikes")


@mechanic.handle(Arrive)
def _arrive(world: World, step: Arrive) -> None:
    user, target, ability = world.creature(step.actor), world.creature(step.target), step.ability
    if ability.against:
        if not target.conscious:
            return
        reveal_position(world, user, target.serves)
        world.set(target.id, replace(target.actions, engaged=ENGAGED))
    if fails_blind(user, ability, target.at):
        world.emit(Missed(target.id, ability.name, "blind"), by=user.id)
        return
    terrain, others = world.terrain, world.near(target.at, 1)
    if guard := guards_against(terrain, others, user, target, ability, step.from_hiding):
        world.emit(Missed(target.id, ability.name, "defended"), by=user.id)
        drop_flag(world, guard.id, "guarding")
        return
    world.schedule(Land(*astuple(step)))
    for defender in reversed(defenders(terrain, others, user, target, ability, step.from_hiding)):
        offer(world, defender, "targeted", at=user.at)


@mechanic.handle(Land)
def _land(world: World, step: Land) -> None:
    user, target, ability = world.creature(step.actor), world.creature(step.target), step.ability
    if has_lapsed(user, ability) or not target.on_map:
        return
    if step.spent:
        user = with_statuses(world.rules, user, (*user.statuses.active, *step.spent))
    verdict: Verdict = "hit"
    if ability.against:
        if defenders(world.terrain, (), user, target, ability, step.from_hiding):
            world.set(target.id, replace(target.actions, guard_down=True))
        boosts = [(boost.source, boost.amount) for boost in step.boosts if not boost.to_damage]
        around = _surroundings(world, user, target)
        aim = attack_roll(world.rules, around, user, target, ability, boosts)
        if aim.die:
            verdict = _roll_to_hit(world, step, aim)
            use_up(world, target.id, "hit-roll-at-it")
        if verdict == "miss":
            world.schedule(Miss(*astuple(replace(step, dice=()))))
            if not step.rerolled and around.level != UNSEEN:
                offer(world, world.creature(user.id), "failed-hit")
            return
        if _luck_holds(world, target, "miss chance", aim.miss_chance):
            _missed(world, step, "concealment")
            return
        if verdict == "critical" and _luck_holds(world, target, "fortification", aim.fortification):
            verdict = "hit"
    critical = verdict == "critical"
    cause = Cause(ability.name, world.active, user, ability, step.boosts, critical)
    apply_effects(world, target.id, effects_on(ability, "target", critical), cause)
    if ability.against:
        world.announce(Hit(target.id, user.id, ability.name))
        _let_react(world, step, "hit")


@mechanic.handle(Miss)
def _miss(world: World, step: Miss) -> None:
    _missed(world, step, "roll")


def _missed(world: World, step: Strike, reason: Literal["roll", "concealment"]) -> None:
    world.emit(Missed(step.target, step.ability.name, reason), by=step.actor)
    user, ability = world.creature(step.actor), step.ability
    cause = Cause(ability.name, world.active, user, ability, step.boosts, missed=True)
    apply_effects(world, step.target, effects_of_a_miss(ability), cause)
    _let_react(world, step, "missed")


def _let_react(world: World, step: Strike, trigger: Trigger) -> None:
    user, target = world.creature(step.actor), world.creature(step.target)
    if user.serves != target.serves and sees_it_coming(target, step.from_hiding):
        offer(world, target, trigger, at=user.at)


def _surroundings(world: World, user: Creature, target: Creature) -> Surroundings:
    side, level = user.serves, UNSEEN
    if world.sees(side, target.id):
        level = world.optics.seen_by(world.side_index(side)).item(target.at.y, target.at.x)
    # Only creatures beside the target or on the way to it matter. Sort them by the side's own ids.
    near = world.optics.creatures_near(target.at, max(1, distance(user.at, target.at)))
    seen = sorted([one for one in near if world.sees(side, one)], key=world.ids[side].__getitem__)
    return Surroundings(world.terrain_known_to(side), list(map(world.creature, seen)), level)


def _roll_to_hit(world: World, step: Land, aim: AttackRoll) -> Verdict:
    # With `roll_each`, use the target's dice, or the attacker's later rolls would betray how many
    # unseen targets there were.
    dice = step.dice or roll(
        world, step.target if step.ability.roll_each else step.actor, aim.die, 2
    )
    natural = kept(dice, aim.advantage)
    verdict = aim.verdict(natural)
    numbers = (aim.die, dice if aim.advantage else dice[:1], natural, aim.modifiers, aim.needed)
    world.emit(Rolled(step.actor, "hit", *numbers, verdict, step.target, aim.bystanders))
    return verdict


def _luck_holds(world: World, owner: Creature, purpose: str, percent: int) -> bool:
    """Roll a d100 for a defence that works `percent` times in 100, and return whether it works."""
    if not percent:
        return False
    dice = roll(world, owner.id, 100)
    holds = dice[0] > 100 - percent
    needed = ((f"{percent}%", 101 - percent),)
    result = "success" if holds else "failure"
    world.emit(Rolled(owner.id, purpose, 100, dice, dice[0], (), needed, result))
    return holds


def use_up(
    world: World, entity: int, occasion: Literal["own-hit-roll", "hit-roll-at-it"]
) -> tuple[Status, ...]:
    """End the statuses that last for one roll, and return them (SUP-3, SUP-4)."""
    creature, rules = world.creature(entity), world.rules
    if spent := tuple(
        [s for s in creature.statuses.active if rules.statuses[s.kind].spent_by == occasion]
    ):
        end_statuses(world, entity, lambda status, _: status in spent)
    return spent
