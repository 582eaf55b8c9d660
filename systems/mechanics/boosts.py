"""Effects that change steps still waiting on the agenda (LCK-2, LCK-8, LCK-9, SUP-1, ACT-8)."""

from typing import TypeVar

from msgspec.structs import astuple, replace

from ...components.content.effects import Boost, Negate, Reroll
from ...components.events import Missed
from ...components.steps import AnyStep, Boosted, Land, Miss, Retry, Roll, Step
from ..rules.luck import boosts_on_reroll
from ..rules.stats import attribute
from ..world.hooks import Mechanic
from ..world.store import World
from .context import Context
from .rolling import call_for, roll_formula, spend_bad_luck

Waiting = TypeVar("Waiting", bound=Step)

mechanic = Mechanic("boosts")


def _nearest(world: World, kind: type[Waiting]) -> tuple[int, Waiting] | None:
    found = [(place, step) for place, step in enumerate(world.steps) if isinstance(step, kind)]
    return found[-1] if found else None


def _swap(world: World, place: int, step: AnyStep) -> None:
    world.steps = (*world.steps[:place], step, *world.steps[place + 1 :])


@mechanic.handle(Boost)
def _boost(context: Context, effect: Boost) -> None:
    world, user, ability, _ = context
    if found := _nearest(world, Roll):
        amount = (
            roll_formula(world, user.id, effect.dice)[0] if effect.dice else attribute(user, "luck")
        )
        added = Boosted(ability.name, amount, effect.to == "damage")
        place, waiting = found
        _swap(world, place, replace(world.steps[place], boosts=(*waiting.boosts, added)))


@mechanic.handle(Negate)
def _negate(context: Context, _: Negate) -> None:
    if found := _nearest(world := context.world, Land):
        place, strike = found
        # Drop the strike and the steps above it, which are only offers to defend against it.
        world.steps = world.steps[:place]
        world.emit(Missed(strike.target, strike.ability.name, "defended"), by=strike.actor)


@mechanic.handle(Reroll)
def _reroll(context: Context, _: Reroll) -> None:
    if found := _nearest(world := context.world, Miss):
        place, miss = found
        _swap(world, place, Land(*astuple(replace(miss, rerolled=True))))
        if world.rules.ruleset.luck_on_rerolls and world.rules.die_for(miss.ability) == 20:
            call_for(world, Retry(miss.actor))


@mechanic.handle(Retry)
def _retry(world: World, step: Retry) -> None:
    if found := _nearest(world, Land):
        (place, strike), user = found, world.creature(step.actor)
        abilities = world.rules.repertoire(user.profile).by_name.values()
        added = [*(Boosted(*term) for term in spend_bad_luck(world, user)), *step.boosts]
        boosts = boosts_on_reroll(abilities, strike.boosts, added)
        _swap(world, place, replace(strike, boosts=boosts))
