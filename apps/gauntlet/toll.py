"""What a party takes with it from one fight to the next, as its campaign says."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ...components.content.kinds import Item
from ...engine import Creature
from .camp import refitted
from .heroes import built, recruit
from .run import Hero, Run


def carried_over(
    run: Run, ends: Mapping[int, Creature], ranks: Mapping[str, int], *, is_beaten: bool
) -> Run:
    """`ends` has the final state of each hero who fought, by index. Those heroes gain `ranks`."""
    heroes = list(run.heroes)
    for who, end in ends.items():
        hero = _kept(run, _worn(run, heroes[who], end, is_beaten))
        heroes[who] = replace(hero, ranks=(*hero.ranks, *Counter(ranks).elements()))
    carry = run.campaign.carry
    pack, tiers = run.pack * ("items" in carry), run.tiers * ("tiers" in carry)
    return refitted(replace(run, heroes=tuple(heroes), pack=pack, tiers=tiers))


def _worn(run: Run, hero: Hero, end: Creature, is_beaten: bool) -> Hero:
    """The hero after a fight, partly recovered, and without any book that lasts one fight."""
    campaign, full = run.campaign, built(hero, run.setting)

    def missing(what: str, amount: int) -> int:
        return (
            max(0, amount)
            * (100 - campaign.recover * (not is_beaten))
            // 100
            * (what in campaign.carry)
        )

    has_died = end.health.state == "dead" and "dead" in campaign.carry
    return replace(
        hero,
        wounds=missing("health", end.health.maximum - end.health.current),
        energy_spent=missing("energy", end.energy.maximum - end.energy.current),
        luck_spent=missing("luck", full.luck.points - end.luck.points),
        dead=has_died or (is_beaten and not end.health.current),
        items=tuple(name for name in hero.items if not run.setting.entry(Item, name).status),
    )


def _kept(run: Run, hero: Hero) -> Hero:
    """Reset whatever the campaign does not carry over to how it was at recruitment."""
    carry, recruits = run.campaign.carry, (recruit(one, run.setting) for one in run.campaign.heroes)
    fresh = next((one for one in recruits if one.title == hero.title), hero)
    if "items" not in carry:
        hero = replace(hero, items=fresh.items, unattuned=fresh.unattuned)
    if "tiers" not in carry:
        hero = replace(hero, tiers=fresh.tiers)
    return hero if "skills" in carry else replace(hero, ranks=())
