"""Making a creature's components from its kind, classes, skills and items (DMG-1, LCK-1, ITM)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import asdict

from ...components import creature as parts
from ...components.content.abilities import Ability
from ...components.content.effects import Summon
from ...components.content.kinds import Attributes, Benefit, CreatureClass, Item, Kind, Skill
from ...components.content.rulebook import LightKind
from ...components.content.scenario import PlacedCreature
from ...components.content.statuses import StatusKind
from ...components.content.vocabulary import UNAIMED, Flag, Stat
from ...components.creature import Bonus, Creature, Status
from ...systems.equipment import LoadoutError, working_items
from ...systems.rules import Rules
from ...systems.stats import as_bonus
from ...systems.statuses.bearing import bearing
from ..action_space import MAX_ABILITIES, MAX_AIMED
from .checks import check_classes, check_names, checked
from .faults import Place, Spoiled
from .library import Library
from .limits import MAX_MODIFIERS, MAX_SUMMON_DEPTH, MAX_SUMMON_KINDS, MAX_TIER, check_outcomes

BASE_HEALTH, HEALTH_PER_TIER = 50, 10
DEFAULT_DARKVISION = 12


def build_creature(
    library: Library,
    rules: Rules,
    placed: PlacedCreature,
    place: Place,
    masters: Sequence[str] = (),
) -> Creature:
    """`masters` are the kinds that lead to it, each by summoning the next."""
    check_classes(library, placed.classes, place / "classes")
    check_names(library, Item, placed.items, place / "items")
    check_names(library, Item, placed.unattuned, place / "unattuned")
    check_names(library, StatusKind, placed.statuses, place / "statuses")
    check_names(library, LightKind, placed.light, place / "light", ["none"])
    kind: Kind = checked(library, Kind, placed.kind, place / "kind")
    home = library.place_of(Kind, kind.name)
    changed = place if placed.classes or placed.items or placed.unattuned else home
    classes = kind.classes | placed.classes
    sources = _training(library, kind, classes, changed)
    items = _items(library, kind, placed, sources, changed)
    sources += _named(items)

    attributes = _attributes(kind, sources)
    bonuses = _bonuses(sources, attributes)
    tier = sum(classes.values()) or kind.tier
    usual = BASE_HEALTH + HEALTH_PER_TIER * (tier - 1)
    health = max(1, (kind.health or usual) + _sum(bonuses, "health"))
    if (placed.health or 0) > health:
        library.faults.add(place / "health", f"it is more than its full health of {health}")
    luck = abs(attributes.luck)
    if (placed.luck or 0) > luck:
        library.faults.add(place / "luck", f"it is more than its full pool of {luck}")
    energy = max(0, kind.energy + _sum(bonuses, "energy"))
    darkvision = DEFAULT_DARKVISION if kind.darkvision is True else int(kind.darkvision)

    flags: set[Flag] = {flag for _, source in sources for flag in source.flags}
    if any(item.slot == "armor" and not item.tattoo for item in items):
        flags.add("armored")
    abilities = _abilities(library, rules, sources, changed)
    folded = (
        *asdict(attributes),
        "health",
        "energy",
        "darkvision",
        "physical-armor",
        "magical-armor",
    )
    profile = parts.Profile(
        tier=tier,
        attributes=attributes,
        resistances=kind.resistances,
        speed=kind.speed,
        abilities=abilities,
        flags=tuple(sorted(flags)),
        bonuses=tuple(bonus for bonus in bonuses if bonus.stat not in folded),
        weak_to=kind.weak_to,
        resistant_to=kind.resistant_to,
        immune_to=kind.immune_to,
        items=tuple(item.name for item in items),
        summons=_summons(library, rules, abilities, placed.side, [*masters, kind.name]),
    )
    title = placed.name.strip() or kind.name.replace("-", " ").capitalize()
    creature = Creature(
        id=0,
        identity=parts.Identity(kind.name, title, kind.look or kind.name, placed.player),
        allegiance=parts.Allegiance(placed.side, placed.side),
        at=parts.Position(*placed.at),
        health=parts.Health(placed.health or health, health, placed.health or health),
        armor=parts.Armor(_sum(bonuses, "physical-armor"), _sum(bonuses, "magical-armor")),
        senses=parts.Senses(darkvision + _sum(bonuses, "darkvision")),
        actions=rules.budget.rested(parts.Actions()),
        movement=parts.Movement(),
        energy=parts.Energy(energy, energy),
        luck=parts.Luck(luck if placed.luck is None else placed.luck),
        light=_light(library, placed.light or kind.light, placed.lit),
        statuses=parts.Statuses(),
        focus=parts.Focus(),
        initiative=parts.Initiative(),
        profile=profile,
    )
    given = {item.status: 0 for item in items if item.status} | placed.statuses
    return bearing(rules, creature, _statuses(rules, given, place / "statuses"))


Sources = list[tuple[str, Benefit]]


def _training(library: Library, kind: Kind, classes: Mapping[str, int], place: Place) -> Sources:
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


def _items(
    library: Library, kind: Kind, placed: PlacedCreature, training: Sources, place: Place
) -> list[Item]:
    carried = [checked(library, Item, name) for name in kind.items + placed.items]
    sources = training + _named(carried)
    if sum(len(source.modifiers) for _, source in sources) > MAX_MODIFIERS:
        raise place.error(f"it has more than the limit of {MAX_MODIFIERS} modifiers in all")
    unattuned = kind.unattuned + placed.unattuned
    for name in unattuned:
        if library.get(Item, name) not in carried:
            raise (place / "unattuned").error(f"{name!r} is not among its items")
    # Attunement goes by Spirit without the items that need it, or one could pay for itself.
    plain = [item for item in carried if not item.attunement]
    try:
        spirit = _attributes(
            kind, training + _named(working_items(plain, (), 0, kind.skills))
        ).spirit
        return working_items(carried, unattuned, spirit, kind.skills)
    except LoadoutError as error:
        raise (place / "items").error(str(error)) from None


def _named(items: Sequence[Item]) -> Sources:
    return [(item.name, item) for item in items]


def _bonuses(sources: Sources, attributes: Attributes) -> list[Bonus]:
    bonuses = [as_bonus(m, name, attributes) for name, source in sources for m in source.modifiers]
    for name, source in sources:
        if isinstance(source, Item) and source.overlaps:  # ITM-3: only the better one counts
            for own in [bonus for bonus in bonuses if bonus.source == name]:
                rivals = [b for b in bonuses if b.stat == own.stat and b.source in source.overlaps]
                beaten = [own] if sum(rival.amount for rival in rivals) >= own.amount else rivals
                bonuses = [bonus for bonus in bonuses if bonus not in beaten]
    return bonuses


def _attributes(kind: Kind, sources: Sources) -> Attributes:
    base, bonuses = kind.attributes, _bonuses(sources, kind.attributes)
    return Attributes(*(getattr(base, n) + _sum(bonuses, n) for n in Attributes.__struct_fields__))


def _sum(bonuses: Sequence[Bonus], stat: Stat | str) -> int:
    return sum(bonus.amount for bonus in bonuses if bonus.stat == stat)


def _abilities(
    library: Library, rules: Rules, sources: Sources, place: Place
) -> tuple[Ability, ...]:
    common = {ability.name: ability for ability in rules.book.abilities}
    # Weapons come first: the first melee one makes the opportunity attacks.
    ordered = sorted(sources, key=lambda pair: getattr(pair[1], "slot", "") != "weapon")
    names = dict.fromkeys(name for _, source in ordered for name in source.abilities)
    own = tuple(checked(library, Ability, name) for name in names if name not in common)
    everything = (*common.values(), *own)
    aimed = sum(ability.target not in UNAIMED for ability in everything)
    if len(everything) > MAX_ABILITIES or aimed > MAX_AIMED:
        raise place.error(
            f"with the {len(common)} that everyone has, it has {len(everything)} abilities, "
            f"{aimed} of them aimed; the limits are {MAX_ABILITIES} and {MAX_AIMED}"
        )
    # The first melee weapon lends its effects to every attack `with_weapon`.
    weapon = next((a.effects for a in own if {"weapon", "melee", "basic"} <= set(a.tags)), ())
    for ability in everything:
        if ability.with_weapon and weapon and ability.effects:
            check_outcomes(library, weapon + ability.effects, place)
    return own


def _summons(
    library: Library, rules: Rules, abilities: Sequence[Ability], side: str, masters: Sequence[str]
) -> tuple[Creature, ...]:
    called: dict[str, Creature] = {}
    for ability in abilities:
        place = library.place_of(Ability, ability.name) / "effects"
        for effect in ability.effects:
            if isinstance(effect, Summon) and effect.kind not in called:
                if len(masters) > MAX_SUMMON_DEPTH or effect.kind in masters:
                    raise place.error(
                        f"summons summon in a circle, or over {MAX_SUMMON_DEPTH} deep"
                    )
                placed = PlacedCreature(library.get(Kind, effect.kind).name, side, (0, 0))
                called[effect.kind] = build_creature(library, rules, placed, place, masters)
                if _headcount(called.values()) > MAX_SUMMON_KINDS:
                    raise library.place_of(Kind, masters[-1]).error(
                        f"it and its summons call more than the limit of {MAX_SUMMON_KINDS} kinds"
                    )
    return tuple(called.values())


def _headcount(summons: Iterable[Creature]) -> int:
    return sum(1 + _headcount(summon.profile.summons) for summon in summons)


def _light(library: Library, name: str, lit: bool) -> parts.Light:
    if name in ("", "none"):
        return parts.Light()
    return parts.Light(library.get(LightKind, name).name, lit)


def _statuses(rules: Rules, given: Mapping[str, int], place: Place) -> list[Status]:
    statuses = []
    for name, turns in given.items():
        if not (kind := rules.statuses.get(name)):
            raise Spoiled
        if "charmed" in kind.flags:
            raise place.error(f"{name} needs a charmer, so nobody can start with it")
        usual = kind.turns if kind.until == "expired" else 0
        statuses.append(Status(name, turns or usual))
    return statuses
