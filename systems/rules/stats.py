"""A creature's numbers as they stand, with everything that modifies them."""

from collections.abc import Container, Sequence

from ...components.content.kinds import Speeds
from ...components.content.statuses import Modifier
from ...components.content.vocabulary import Attribute, Flag, Stat
from ...components.creature import Bonus, Creature
from ...components.events import Term


def divide(value: int, by: int) -> int:
    """Division that rounds toward zero, as all division in the rules does."""
    return value // by if value >= 0 else -(-value // by)


def scaled(amount: int, per_potency: int, potency: int) -> int:
    """`amount + P/per_potency`, or for a penalty `-(|amount| + P/per_potency)`."""
    growth = divide(potency, per_potency) if per_potency else 0
    return amount - growth if amount < 0 else amount + growth


def as_bonus(modifier: Modifier, source: str, attributes: object, potency: int = 0) -> Bonus:
    amount = scaled(modifier.amount, modifier.per_potency, potency)
    if modifier.attribute:
        amount += getattr(attributes, modifier.attribute)
    return Bonus(modifier.stat, amount, source)


def terms(creature: Creature, stat: Stat) -> list[Term]:
    return [(b.source, b.amount) for b in creature.statuses.bonuses if b.stat == stat]


def total(parts: Sequence[Term]) -> int:
    amount = 0
    for part in parts:
        amount += part[1]
    return amount


def bonus(creature: Creature, stat: Stat) -> int:
    amount = 0
    for entry in creature.statuses.bonuses:
        if entry.stat == stat:
            amount += entry.amount
    return amount


def attribute(creature: Creature, name: Attribute) -> int:
    return getattr(creature.profile.attributes, name) + bonus(creature, name)


def potency(creature: Creature) -> int:
    return creature.profile.attributes.potency + bonus(creature, "potency")


def darkvision(creature: Creature) -> int:
    return max(0, creature.senses.darkvision + bonus(creature, "darkvision"))


def current_speeds(
    base: Speeds, flags: Container[Flag], bonuses: Sequence[Bonus]
) -> tuple[int, int, int]:
    """The walk, fly and swim speeds with modifiers (MOV-1, RND-6, DEB-8, SUP-5). A 0 stays 0."""
    change = sum([entry.amount for entry in bonuses if entry.stat == "speed"])
    hindrance = sum([entry.amount for entry in bonuses if entry.stat == "hindrance"])

    def current(speed: int) -> int:
        speed = speed and max(0, speed + change)
        speed = speed and max(1, speed - hindrance)
        return speed // 2 if "half-speed" in flags else speed

    return current(base.walk), current(base.fly), current(base.swim)


def needs_command(follower: Creature, master: Creature) -> bool:
    return follower.profile.tier == 1 and "boss" not in master.flags
