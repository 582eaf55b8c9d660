"""Abilities and offers in words."""

from ....components import steps
from ....components.content import effects
from ....components.content.abilities import Ability
from ....components.content.vocabulary import Trigger
from ....components.creature import Actions
from ....engine import Offer, View
from ....engine.replay.narration import title
from ....systems.turns.budgets import price_of
from ....systems.turns.usable import ROLL_TRIGGERS
from ..ui import text, theme
from ..ui.sheet import Sheet, heading, note

SLOTS: dict[str, dict[str, int]] = {
    "slots": {"advanced": 1, "basic": 2, "free": 1, "reaction": 1},
    "two-actions": {"action": 2},
    "patterns": {"action": 1, "minor": 1},
}
"""What each kind of turn starts with."""

_PLENTY = Actions(advanced=9, basic=9, action=9, minor=9, free=9, reaction=9)
_ROLLS = {
    steps.InitiativeRoll: "for initiative",
    steps.ConcentrationSave: "to keep concentrating",
    steps.StealthCheck: "to hide",
    steps.SearchCheck: "to search",
    steps.EncounterRoll: "for a random encounter",
}
_OCCASIONS: dict[Trigger, str] = {
    "enemy-leaves-reach": "{other} is leaving the reach of {actor}.",
    "enemy-enters-reach": "{other} has come within reach of {actor}.",
    "targeted": "{other} is attacking {actor}.",
    "hit": "{other} has hit {actor}.",
    "missed": "{other} has missed {actor}.",
    "ally-falls": "{other} has fallen.",
    "round-ends": "The round is ending.",
}


def cost(view: View, ability: Ability) -> str:
    """Found by paying for it, so that it is right under any ruleset."""
    price = price_of(ability.tags)
    if ability.trigger in ROLL_TRIGGERS:
        parts = []
    elif price in ("full-turn", "all-actions"):
        parts = [price.replace("-", " ")]
    else:
        left = view.rules.budget.spend(_PLENTY, ability, price)
        slots = SLOTS[view.rules.ruleset.turn]
        spent = {slot: getattr(_PLENTY, slot) - getattr(left, slot, 0) for slot in slots}
        parts = [slot if n == 1 else f"{n} {slot}" for slot, n in spent.items() if n]
    pools = {"energy": ability.energy, "luck": ability.luck}
    parts += [f"{amount} {pool}" for pool, amount in pools.items() if amount]
    return " · ".join(parts) or "no cost"


def ability_sheet(view: View, ability: Ability, refusal: str = "") -> Sheet:
    area, facts = ability.area, []
    if ability.target != "self":
        facts.append(f"range {ability.range}")
    if area:
        facts.append(f"{area.shape} of {area.size}")
    if ability.against and view.rules.hit_die:
        facts.append(f"against {title(ability.against)}")
    if "concentration" in ability.tags:
        facts.append(f"concentration for up to {text.counted(ability.duration, 'turn')}")
    if "undefendable" in ability.tags:
        facts.append("cannot be defended")
    if ability.uses and view.actor:
        left = ability.uses - view.actor.energy.used.count(ability.name)
        facts.append(f"{text.counted(left, 'use')} left")
    return (
        heading(title(ability.name), theme.GOLD, cost(view, ability)),
        note(ability.text, theme.TEXT, gap=2),
        *(note(_effect(view, effect), theme.TEXT, gap=2) for effect in ability.effects),
        note(text.sentence(", ".join(facts)) if facts else "", gap=2),
        note(text.sentence(refusal) if refusal else "", theme.HARM, gap=4),
    )


def _effect(view: View, effect: effects.Effect) -> str:
    """The numbers that an ability's own text leaves out."""
    match effect:
        case effects.Damage():
            return f"{effect.dice} {effect.element or effect.kind} damage."
        case effects.Heal():
            return f"Heals {effect.dice}."
        case effects.Inflict():
            turns = f" for {text.counted(effect.turns, 'turn')}" if effect.turns else ""
            rule = view.rules.statuses[effect.status].text
            return f"{title(effect.label or effect.status)}{turns}: {rule}"
        case effects.Conjure():
            return f"{title(effect.light)}: {view.rules.lights[effect.light].text}"
    return ""


def threat(view: View) -> str:
    """What the ability that waits on the decision does, if it is about to land."""
    waiting = view.pending[-1] if view.pending else None
    if not isinstance(waiting, steps.Land):
        return ""
    return " ".join(filter(None, (_effect(view, effect) for effect in waiting.ability.effects)))


def occasion(view: View, offer: Offer) -> str:
    """What an offer is about."""
    names = {creature.id: f"{creature.name} ({creature.side})" for creature in view.creatures}
    unseen, waiting = "Someone unseen", view.pending[-1] if view.pending else None
    actor, trigger = names.get(offer.actor, unseen), offer.triggers[0]
    if trigger == "targeted":
        for step in reversed(view.pending):
            if isinstance(step, steps.Land):
                attacker, target = names.get(step.actor, unseen), names.get(step.target, actor)
                return f"{attacker} aims {title(step.ability.name).lower()} at {target}."
    if trigger in _OCCASIONS:
        other = view.creature_at(offer.at) if offer.at else None
        return _OCCASIONS[trigger].format(actor=actor, other=names[other.id] if other else unseen)
    if isinstance(waiting, steps.Miss):
        return f"{actor} has missed with {title(waiting.ability.name).lower()}."
    if isinstance(waiting, steps.Launch):
        target = view.creature_at(waiting.at) if waiting.at else None
        aim = f" on {names[target.id]}" if target else ""
        return f"{actor} is about to use {title(waiting.ability.name).lower()}{aim}."
    return f"{actor} is about to roll {_ROLLS.get(type(waiting), 'the dice')}."
