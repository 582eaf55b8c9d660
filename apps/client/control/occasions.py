"""What an offer is about, in words."""

from ....components import steps
from ....components.content.vocabulary import Trigger
from ....engine import Offer, View
from ....engine.replay.narration import title
from .wording import effect_told

_ROLLS = {
    steps.InitiativeRoll: "for initiative",
    steps.ConcentrationSave: "to keep concentrating",
    steps.StealthCheck: "to hide",
    steps.SearchCheck: "to search",
    steps.ForceCheck: "to force a held door",
    steps.RollOff: "to break a tie in initiative",
    steps.Retry: "to hit again",
    steps.StatusSave: "to shake off a status",
    steps.EncounterRoll: "for an encounter",
    steps.Launch: "for an attack",
    steps.Miss: "after a miss",
}
_OCCASIONS: dict[Trigger, str] = {
    "enemy-leaves-reach": "{other} is leaving the reach of {actor}.",
    "enemy-enters-reach": "{other} has come within reach of {actor}.",
    "enemy-appears": "{other} has come into the sights of {actor}.",
    "targeted": "{other} is attacking {actor}.",
    "hit": "{other} has hit {actor}.",
    "missed": "{other} has missed {actor}.",
    "ally-falls": "{other} has fallen.",
    "encounter": "A d100 is about to decide what else is here.",
    "round-ends": "The round is ending.",
}


def question_told(question: str) -> str:
    """
    >>> question_told("luck initiative"), question_told("defend")
    ('Luck for initiative', 'Defend')
    """
    ability, _, roll = question.partition(" ")
    purposes = {step.__struct_config__.tag: words for step, words in _ROLLS.items()}
    return f"{title(ability)} {purposes.get(roll, '')}".strip()


def threat(view: View) -> str:
    """The effects of the ability that is about to land, in words, or "" if there is none."""
    waiting = view.pending[-1] if view.pending else None
    if not isinstance(waiting, steps.Land):
        return ""
    told = (effect_told(view.rules, effect) for effect in waiting.ability.effects)
    return " ".join(filter(None, told))


def occasion(view: View, offer: Offer) -> str:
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
