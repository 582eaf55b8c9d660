"""Making a creature's components from its kind, classes, skills and items (DMG-1, LCK-1, ITM)."""

from collections.abc import Mapping, Sequence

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
from .checks import checked
from .files import Place
from .library import Library

BASE_HEALTH, HEALTH_PER_TIER = 50, 10
DEFAULT_DARKVISION = 12
MAX_SUMMON_DEPTH = 3


def build_creature(
    library: Library, rules: Rules, placed: PlacedCreature, place: Place, depth: int = 0
) -> Creature:
    kind: Kind = checked(library, Kind, placed.kind, place / "kind")
    home = library.place_of(Kind, kind.name)
    classes = kind.classes | placed.classes
    sources = _training(library, kind, classes, place if placed.classes else home)
    items = _items(library, kind, placed, sources, place if placed.items else home)
    sources += _named(items)

    attributes = _attributes(kind, sources)
    bonuses = _bonuses(sources, attributes)
    tier = sum(classes.values()) or kind.tier
    usual = BASE_HEALTH + HEALTH_PER_TIER * (tier - 1)
    health = max(1, (kind.health or usual) + _sum(bonuses, "health"))
    if (placed.health or 0) > health:
        raise (place / "health").error(f"{placed.health} is more than its full health of {health}")
    energy = max(0, kind.energy + _sum(bonuses, "energy"))
    darkvision = DEFAULT_DARKVISION if kind.darkvision is True else int(kind.darkvision)

    flags: set[Flag] = {flag for _, source in sources for flag in source.flags}
    if any(item.slot == "armor" and not item.tattoo for item in items):
        flags.add("armored")
    abilities = _abilities(library, rules, sources, place)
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
        summons=_summons(library, rules, abilities, placed, depth),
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
        luck=parts.Luck(abs(attributes.luck)),
        light=_light(library, placed.light or kind.light, placed.lit, place / "light"),
        statuses=parts.Statuses(),
        focus=parts.Focus(),
        initiative=parts.Initiative(),
        profile=profile,
    )
    given = {item.status: 0 for item in items if item.status} | placed.statuses
    return bearing(rules, creature, _statuses(library, given, place / "statuses"))


Sources = list[tuple[str, Benefit]]


def _training(library: Library, kind: Kind, classes: Mapping[str, int], place: Place) -> Sources:
    sources: Sources = [(kind.name, kind)]
    for name, tier in classes.items():
        tiers = checked(library, CreatureClass, name, place / "classes").tiers
        if tier > len(tiers):
            raise (place / "classes" / name).error(f"this class has only {len(tiers)} tiers")
        sources += [(name, benefit) for benefit in tiers[:tier]]
    where = library.place_of(Kind, kind.name) / "skills"
    skills = {name: checked(library, Skill, name, where) for name in kind.skills}
    return sources + [(name, skill) for name, skill in skills.items() if kind.skills[name]]


def _items(
    library: Library, kind: Kind, placed: PlacedCreature, training: Sources, place: Place
) -> list[Item]:
    carried = [checked(library, Item, name, place / "items") for name in kind.items + placed.items]
    unattuned = kind.unattuned + placed.unattuned
    for name in unattuned:
        if name not in kind.items + placed.items:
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
    bonuses, base = _bonuses(sources, kind.attributes), asdict(kind.attributes)
    return Attributes(**{name: value + _sum(bonuses, name) for name, value in base.items()})


def _sum(bonuses: Sequence[Bonus], stat: Stat | str) -> int:
    return sum(bonus.amount for bonus in bonuses if bonus.stat == stat)


def _abilities(
    library: Library, rules: Rules, sources: Sources, place: Place
) -> tuple[Ability, ...]:
    common = {ability.name: ability for ability in rules.book.abilities}
    # Weapons come first: the first melee one makes the opportunity attacks.
    ordered = sorted(sources, key=lambda pair: getattr(pair[1], "slot", "") != "weapon")
    names = dict.fromkeys(name for _, source in ordered for name in source.abilities)
    own = tuple(checked(library, Ability, name, place) for name in names if name not in common)
    everything = (*common.values(), *own)
    aimed = sum(ability.target not in UNAIMED for ability in everything)
    if len(everything) > MAX_ABILITIES or aimed > MAX_AIMED:
        raise place.error(
            f"with the {len(common)} that everyone has, it has {len(everything)} abilities, "
            f"{aimed} of them aimed; the limits are {MAX_ABILITIES} and {MAX_AIMED}"
        )
    return own


def _summons(
    library: Library, rules: Rules, abilities: Sequence[Ability], master: PlacedCreature, depth: int
) -> tuple[Creature, ...]:
    called: dict[str, Creature] = {}
    for ability in abilities:
        place = library.place_of(Ability, ability.name) / "effects"
        for effect in ability.effects:
            if isinstance(effect, Summon) and effect.kind not in called:
                if depth == MAX_SUMMON_DEPTH:
                    raise place.error(
                        f"summons summon in a circle, or over {MAX_SUMMON_DEPTH} deep"
                    )
                placed = PlacedCreature(effect.kind, master.side, (0, 0))
                called[effect.kind] = build_creature(library, rules, placed, place, depth + 1)
    return tuple(called.values())


def _light(library: Library, name: str, lit: bool, place: Place) -> parts.Light:
    if name in ("", "none"):
        return parts.Light()
    return parts.Light(library.get(LightKind, name, place).name, lit)


def _statuses(library: Library, given: Mapping[str, int], place: Place) -> list[Status]:
    statuses = []
    for name, turns in given.items():
        kind = library.get(StatusKind, name, place)
        if "charmed" in kind.flags:
            raise place.error(f"{name} needs a charmer, so nobody can start with it")
        usual = kind.turns if kind.until == "expired" else 0
        statuses.append(Status(name, turns or usual))
    return statuses
