"""A hero's numbers as the rules work them out, and how a choice would change them."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict, replace

from ...components.content.abilities import Ability
from ...components.content.effects import Damage
from ...components.content.kinds import Item, Resistances
from ...components.content.vocabulary import NORMAL, Stat
from ...components.creature import Creature, Health, Position
from ...components.fight import Board
from ...engine import Odds
from ...engine.replay.narration import title
from ...engine.rules import (
    Rules,
    Surroundings,
    Terrain,
    attunement_slots,
    bonus,
    darkvision,
    odds_against,
    slots_needed,
    total,
)
from .heroes import built, skills_of
from .run import Hero
from .setting import Setting

_BONUSES: dict[Stat, str] = {
    "precision": "{:+}",
    "damage": "{:+}",
    "penetration": "{}",
    "initiative": "{:+}",
    "miss-chance": "{}%",
    "fortification": "{}%",
}
_BLOW = Ability("blow", target="enemy", against="parry")


class Figure(NamedTuple):
    shown: str
    worth: float
    """More is better."""


class Change(NamedTuple):
    label: str
    before: str
    after: str
    better: bool


@lru_cache(maxsize=256)
def figures_of(hero: Hero, setting: Setting) -> dict[str, Figure]:
    """A hero's numbers by label, as the next fight would begin. Those that are 0 are left out."""
    creature, rules = built(hero, setting), setting.rules
    profile = creature.profile
    guard = _odds(rules, _straw(setting), creature, _BLOW).aim
    numbers = {
        "Health": creature.health.maximum,
        "Energy": creature.energy.maximum,
        "Armor class": total(guard.needed) if guard else 0,
        "Armor": creature.armor.physical,
        "Magical armor": creature.armor.magical,
        **{
            title(name): getattr(profile.resistances, name) + bonus(creature, name)
            for name in ("warding", "constitution", "evasion")
        },
        "Speed": max(creature.statuses.speeds),
        "Darkvision": darkvision(creature),
    }
    forms = {label: ("{}", number) for label, number in numbers.items()}
    forms |= {title(name): ("{:+}", score) for name, score in asdict(profile.attributes).items()}
    forms |= {title(name): ("{}", rank) for name, rank in skills_of(hero, setting).items()}
    forms |= {title(stat): (form, bonus(creature, stat)) for stat, form in _BONUSES.items()}
    return {label: Figure(form.format(n), n) for label, (form, n) in forms.items() if n}


@lru_cache(maxsize=256)
def attacks_of(hero: Hero, setting: Setting) -> dict[str, Figure]:
    """Each attack that costs no energy, against an unarmored foe of tier 1 in good light."""
    creature, rules, attacks = built(hero, setting), setting.rules, {}
    for ability in creature.profile.abilities:
        is_plain = not ability.energy and "prepared" not in ability.tags
        if is_plain and any(isinstance(effect, Damage) for effect in ability.effects):
            odds = _odds(rules, creature, _straw(setting), ability)
            shown = f"{odds.hit:.0%}, {odds.damage[0]}–{odds.damage[1]}"
            attacks[title(ability.name)] = Figure(shown, odds.expected_damage)
    return attacks


def changes(before: Hero, after: Hero, setting: Setting) -> list[Change]:
    found = []
    for measure, lacking in ((figures_of, Figure("0", 0)), (attacks_of, Figure("none", 0))):
        old, new = measure(before, setting), measure(after, setting)
        for label in old | new:
            was, will = old.get(label, lacking), new.get(label, lacking)
            if was.shown != will.shown:
                found.append(Change(label, was.shown, will.shown, will.worth > was.worth))
    return found


def gained(before: Hero, after: Hero, setting: Setting) -> tuple[list[Ability], list[str]]:
    """The abilities and flags that `after` has and `before` lacks."""
    old, new = built(before, setting).profile, built(after, setting).profile
    flags = [flag for flag in new.flags if flag not in (*old.flags, "armored")]
    return [ability for ability in new.abilities if ability not in old.abilities], flags


def attunement_of(hero: Hero, setting: Setting) -> tuple[int, int]:
    """How many attunement slots the hero has filled, and how many it has (ITM-2)."""
    items, ranks = [setting.entry(Item, name) for name in hero.items], skills_of(hero, setting)
    plain = replace(hero, items=tuple(i.name for i in items if not i.attunement), unattuned=())
    filled = sum(slots_needed(item, ranks) for item in items if item.name not in hero.unattuned)
    return filled, attunement_slots(built(plain, setting).profile.attributes.spirit)


def idle(hero: Hero, setting: Setting) -> list[str]:
    """The hero's items that give nothing: those not attuned, and tattoos that are covered."""
    return [name for name in hero.items if name not in built(hero, setting).profile.items]


def _straw(setting: Setting) -> Creature:
    """Somebody ordinary to measure against."""
    bare = built(Hero("mage", ("mage",), ()), setting)
    profile = replace(bare.profile, resistances=Resistances())
    return replace(bare, id=1, at=Position(1, 0), health=Health(999, 999, 999), profile=profile)


def _odds(rules: Rules, user: Creature, target: Creature, ability: Ability) -> Odds:
    around = Surroundings(Terrain(rules.tileset, Board(("..",))), (), NORMAL)
    return odds_against(rules, around, user, target, ability, user.id)
