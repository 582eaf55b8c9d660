"""Whether to take up an offer: a reaction, Defend, or something added to a roll."""

from math import fsum

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.steps import (
    InitiativeRoll,
    Land,
    Launch,
    Retry,
    RollOff,
    SearchCheck,
    StealthCheck,
)
from ...engine import Reason, Use
from ...engine.rules import attribute, average, reached
from .worth import Appraiser

_CHANCE_OF_A_HIT = 0.6
_TURNS_AT_STAKE: dict[type, float] = {
    StealthCheck: 0.3,
    SearchCheck: 0.0,
    InitiativeRoll: 0.7,
    RollOff: 0.1,
    Retry: 1.6,
}
"""What passing each kind of roll is worth, in turns of the actor's own damage."""


def rate_answers(judge: Appraiser, caution: float) -> list[Reason]:
    view = judge.view
    abilities, rated = (
        view.abilities,
        [Reason(view.legal_actions.listed[0], 0.0, "keeps what it has")],
    )
    for use in view.legal_actions.listed:
        if isinstance(use, Use):
            ability = abilities[use.ability]
            price = judge.price(ability) + judge.weights.luck * ability.luck
            rated.append(Reason(use, _gain(judge, use, ability, caution) - price, "answers"))
    return rated


def _gain(judge: Appraiser, use: Use, ability: Ability, caution: float) -> float:
    actor = judge.actor
    for effect in ability.effects:
        if isinstance(effect, effects.Boost):
            return _boost(judge, effect)
        if isinstance(effect, effects.Reroll):
            return 0.5 * judge.estimates.threat(actor).damage
        if isinstance(effect, effects.Negate):
            return caution * _coming(judge) - _borrowed(judge)
    target = judge.view.creature_at(use.at) if use.at else actor
    worth = judge.worth(ability, target) if target else 1.0
    return worth + judge.on_itself(ability) - _borrowed(judge) / judge.weights.defence / 2


def _borrowed(judge: Appraiser) -> float:
    """The cost of a reaction, under rules that pay for it with an action from the next turn."""
    actor = judge.actor
    paid = judge.view.rules.budget.react(actor)
    if isinstance(paid, str) or paid.owed == actor.actions.owed:
        return 0.0
    return judge.weights.defence * judge.estimates.threat(actor).damage


def _coming(judge: Appraiser) -> float:
    """The harm that the pending attack would do. It is negative if the target is an enemy."""
    strike = next((step for step in reversed(judge.view.pending) if isinstance(step, Land)), None)
    by_id = {creature.id: creature for creature in judge.view.creatures}
    if strike is None:
        return 0.0
    target = by_id[strike.target]
    harm = judge.harm(by_id.get(strike.actor, target), strike.ability, target)
    return harm if target.serves == judge.side else -harm


def _boost(judge: Appraiser, boost: effects.Boost) -> float:
    view, actor = judge.view, judge.actor
    amount = average(boost.dice) if boost.dice else attribute(actor, "luck")
    roll = view.pending[-1] if view.pending else None
    if boost.to == "damage":
        return amount * _CHANCE_OF_A_HIT
    if isinstance(roll, Launch):
        targets = reached(
            view.rules, view.terrain, view.creatures, actor, roll.ability, roll.at or actor.at
        )
        at_stake = fsum(judge.worth(roll.ability, target) for target in targets) / _CHANCE_OF_A_HIT
    else:
        at_stake = _TURNS_AT_STAKE.get(type(roll), 2) * judge.estimates.threat(actor).damage
    return at_stake * amount / (view.rules.hit_die or 20)
