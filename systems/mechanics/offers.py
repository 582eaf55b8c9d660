"""Offering abilities whose trigger has occurred (ACT-2, ACT-11, ACT-13, LCK-2)."""

from ...components.content.abilities import Ability
from ...components.content.vocabulary import Trigger
from ...components.creature import Actions, Creature, Health, Prepared
from ...components.record import Cell
from ...components.steps import AnyStep, Finish, Offer
from ..rules.legality import answers, pay_on_trigger, prepared_by
from ..world.hooks import Mechanic
from ..world.store import World
from .creatures import has_fallen

mechanic = Mechanic("offers")


def offer(world: World, creature: Creature, *triggers: Trigger, at: Cell | None = None) -> None:
    """Put an offer next on the agenda, if the creature has any answer to it."""
    if not creature.conscious:
        return
    step = Offer(creature.id, triggers, at and (at[0], at[1]))
    steps: list[AnyStep] = []
    for ability in answers(world.rules, creature, step):
        if "speech" in ability.tags and "prepared" in ability.tags:
            # Prepared speech needs no offer: the side chose it when preparing it.
            pay_for_answer(world, creature.id, ability)
            steps.append(Finish(creature.id, ability, None))
        elif step not in steps:
            steps.append(step)
    if steps:
        world.schedule(*steps)


def pay_for_answer(world: World, entity: int, ability: Ability) -> None:
    creature = world.creature(entity)
    left = tuple(name for name in prepared_by(creature) if name != ability.name)
    paid = pay_on_trigger(world.rules, creature, ability)
    world.write(entity, {Actions: paid, Prepared: Prepared(left) if left else None})


@mechanic.observe(Health)
def _offer_to_onlookers(world: World, entity: int, old: Health | None) -> None:
    """Offer `ally-falls` abilities to each ally that sees a creature fall with its own eyes."""
    if has_fallen(world, entity, old) and (ally := world.creature(entity)).on_map:
        for onlooker in reversed(list(world.conscious())):
            if onlooker.serves == ally.serves and world.optics.eye_sees(onlooker.id, ally.at):
                offer(world, onlooker, "ally-falls", at=ally.at)
