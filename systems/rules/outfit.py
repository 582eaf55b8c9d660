"""Adding up what a creature has from its kind, classes, skills and items (ITM)."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import Equip
from ...components.content.kinds import Attributes, Benefit, Item
from ...components.content.vocabulary import Flag, Slot, Tag
from ...components.creature import Armor, Bonus, Creature, Kit
from .equipment import make_room, working_items
from .stats import as_bonus

Sources = list[tuple[str, Benefit]]
"""Each benefit, with the name of what gives it."""

STOWABLE: dict[Slot, tuple[str, tuple[Tag, ...]]] = {
    "weapon": ("draw", ("combat", "free", "quiet")),
    "book": ("read", ("full-turn", "combat", "quiet")),
    "elixir": ("drink", ("basic", "quiet")),
    "focus": ("take-out", ("basic", "minor", "quiet")),
}
"""For each slot, the verb and the tags (so the cost) of the ability that equips a stowed item."""
_FOLDED = (
    *Attributes.__struct_fields__,
    *("health", "energy", "darkvision", "physical-armor", "magical-armor"),
)


def outfitted(creature: Creature, kit: Kit) -> Creature:
    """The creature with a kit's stats and abilities. Call `with_statuses` on it afterwards."""
    items = working_items(kit.items, kit.unattuned, dict(kit.ranks))
    sources = [*kit.training, *as_sources(items)]
    attributes = attributes_of(kit.attributes, sources)
    bonuses = bonuses_of(sources, attributes)
    flags: set[Flag] = {flag for _, source in sources for flag in source.flags}
    if any(item.slot == "armor" and not item.tattoo for item in items):
        flags.add("armored")
    known = {ability.name: ability for ability in kit.abilities}
    abilities = [known[name] for name in ability_names(sources) if name in known]
    profile = replace(
        creature.profile,
        attributes=attributes,
        abilities=(*abilities, *map(equipping, dict.fromkeys(kit.stowed))),
        granted=0,
        flags=tuple(sorted(flags)),
        bonuses=tuple(bonus for bonus in bonuses if bonus.stat not in _FOLDED),
        items=tuple(item.name for item in items),
    )
    health = max(1, kit.health + _sum(bonuses, "health"))
    energy = max(0, kit.energy + _sum(bonuses, "energy"))
    return replace(
        creature,
        profile=profile,
        health=replace(
            creature.health, current=min(creature.health.current, health), maximum=health
        ),
        energy=replace(
            creature.energy, current=min(creature.energy.current, energy), maximum=energy
        ),
        armor=Armor(_sum(bonuses, "physical-armor"), _sum(bonuses, "magical-armor")),
        senses=replace(creature.senses, darkvision=kit.darkvision + _sum(bonuses, "darkvision")),
        kit=kit if kit.stowed else None,
    )


def equipping(item: Item) -> Ability:
    verb, tags = STOWABLE[item.slot]
    return Ability(f"{verb}-{item.name}", item.text, tags, (Equip(item.name),), icon=item.icon)


def brought_out(kit: Kit, item: Item) -> tuple[Kit, list[Item]]:
    """The kit with a stowed item equipped, and the items displaced.

    Of those, weapons are stowed.
    """
    items, displaced = make_room(kit.items, item, dict(kit.ranks))
    stowed, place = list(kit.stowed), kit.stowed.index(item)
    # Displaced weapons take the item's place in the list, so that the same key swaps them back.
    stowed[place : place + 1] = [one for one in displaced if one.slot == "weapon"]
    return replace(kit, items=(*items, item), stowed=tuple(stowed)), displaced


def ability_names(sources: Sources) -> list[str]:
    # Weapons come first: the first melee one makes the opportunity attacks.
    ordered = sorted(sources, key=lambda pair: getattr(pair[1], "slot", "") != "weapon")
    return list(dict.fromkeys(name for _, source in ordered for name in source.abilities))


def as_sources(items: Sequence[Item]) -> Sources:
    return [(item.name, item) for item in items]


def bonuses_of(sources: Sources, attributes: Attributes) -> list[Bonus]:
    bonuses = [as_bonus(m, name, attributes) for name, source in sources for m in source.modifiers]
    for name, source in sources:
        if isinstance(source, Item) and source.overlaps:  # ITM-3: only the better one counts
            for own in [bonus for bonus in bonuses if bonus.source == name]:
                rivals = [b for b in bonuses if b.stat == own.stat and b.source in source.overlaps]
                beaten = [own] if sum(rival.amount for rival in rivals) >= own.amount else rivals
                bonuses = [bonus for bonus in bonuses if bonus not in beaten]
    return bonuses


def attributes_of(base: Attributes, sources: Sources) -> Attributes:
    bonuses = bonuses_of(sources, base)
    return Attributes(*(getattr(base, n) + _sum(bonuses, n) for n in Attributes.__struct_fields__))


def _sum(bonuses: Sequence[Bonus], stat: str) -> int:
    return sum(bonus.amount for bonus in bonuses if bonus.stat == stat)
