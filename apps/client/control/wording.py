"""Abilities and items in words."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ....components.content import effects
from ....components.content.abilities import Ability
from ....components.content.kinds import Benefit
from ....components.content.statuses import Modifier
from ....components.content.vocabulary import Trigger
from ....components.creature import Actions
from ....components.scene import ItemNote
from ....engine import Creature
from ....engine.content.wording import (
    benefit_in_words,
    effect_in_words,
    reach_in_words,
    status_in_words,
)
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ....engine.rules import ROLL_TRIGGERS, SLOTS, WHOLE_TURN, Rules, brought_out, price_of
from ..ui import text, theme
from ..ui.sheet import Line, Sheet, heading, note

_PLENTY = replace(Actions(), **dict.fromkeys(SLOTS, 9))
_WAITS: dict[Trigger, str] = {
    "enemy-leaves-reach": "an enemy leaves your reach",
    "enemy-enters-reach": "an enemy comes within your reach",
    "enemy-appears": "an enemy walks into your sight, your range or better light",
    "targeted": "you are attacked",
    "hit": "you are hit",
    "missed": "an attack misses you",
    "ally-falls": "you see an ally fall",
    "round-ends": "the round ends",
}


def cost(rules: Rules, ability: Ability) -> str:
    if ability.passive and not ability.limited:
        return "passive"
    pools = {"energy": ability.energy, "luck": ability.luck}
    parts = [action_cost(rules, ability), *(f"{n} {pool}" for pool, n in pools.items() if n)]
    return " · ".join(filter(None, parts)) or "no cost"


def action_cost(rules: Rules, ability: Ability) -> str:
    if ability.trigger in ROLL_TRIGGERS or ability.passive:
        return ""
    if (price := price_of(ability.tags)) in WHOLE_TURN:
        return price.replace("-", " ")
    slot, taken = rules.budget.slot_for(_PLENTY, ability)
    return f"{taken} {slot}" if taken > 1 else slot


def ability_sheet(rules: Rules, ability: Ability, owner: Creature, refusal: str = "") -> Sheet:
    waits = ability.trigger and _WAITS.get(ability.trigger)
    shown = replace(ability, trigger=None) if waits else ability
    facts = [reach_in_words(shown if rules.hit_die else replace(shown, against=None))]
    if "concentration" in ability.tags:
        facts.append("takes concentration")
    if "undefendable" in ability.tags:
        facts.append("cannot be defended")
    if ability.uses:
        left = ability.uses - owner.energy.used.count(ability.name)
        facts.append(f"{counted(left, 'use')} left")
    if ability.recharge and ability.name in owner.energy.used:
        facts.append("spent for now")
    return (
        heading(title(ability.name), theme.GOLD, cost(rules, ability)),
        note(ability.text, theme.TEXT, gap=2),
        note(f"Trigger: {waits}." if waits else "", theme.TEXT, gap=2),
        *_change_of_gear(rules, ability, owner),
        *(note(effect_told(rules, effect), theme.TEXT, gap=2) for effect in ability.effects),
        note(text.sentence(unhyphenated(", ".join(filter(None, facts)))), gap=2),
        note(text.sentence(refusal), theme.HARM, gap=4),
    )


def _change_of_gear(rules: Rules, ability: Ability, owner: Creature) -> Iterator[Line]:
    """What a stowed item would give, and which items it would displace (ITM-8)."""
    if not (kit := owner.kit):
        return
    for item in (one for one in set(kit.stowed) if effects.Equip(one.name) in ability.effects):
        gives = unhyphenated(benefit_in_words(replace(item, abilities=())))
        lines = [gives and f"Gives {gives}."]
        lines += [effect_told(rules, effects.Inflict(item.status))] if item.status else []
        for given in (one for one in kit.abilities if one.name in item.abilities):
            facts = [*map(effect_in_words, given.effects), reach_in_words(given)]
            lines.append(f"{title(given.name)}: {unhyphenated(', '.join(filter(None, facts)))}.")
        yield from (note(line, theme.TEXT, gap=2) for line in lines)
        for old in brought_out(kit, item)[1]:
            fate = "stowed" if old.slot == "weapon" else "lost"
            yield note(f"{title(old.name)} is {fate}.", theme.GOLD, gap=2)


def effect_told(rules: Rules, effect: effects.Effect) -> str:
    """An effect's numbers, which an ability's text omits, and any status, light or trap's rule."""
    words = text.sentence(effect_in_words(effect))
    match effect:
        case effects.Inflict():
            return f"{words} {status_in_words(rules.statuses[effect.status])}"
        case effects.Conjure():
            return f"{words} {rules.lights[effect.light].text}"
        case effects.LayTrap():
            return f"{words} {rules.traps[effect.trap].text}"
        case effects.Damage():
            return f"Damage: {words}"
    return words if isinstance(effect, effects.TargetEffect) else ""


def item_sheet(item: ItemNote, owner: Creature) -> Sheet:
    """An item's description. It lists only what this owner gets, as the item may be idle."""
    profile = owner.profile
    gives = Benefit(
        abilities=tuple(a.name for a in profile.abilities if a.name in item.abilities),
        flags=tuple(flag for flag in profile.flags if flag in item.flags),
        modifiers=tuple(
            Modifier(b.stat, b.amount) for b in profile.bonuses if b.source == item.name
        ),
    )
    words = unhyphenated(benefit_in_words(gives))
    return (
        heading(title(item.name), theme.GOLD, title(item.slot)),
        note(item.text, theme.TEXT, gap=2),
        note(words and f"Gives {words}.", gap=2),
    )


def unhyphenated(words: str) -> str:
    """
    >>> unhyphenated("on d20-roll, -1 physical-armor")
    'on d20 roll, -1 physical armor'
    """
    return re.sub(r"(?<=\w)-(?=[a-z])", " ", words)
