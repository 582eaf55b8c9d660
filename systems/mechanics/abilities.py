"""An ability from start to end: `use`, `launch`, a strike for each target, then `finish`."""

from msgspec.structs import replace

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.content.vocabulary import Trigger
from ...components.creature import Concentration, Creature, Luck, Ritual
from ...components.events import Rolled, TurnBegan, Used
from ...components.record import Cell
from ...components.steps import Arrive, Boosted, Finish, Launch
from ..rules.effects import Cause, effects_on
from ..rules.hitting import fails_blind
from ..rules.statuses import is_own_turn
from ..rules.targeting import farthest_reached, reached
from ..world.hooks import Mechanic
from ..world.store import World
from .concentration import has_lapsed
from .context import Context
from .creatures import drop_flag
from .effects import apply_effects
from .offers import offer
from .rolling import roll, spend_bad_luck
from .strikes import ENGAGED, use_up

mechanic = Mechanic("abilities")


def spend_on(world: World, user: Creature, ability: Ability, at: Cell | None) -> None:
    """Pay an ability's energy, uses and luck, but not its actions, and emit `Used`."""
    if ability.limited:
        used = user.energy.used + (ability.name,) * bool(ability.uses or ability.recharge)
        energy = replace(user.energy, current=user.energy.current - ability.energy, used=used)
        world.set(user.id, energy)
    if ability.luck:
        world.set(user.id, Luck(user.luck.points - ability.luck))
    tags = (*ability.tags, "passive") if ability.passive else ability.tags
    world.emit(Used(user.id, ability.name, at, False, tags, ability.area))


def use(world: World, user: Creature, ability: Ability, at: Cell | None) -> None:
    spend_on(world, user, ability, at)
    if "roleplay" in ability.tags and ability.turns > 1:
        world.set(user.id, Ritual(ability.name, at, ability.turns - 1))
    else:
        begin(world, user.id, ability, at)


def begin(world: World, entity: int, ability: Ability, at: Cell | None) -> None:
    if "concentration" in ability.tags:
        world.remove(entity, Concentration)
        own_turn = is_own_turn(world.creature(entity), world.active)
        world.set(entity, Concentration(ability.name, ability.duration, fresh=own_turn))
    if not ability.against and not effects_on(ability, "target"):
        finish(world, Finish(entity, ability, at))
        return
    world.schedule(Launch(entity, ability, at))
    if ability.against:
        offer(world, world.creature(entity), *_roll_triggers(world.rules.die_for(ability), ability))


def _roll_triggers(die: int, ability: Ability) -> list[Trigger]:
    occurs: dict[Trigger, bool] = {
        "d20-roll": die == 20,
        "hit-roll": die > 0,
        "basic-attack": "basic" in ability.tags and "weapon" in ability.tags,
    }
    return [trigger for trigger, does in occurs.items() if does]


@mechanic.handle(Launch)
def _launch(world: World, step: Launch) -> None:
    """Find an ability's targets and roll to hit: once for all, unless it has `roll_each`."""
    rules, ability, user = world.rules, step.ability, world.creature(step.actor)
    if not user.conscious:
        return
    at = step.at or user.at
    near = world.near(user.at, farthest_reached(user, ability, at))
    targets = reached(rules, world.terrain, near, user, ability, at)
    dice, added, spent = (), step.boosts, ()
    if ability.against:
        world.set(user.id, replace(user.actions, engaged=ENGAGED))
    if die := rules.die_for(ability):
        dice = () if ability.roll_each else roll(world, user.id, die, 2)
        if die == 20:
            added += tuple(Boosted(*term) for term in spend_bad_luck(world, user))
        spent = use_up(world, user.id, "own-hit-roll")
    rest = dice, added, "hidden" in user.flags, False, spent
    arrivals = [Arrive(user.id, ability, target.id, *rest) for target in targets]
    world.schedule(*arrivals, Finish(user.id, ability, step.at))


@mechanic.handle(Finish)
def finish(world: World, step: Finish) -> None:
    ability, user = step.ability, world.creature(step.actor)
    was_hidden = "hidden" in user.flags
    for effect in ability.effects:
        user = world.creature(step.actor)
        if not user.conscious or has_lapsed(user, ability):
            break
        if isinstance(effect, effects.TargetEffect):
            if effect.on == "self":
                cause = Cause(ability.name, world.active, user, ability)
                apply_effects(world, user.id, [effect], cause)
        elif not fails_blind(user, ability, step.at):
            context = Context(world, user, ability, step.at or (user.at.x, user.at.y))
            world.hooks.handlers[type(effect)](context, effect)
    at_an_enemy = ability.against or ability.target == "hidden-enemy"
    if was_hidden and (at_an_enemy or "quiet" not in ability.tags):
        drop_flag(world, user.id, "hidden")


@mechanic.handle(effects.GrantActions)
def _grant_actions(context: Context, effect: effects.GrantActions) -> None:
    world, user = context.world, context.user
    world.set(user.id, world.rules.budget.grant(user.actions, effect.count))


@mechanic.on(TurnBegan)
def _recharge(world: World, event: TurnBegan) -> None:
    for name in (creature := world.creature(event.creature)).energy.used:
        ability = world.rules.repertoire(creature.profile).by_name.get(name)
        if ability and ability.recharge:
            dice, needed = roll(world, creature.id, 6), (("recharge", ability.recharge),)
            result = "success" if dice[0] >= ability.recharge else "failure"
            purpose = f"the recharge of {name.replace('-', ' ')}"
            world.emit(Rolled(creature.id, purpose, 6, dice, dice[0], (), needed, result))
            if result == "success":
                energy = world.creature(creature.id).energy
                used = tuple(other for other in energy.used if other != name)
                world.set(creature.id, replace(energy, used=used))
