"""Putting a decision to a side, and carrying out what it chose."""

from msgspec.structs import replace

from ...components.actions import Action, Concede, Move, Release, Use
from ...components.creature import Concentration, Prepared
from ...components.events import Used
from ...components.steps import Decision, Offer, Pause, Turn, Walk
from ..rules.legality import (
    CROWD,
    ROLL_TRIGGERS,
    Choices,
    answers,
    prepared_by,
)
from ..world.observation import Finder, observation_of
from ..world.store import World
from .abilities import use
from .offers import pay_for_answer
from .outcome import is_contested, withdraw
from .summons import pass_on_orders
from .turns import rest


def choices_of(world: World, side: str, deciding: bool, earlier: Choices | None = None) -> Choices:
    terrain, observation = world.terrain_known_to(side), observation_of(world, side, deciding)
    finder = Finder(world, side) if len(observation.creatures) > CROWD else None
    return Choices(world.rules, terrain, observation, earlier, finder)


def decider(world: World, decision: Decision) -> str:
    return (
        decision.side
        if type(decision) is Pause
        else world.creature(decision.actor).allegiance.serves
    )


def open_to(world: World, decision: Decision) -> str:
    """The side that may have a choice here, or "". This is quicker than listing its actions."""
    if type(decision) is Pause:
        return decision.side
    actor = world.creature(decision.actor)
    if actor.health.state != "conscious":
        return ""
    if isinstance(decision, Offer):
        return actor.allegiance.serves if answers(world.rules, actor, decision) else ""
    return actor.allegiance.serves if not actor.ritual and is_contested(world) else ""


def close(world: World) -> None:
    """End the turn, or decline the offer, that is on top of the agenda."""
    decision, world.steps = world.steps[-1], world.steps[:-1]
    if type(decision) is Turn and decision.actor != world.active:
        rest(world, decision.actor)


def carry_out(world: World, choices: Choices, action: Action) -> None:
    """Start on a legal action. What it leaves on the agenda is for the engine to run."""
    decision, world.witnessed[choices.observation.side] = world.steps[-1], ()
    if type(action) is Release:
        world.remove(world.occupants[action.at], Concentration)
    elif type(action) is Move and choices.paths:
        at = world.creature(decision.actor).at
        path = choices.paths.route(action.to, action.mode)
        world.schedule(Walk(decision.actor, action.mode, (at.x, at.y), path, False, True))
    elif type(action) is Use and type(decision) is Offer:
        _answer(world, decision, action)
    elif type(action) is Use:
        _act(world, choices, decision.actor, action)
    elif type(action) is Concede:
        withdraw(world, {choices.observation.side}, "conceded")
        if type(decision) is Pause:
            close(world)
    else:
        close(world)


def _act(world: World, choices: Choices, entity: int, action: Use) -> None:
    actor = world.creature(entity)
    ability = world.rules.repertoire(actor.profile).by_name[action.ability]
    paid = choices.left_after(actor, ability)
    if paid.commanded and paid.acted and not actor.actions.acted:
        pass_on_orders(world, actor, ability)
    world.set(entity, paid)
    if ability.trigger:
        world.set(entity, Prepared(tuple(sorted((*prepared_by(actor), ability.name)))))
        world.emit(Used(entity, ability.name, None, True, ability.tags))
    else:
        use(world, actor, ability, action.at)


def _answer(world: World, offer: Offer, action: Use) -> None:
    actor = world.creature(offer.actor)
    ability = world.rules.repertoire(actor.profile).by_name[action.ability]
    pay_for_answer(world, actor.id, ability)
    close(world)
    if ability.trigger in ROLL_TRIGGERS and ability.trigger != "failed-hit":
        # Several things can be added to one roll.
        world.schedule(replace(offer, taken=(*offer.taken, ability.name)))
    use(world, actor, ability, action.at)
