"""Whether an ability hits or is defended (HIT, LIT-8 to LIT-10, ACT-8). Nothing rolls a die."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from ...components.content.abilities import Ability
from ...components.content.vocabulary import DARKNESS, DIM, UNSEEN, Resistance
from ...components.creature import Creature
from ...components.events import Term
from ...components.record import Cell
from ..board.geometry import adjacent, distance, ray, within_radius
from ..board.terrain import Terrain
from .luck import shifted_chance
from .rulebook import Rules
from .stats import attribute, bonus, darkvision, divide, terms, total

PARTIAL_CONCEALMENT, TOTAL_CONCEALMENT = 20, 50
D20_MARGIN = 5
COVER = -2

Verdict = Literal["miss", "hit", "critical"]


class Surroundings(Struct, frozen=True):
    """What the attacker's side sees. Creatures that it does not see neither flank nor cover."""

    terrain: Terrain
    creatures: Sequence[Creature]
    level: int
    """The light on the target, or UNSEEN if the side does not see the target."""


class AttackRoll(Struct, frozen=True):
    die: int
    """The number of sides on the die, or 0 if there is no roll."""
    modifiers: tuple[Term, ...]
    needed: tuple[Term, ...]
    advantage: int
    """1 for advantage and -1 for disadvantage."""
    miss_chance: int
    fortification: int
    bystanders: tuple[int, ...]

    def verdict(self, natural: int) -> Verdict:
        if self.die == 20 and natural in (1, 20):
            return "critical" if natural == 20 else "miss"
        return "hit" if natural + total(self.modifiers) >= total(self.needed) else "miss"


def kept(dice: Sequence[int], advantage: int) -> int:
    """The die that counts out of two, given advantage or disadvantage (HIT-7)."""
    return dice[0] if not advantage else max(dice) if advantage > 0 else min(dice)


def attack_roll(
    rules: Rules,
    around: Surroundings,
    attacker: Creature,
    target: Creature,
    ability: Ability,
    boosts: Sequence[Term],
) -> AttackRoll:
    if (against := ability.against) is None or against == "nothing":
        return AttackRoll(0, (), (), 0, 0, 0, ())
    concealed = concealment(attacker, target, around.level)
    miss_chance = shifted_chance(target, max(concealed, bonus(target, "miss-chance")))
    if not rules.hit_die:
        return AttackRoll(0, (), (), 0, miss_chance, 0, ())

    modifiers = [("tier", divide(attacker.profile.tier, 2)), (ability.name, ability.precision)]
    if rules.hit_die == 20 and ability.attribute:
        modifiers.append((ability.attribute, attribute(attacker, ability.attribute)))
    modifiers += terms(attacker, "precision") + terms(target, "openness")
    if "prone" in target.flags and adjacent(attacker.at, target.at):
        modifiers.append(("prone", 1))
    bystanders: list[int] = []
    if "melee" in ability.tags and len(flankers := _melee_foes(rules, around, target)) > 1:
        modifiers.append(("flanking", 1))
        bystanders = flankers
    if "projectile" in ability.tags:
        between = list(ray(attacker.at, target.at, distance(attacker.at, target.at) - 1))
        bystanders = [c.id for c in around.creatures if c.at in between and _in_the_way(c)]
        if bystanders or has_low_cover(around.terrain, attacker.at, target.at):
            modifiers.append(("cover", COVER))
    hampered = concealed == TOTAL_CONCEALMENT or "disadvantage" in attacker.flags
    return AttackRoll(
        rules.hit_die,
        (*(term for term in modifiers if term[1]), *boosts),
        tuple(_target_number(rules, target, against)),
        ("advantage" in attacker.flags) - hampered,
        miss_chance,
        shifted_chance(target, bonus(target, "fortification")),
        tuple(bystanders),
    )


def concealment(viewer: Creature, target: Creature, level: int) -> int:
    """The miss chance that light gives the target against this viewer."""
    if viewer.id == target.id:
        return 0
    blinded = "near-sighted" in viewer.flags and not adjacent(viewer.at, target.at)
    if level == UNSEEN or blinded or "invisible" in target.flags:
        return TOTAL_CONCEALMENT
    if level > DIM or within_radius(viewer.at, target.at, darkvision(viewer)):
        return 0
    return TOTAL_CONCEALMENT if level <= DARKNESS else PARTIAL_CONCEALMENT


def has_low_cover(terrain: Terrain, source: Cell, target: Cell) -> bool:
    """Whether low cover lies between two cells. Cover beside the source alone does not count."""
    return any(
        terrain[cell].cover and (adjacent(cell, target) or not adjacent(cell, source))
        for cell in ray(source, target, distance(source, target) - 1)
    )


def fails_blind(user: Creature, ability: Ability, at: Cell | None) -> bool:
    """Whether blindness makes an ability fail (CND-1). Feeling for a door or a torch works."""
    reaches_out = ability.target in ("enemy", "ally", "cell", "all-enemies", "all-allies")
    return "blind" in user.flags and (reaches_out or ability.area is not None) and at != user.at


def _in_the_way(creature: Creature) -> bool:
    return creature.conscious and "hidden" not in creature.flags


def _melee_foes(rules: Rules, around: Surroundings, target: Creature) -> list[int]:
    return [
        creature.id
        for creature in around.creatures
        if around.terrain.touching(creature.at, target.at)
        and creature.serves != target.serves
        and creature.conscious
        and rules.repertoire(creature.profile).melee_reach
    ]


def _target_number(rules: Rules, target: Creature, against: Resistance) -> list[Term]:
    parts = [(against, getattr(target.profile.resistances, against)), *terms(target, against)]
    if rules.hit_die == 20:
        parts.append(("base", D20_MARGIN))
    if against == "parry":
        if rules.hit_die == 20:
            unarmored = [] if "armored" in target.flags else terms(target, "unarmored-bonus")
            parts += _best(terms(target, "armor-bonus") + unarmored)
        parts += _best(terms(target, "shield-bonus"))
    return parts


def _best(sources: list[Term]) -> list[Term]:
    return [max(sources, key=lambda term: term[1])] if sources else []


def sees_it_coming(creature: Creature, from_hiding: bool) -> bool:
    return not from_hiding or "keen" in creature.flags


def defenders(
    terrain: Terrain,
    creatures: Iterable[Creature],
    user: Creature,
    target: Creature,
    ability: Ability,
    from_hiding: bool,
) -> list[Creature]:
    """The creatures that may Defend: the target, then adjacent creatures that it has charmed."""
    if not ability.against or "undefendable" in ability.tags or user.id == target.id:
        return []
    thralls = [
        other
        for other in creatures
        if "charmed" in other.statuses.flags
        and terrain.touching(other.at, target.at)
        and any(status.source == target.id for status in other.statuses.active)
    ]
    return [defender for defender in (target, *thralls) if sees_it_coming(defender, from_hiding)]


def guards_against(
    terrain: Terrain,
    creatures: Iterable[Creature],
    user: Creature,
    target: Creature,
    ability: Ability,
    from_hiding: bool,
) -> Creature | None:
    """The creature, if any, that spent its turn to Defend and so will negate this ability."""
    for defender in defenders(terrain, creatures, user, target, ability, from_hiding):
        if "guarding" in defender.flags and "no-actions" not in defender.flags:
            return defender
    return None
