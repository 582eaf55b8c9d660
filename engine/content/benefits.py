"""Gathering a creature's kit from its kind, classes, skills and items, and checking it (ITM)."""

from collections.abc import Mapping, Sequence
from itertools import product

from ...components.content.abilities import Ability
from ...components.content.kinds import Benefit, CreatureClass, Item, Kind, Skill
from ...components.content.scenario import PlacedCreature
from ...components.content.vocabulary import UNAIMED
from ...components.creature import Kit
from ...systems.rules.equipment import (
    LoadoutError,
    check_attunement,
    check_room,
    slots_needed,
    working_items,
)
from ...systems.rules.outfit import (
    STOWABLE,
    Sources,
    ability_names,
    as_sources,
    attributes_of,
    equipping,
)
from ...systems.rules.rulebook import MAX_ABILITIES, MAX_AIMED, Rules, melee_weapon
from .checks import checked
from .faults import Place, Spoiled
from .library import Library
from .limits import MAX_MODIFIERS, MAX_TIER, check_outcomes

BASE_HEALTH, HEALTH_PER_TIER = 50, 10
DEFAULT_DARKVISION = 12


def training_of(library: Library, kind: Kind, classes: Mapping[str, int], place: Place) -> Sources:
    sources: Sources = [(kind.name, kind)]
    for name, tier in classes.items():
        tiers = checked(library, CreatureClass, name).tiers
        if tier > len(tiers):
            raise Spoiled
        sources += [(name, benefit) for benefit in tiers[:tier]]
    if sum(classes.values()) > MAX_TIER:
        raise (place / "classes").error(f"its tiers add up to more than the limit of {MAX_TIER}")
    skills = {name: checked(library, Skill, name) for name in kind.skills}
    return sources + [(name, skill) for name, skill in skills.items() if kind.skills[name]]


def kit_of(
    library: Library, rules: Rules, kind: Kind, placed: PlacedCreature, tier: int, place: Place
) -> Kit:
    training = training_of(library, kind, kind.classes | placed.classes, place)
    items = [checked(library, Item, name) for name in kind.items + placed.items]
    stowed = [checked(library, Item, name) for name in kind.stowed + placed.stowed]
    if sum(len(b.modifiers) for _, b in training + as_sources(items + stowed)) > MAX_MODIFIERS:
        raise place.error(f"it has more than the limit of {MAX_MODIFIERS} modifiers in all")
    unattuned = kind.unattuned + placed.unattuned
    for name in unattuned:
        if library.get(Item, name) not in items + stowed:
            raise (place / "unattuned").error(f"{name!r} is not among its items")
    for item in stowed:
        if item.slot not in STOWABLE or item.tattoo:
            reason = f"{item.name} is no weapon, book, elixir or focus, so it cannot be stowed"
            raise (place / "stowed").error(f"{reason} (ITM-8)")
    # Attunement counts Spirit without the items that need attuning, or an item that raises Spirit
    # could pay for its own attunement.
    demanding = [item.name for item in items if slots_needed(item, kind.skills)]
    try:
        check_room(items, kind.skills)
        plain = working_items(items, demanding, kind.skills)
        spirit = attributes_of(kind.attributes, training + as_sources(plain)).spirit
        check_attunement(items + stowed, unattuned, spirit, kind.skills)
    except LoadoutError as error:
        raise (place / "items").error(str(error)) from None
    # A creature with stowed items can change its kit, so any of its items may come into use.
    usable = items + stowed if stowed else working_items(items, unattuned, kind.skills)
    stowable = [item for item in items if stowed and item.slot == "weapon"] + stowed
    return Kit(
        kind.attributes,
        kind.health or BASE_HEALTH + HEALTH_PER_TIER * (tier - 1),
        kind.energy,
        DEFAULT_DARKVISION if kind.darkvision is True else int(kind.darkvision),
        tuple(kind.skills.items()),
        tuple(
            (name, Benefit(flags=one.flags, modifiers=one.modifiers, abilities=one.abilities))
            for name, one in training
        ),
        _abilities(library, rules, training + as_sources(usable), stowable, place),
        unattuned,
        tuple(items),
        tuple(stowed),
    )


def _abilities(
    library: Library, rules: Rules, sources: Sources, stowable: Sequence[Item], place: Place
) -> tuple[Ability, ...]:
    common = {ability.name: ability for ability in rules.book.abilities}
    own = [checked(library, Ability, name) for name in ability_names(sources) if name not in common]
    everything = (*common.values(), *own, *map(equipping, stowable))
    aimed = sum(ability.target not in UNAIMED for ability in everything)
    if len(everything) > MAX_ABILITIES or aimed > MAX_AIMED:
        raise place.error(
            f"with the {len(common)} that everyone has, it has {len(everything)} abilities, "
            f"{aimed} of them aimed; the limits are {MAX_ABILITIES} and {MAX_AIMED}"
        )
    weapons = [melee_weapon([ability]) for ability in own] if stowable else [melee_weapon(own)]
    for weapon, ability in product(weapons, everything):
        if ability.with_weapon and weapon and ability.effects:
            check_outcomes(library, weapon.effects + ability.effects, place)
    return tuple(own)
