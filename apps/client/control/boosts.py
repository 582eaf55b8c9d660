"""What luck, or anything else that is added to a roll, would be worth."""

from ....components.content.effects import Boost, Reroll
from ....engine import Use
from ....engine.chances import waiting_rolls
from ....engine.rules import attribute
from .forecast import percent
from .orders import Orders

_MOST_ROLLS = 2


def boost_told(orders: Orders, use: Use) -> str:
    """An ability's bonus and the odds with and without it, or "" if it has no bonus."""
    match (ability := orders.abilities[use.ability]).effects:
        case (Reroll(), *_):
            rolls = waiting_rolls(orders.view, "0")
            return " ".join(f"{percent(r.without)} to hit with a second roll." for r in rolls)
        case (Boost(to="roll", dice=dice), *_):
            bonus = dice or f"{max(0, attribute(orders.actor, 'luck'))}"
        case _:
            return ""
    told = [
        f"{percent(roll.boosted)} {roll.purpose} with it, {percent(roll.without)} without."
        for roll in waiting_rolls(orders.view, bonus)[:_MOST_ROLLS]
    ]
    return " ".join([f"+{bonus}:", *told]) if told else f"+{bonus}: {ability.text}"
