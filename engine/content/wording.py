"""Short descriptions of content, made from its data so that they cannot go stale."""

from ...components.content import effects as fx
from ...components.content.abilities import Ability
from ...components.content.kinds import Benefit
from ...components.content.statuses import Modifier, StatusKind
from ..plain_words import counted

_PASSIVES = {
    "hit": "when it is hit",
    "damaged": "when an enemy damages it",
    "kills": "when it fells an enemy",
    "falls": "when it falls",
    "turn-starts": "as its turn starts",
    "aura": "an aura",
}


def reach_in_words(ability: Ability) -> str:
    """
    >>> reach_in_words(Ability("bolt", target="enemy", range=8, against="warding"))
    'enemy within 8, against warding'
    """
    near = ability.target == "self" or ability.with_weapon
    parts = [
        f"on {ability.trigger}" if ability.trigger else "",
        _PASSIVES[ability.passive] if ability.passive else "",
        "" if near else f"{ability.target} within {ability.range}",
        "with its melee weapon" * ability.with_weapon,
        f"{ability.area.shape} {ability.area.size}" if ability.area else "",
        "always hits" if ability.against == "nothing" else "",
        f"against {ability.against}" if ability.against not in (None, "nothing") else "",
        "a roll for each target" * ability.roll_each,
        "half damage on a miss" * ability.half_on_miss,
        f"recharges on {ability.recharge} or more of a d6" * bool(ability.recharge),
        f"up to {counted(ability.duration, 'turn')}" if ability.duration else "",
        f"takes {counted(ability.turns, 'turn')}" * ("roleplay" in ability.tags),
    ]
    return ", ".join(filter(None, parts))


def effect_in_words(effect: fx.Effect) -> str:
    words = _effect(effect)
    return (
        f"{words} (self)" if isinstance(effect, fx.TargetEffect) and effect.on == "self" else words
    )


def _effect(effect: fx.Effect) -> str:
    match effect:
        case fx.Damage():
            pierce = f"penetration {effect.penetration}" if effect.penetration else ""
            return " ".join(filter(None, (effect.dice, effect.kind, effect.element, pierce)))
        case fx.Heal():
            return f"heals {effect.dice}"
        case fx.Restore():
            return f"restores {effect.energy} energy"
        case fx.Inflict():
            amount = f" {effect.amount}" * (effect.amount > 1)
            lasting = f" for {counted(effect.turns, 'turn')}" * bool(effect.turns)
            return effect.status + amount + lasting
        case fx.Cure():
            return f"cures {', '.join(effect.statuses)}"
        case fx.Push():
            return f"{'pushes' if effect.cells > 0 else 'pulls'} {abs(effect.cells)}"
        case fx.RollTable():
            return f"rolls on {effect.table}"
        case fx.Custom():
            return effect.name.replace("-", " ") + f" {effect.amount}" * bool(effect.amount)
        case fx.Conjure():
            return effect.light + f" for {counted(effect.rounds, 'round')}" * bool(effect.rounds)
        case fx.Reshape():
            return f"leaves {effect.tile}"
        case fx.Summon():
            return f"summons {effect.count} {effect.kind}"
        case fx.LayTrap():
            return f"lays {effect.trap}"
        case fx.HandlePrize():
            return f"{effect.how}s a prize"
        case fx.Equip():
            return f"brings out {effect.item}"
        case fx.Speak():
            return f"“{effect.words}”"
        case fx.GrantActions():
            return f"+{effect.count} action"
        case fx.Boost():
            return f"+{effect.dice or 'Luck'} to the {effect.to}"
        case fx.HandleLight():
            return f"{effect.how} a light"
        case _:
            return str(effect.__struct_config__.tag).replace("-", " ")


def status_in_words(status: StatusKind) -> str:
    """A status's own text, and then what ends it and what it grants."""
    parts = [status.text]
    if save := status.save:
        added = f" + {save.attribute.capitalize()}" if save.attribute else ""
        parts.append(f"It ends on a d20{added} of {save.difficulty} or more, as a turn ends.")
    if status.abilities:
        parts.append(f"It grants {', '.join(status.abilities).replace('-', ' ')}.")
    return " ".join(filter(None, parts))


def benefit_in_words(benefit: Benefit) -> str:
    return ", ".join([*benefit.abilities, *map(_modifier, benefit.modifiers), *benefit.flags])


def _modifier(modifier: Modifier) -> str:
    amount = f"{modifier.amount:+}" if modifier.amount or not modifier.attribute else ""
    return f"{amount}{f'+{modifier.attribute}' * bool(modifier.attribute)} {modifier.stat}"
