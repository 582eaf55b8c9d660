"""Offering abilities whose trigger has occurred (ACT-2, ACT-11, ACT-13, LCK-2)."""

from ...components.content.abilities import Ability
from ...components.content.vocabulary import Trigger
from ...components.creature import Creature
from ...components.record import Cell
from ...components.steps import AnyStep, Finish, Offer
from ..rules import Rules
from ..world import World
from .usable import pay_on_trigger


def answers(rules: Rules, creature: Creature, offer: Offer) -> list[Ability]:
    """The abilities that a creature can pay for in answer to an offer."""
    repertoire = rules.repertoire(creature.profile)
    luck_spent = False
    for name in offer.taken:
        luck_spent |= repertoire.by_name[name].luck > 0
    found = []
    for trigger in offer.triggers:
        for ability in repertoire.by_trigger.get(trigger, ()):
            repeats = ability.name in offer.taken or (ability.luck and luck_spent)
            if not repeats and type(pay_on_trigger(rules, creature, ability)) is not str:
                found.append(ability)
    return found


def offer(world: World, creature: Creature, *triggers: Trigger, at: Cell | None = None) -> None:
    """Put an offer next on the agenda, if the creature has any answer to it."""
    if not creature.conscious:
        return
    step = Offer(creature.id, triggers, at and (at[0], at[1]))
    steps: list[AnyStep] = []
    for ability in answers(world.rules, creature, step):
        if "speech" in ability.tags and "prepared" in ability.tags:
            # Prepared speech was decided on when it was prepared.
            paid = pay_on_trigger(world.rules, world.creature(creature.id), ability)
            world.set(creature.id, paid)
            steps.append(Finish(creature.id, ability, None))
        elif step not in steps:
            steps.append(step)
    if steps:
        world.schedule(*steps)


def offer_to_onlookers(world: World, ally: Creature, trigger: Trigger) -> None:
    """Offer a trigger to each ally that sees this creature with its own eyes."""
    for onlooker in reversed(list(world.conscious())):
        if onlooker.serves == ally.serves and world.optics.eye_sees(onlooker.id, ally.at):
            offer(world, onlooker, trigger, at=ally.at)
