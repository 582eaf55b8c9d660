"""Making a creature's components from its kind and its place in a scenario (DMG-1, LCK-1)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ...components import creature as parts
from ...components.content.abilities import Ability
from ...components.content.campaign import Recruit
from ...components.content.effects import Summon
from ...components.content.kinds import Item, Kind, Skill
from ...components.content.rulebook import LightKind
from ...components.content.scenario import PlacedCreature
from ...components.content.statuses import StatusKind
from ...components.creature import Creature, Status
from ...systems.rules.outfit import outfitted
from ...systems.rules.rulebook import Rules
from ...systems.rules.statuses import with_statuses
from .benefits import kit_of
from .checks import check_classes, check_names, checked
from .faults import Place, Spoiled
from .library import Library
from .limits import MAX_SUMMON_DEPTH, MAX_SUMMON_KINDS


def build_creature(
    library: Library,
    rules: Rules,
    placed: PlacedCreature,
    place: Place,
    masters: Sequence[str] = (),
) -> Creature:
    """For a summoned creature, `masters` is the chain of kinds that summon it, outermost first."""
    check_classes(library, placed.classes, place / "classes")
    check_names(library, Item, placed.items, place / "items")
    check_names(library, Item, placed.unattuned, place / "unattuned")
    check_names(library, Item, placed.stowed, place / "stowed")
    check_names(library, Skill, placed.skills, place / "skills")
    check_names(library, StatusKind, placed.statuses, place / "statuses")
    check_names(library, LightKind, placed.light, place / "light", ["none"])
    kind: Kind = checked(library, Kind, placed.kind, place / "kind")
    kind = replace(kind, skills=kind.skills | placed.skills) if placed.skills else kind
    kind = replace(kind, items=(), unattuned=()) if placed.unequipped else kind
    home = library.place_of(Kind, kind.name)
    is_changed = placed.classes or placed.items or placed.unattuned or placed.stowed
    tier = sum((kind.classes | placed.classes).values()) or kind.tier
    kit = kit_of(library, rules, kind, placed, tier, place if is_changed else home)
    profile = parts.Profile(
        tier=tier,
        attributes=kind.attributes,
        resistances=kind.resistances,
        speed=kind.speed,
        abilities=(),
        flags=(),
        bonuses=(),
        weak_to=kind.weak_to,
        resistant_to=kind.resistant_to,
        immune_to=kind.immune_to,
        items=(),
        summons=_summons(library, rules, kit.abilities, placed.side, [*masters, kind.name]),
        half_from=kind.half_from,
        unharmed_by=kind.unharmed_by,
        death_saves=kind.death_saves,
    )
    bare = Creature(
        id=0,
        identity=parts.Identity(kind.name, name_for(placed), kind.look or kind.name, placed.player),
        allegiance=parts.Allegiance(placed.side, placed.side),
        at=parts.Position(*placed.at),
        health=parts.Health(0, 0, 0),
        actions=rules.budget.rested(parts.Actions()),
        light=_light(library, placed.light or kind.light, placed.lit),
        profile=profile,
    )
    creature = outfitted(bare, kit)
    health, energy = creature.health.maximum, creature.energy.maximum
    if (placed.health or 0) > health:
        library.faults.add(place / "health", f"it is more than its full health of {health}")
    if (placed.energy or 0) > energy:
        library.faults.add(place / "energy", f"it is more than its full energy of {energy}")
    luck = abs(creature.profile.attributes.luck)
    if (placed.luck or 0) > luck:
        library.faults.add(place / "luck", f"it is more than its full pool of {luck}")
    creature = replace(
        creature,
        profile=_shared(rules, creature.profile),
        health=parts.Health(placed.health or health, health, placed.health or health),
        energy=parts.Energy(energy if placed.energy is None else placed.energy, energy),
        luck=parts.Luck(luck if placed.luck is None else placed.luck),
    )
    working = [item for item in kit.items if item.name in creature.profile.items]
    given = {item.status: 0 for item in working if item.status} | placed.statuses
    return with_statuses(rules, creature, _statuses(rules, given, place / "statuses"))


@lru_cache(maxsize=1024)
def _shared(_: Rules, profile: parts.Profile) -> parts.Profile:
    """The first equal profile that was seen under these rules.

    Caches are keyed by a profile's identity, so sharing it lets them serve later fights too.
    """
    return profile


def name_for(placed: PlacedCreature | Recruit) -> str:
    return placed.name.strip() or placed.kind.replace("-", " ").capitalize()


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
