"""A hero as the engine sees it. Every rule of items and tiers is the engine's own."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from ...components.content.campaign import PARTY, Recruit
from ...components.content.kinds import Kind
from ...components.content.scenario import PlacedCreature
from ...engine import ContentError, Creature
from ...engine.content.creatures import build_creature
from ...engine.content.files import Place
from .run import Hero, RefusedError
from .setting import Setting


def recruit(one: Recruit, setting: Setting) -> Hero:
    kind = setting.entry(Kind, one.kind)
    tiers, items = tuple(Counter(kind.classes).elements()), kind.items + one.items
    light = (one.light or kind.light).removeprefix("none")
    return Hero(one.kind, tiers, items, kind.unattuned, light, name=one.name)


def skills_of(hero: Hero, setting: Setting) -> dict[str, int]:
    return dict(Counter(setting.entry(Kind, hero.kind).skills) + Counter(hero.ranks))


def _rested(hero: Hero, setting: Setting) -> PlacedCreature:
    return PlacedCreature(
        hero.kind,
        PARTY,
        (0, 0),
        hero.name,
        player=True,
        light=hero.light or "none",
        classes=dict(Counter(hero.tiers)),
        items=hero.items,
        unattuned=hero.unattuned,
        skills=skills_of(hero, setting),
        unequipped=True,
    )


@lru_cache(maxsize=512)
def built(hero: Hero, setting: Setting) -> Creature:
    """The hero as a fully rested creature. Raises `RefusedError` if the engine rejects it."""
    try:
        return build_creature(setting.library, setting.rules, _rested(hero, setting), Place(""))
    except ContentError as error:
        # Drop the place in the file and the advice on fixing it, which are meant for authors.
        reason = str(error).rpartition(": ")[2].partition(";")[0]
        raise RefusedError(reason) from None


def health_of(hero: Hero, setting: Setting) -> int:
    return 0 if hero.dead else max(1, built(hero, setting).health.maximum - hero.wounds)


def energy_of(hero: Hero, setting: Setting) -> int:
    return max(0, built(hero, setting).energy.maximum - hero.energy_spent)


def luck_of(hero: Hero, setting: Setting) -> int:
    """The luck points that the hero has left."""
    return 0 if hero.dead else max(0, built(hero, setting).luck.points - hero.luck_spent)


def placed(hero: Hero, setting: Setting) -> PlacedCreature:
    return replace(
        _rested(hero, setting),
        health=health_of(hero, setting),
        energy=energy_of(hero, setting),
        luck=luck_of(hero, setting),
    )
