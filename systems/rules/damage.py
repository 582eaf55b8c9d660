"""Damage and healing (DMG-2 to DMG-7), as functions from a creature to a creature."""

from msgspec import Struct
from msgspec.structs import replace

from ...components.content.vocabulary import DamageKind
from ...components.creature import Creature
from ...components.events import Damaged, Healed, Term
from ...components.record import NOBODY
from .rulebook import Rules
from .stats import bonus, terms, total
from .statuses import Notes, with_statuses, without

ELEMENTAL_SHIFT = 10


class DamageInstance(Struct, frozen=True):
    source: str
    parts: list[Term]
    """The damage and the dealer's bonuses."""
    kind: DamageKind
    element: str | None = None
    penetration: int = 0
    attack_damage: bool = False
    weapon_attack: bool = False
    over_time: bool = False
    """Whether a status or the environment deals the damage. If so, Protected is not used up."""
    critical: bool = False
    dice: tuple[int, ...] = ()
    by: int = NOBODY
    missed: bool = False


def hurt(
    rules: Rules, victim: Creature, harm: DamageInstance, notes: Notes, own_turn: bool
) -> Creature:
    if not victim.conscious:
        return victim
    steps = list(harm.parts)
    _floor(steps)
    if harm.missed:
        _halve("half on a miss", steps)
    if harm.element in victim.profile.unharmed_by:
        steps.append((f"unharmed by {harm.element}", -total(steps)))
    exposure = terms(victim, "vulnerability") if harm.weapon_attack and not harm.missed else []
    if exposure and total(_reduced(rules, victim, harm, steps)[0]) > 0:
        steps += exposure
    steps, absorbed = _reduced(rules, victim, harm, steps)
    taken = total(steps)
    _absorb(rules, victim, "health", steps, absorbed)
    lost = min(total(steps), victim.health.current)
    if lost < total(steps):
        steps.append(("more than it had", lost - total(steps)))
    if notes is not None:
        details = harm.critical, harm.dice, harm.by
        notes.append(Damaged(victim.id, harm.source, lost, tuple(steps), *details))

    if lost == victim.health.current:
        fallen = replace(victim, health=replace(victim.health, current=0, state="unconscious"))
        return with_statuses(rules, fallen, (), ())
    victim = replace(victim, health=replace(victim.health, current=victim.health.current - lost))
    if absorbed:
        worn = [
            replace(status, amount=status.amount - absorbed.get(status.kind, 0))
            for status in victim.statuses.active
        ]
        victim = without(
            rules, with_statuses(rules, victim, worn), lambda s, _: not s.amount, notes
        )
    if taken and victim.statuses.active:
        victim = without(rules, victim, lambda _, kind: kind.spent_by == "damage", notes, own_turn)
    if taken and (held := victim.concentration):
        victim = replace(victim, concentration=replace(held, damage=held.damage + taken))
    return victim


def _reduced(
    rules: Rules, victim: Creature, harm: DamageInstance, steps: list[Term]
) -> tuple[list[Term], dict[str, int]]:
    """Apply DMG-6 from temporary armor to element. Returns the terms, and each status's loss."""
    steps, absorbed = list(steps), {}
    _absorb(rules, victim, harm.kind, steps, absorbed)
    if stopped := min(total(steps), max(0, _armor(rules, victim, harm) - harm.penetration)):
        steps.append(("armor", -stopped))
    if not harm.over_time:
        _absorb(rules, victim, "half", steps, absorbed)
    if harm.element in victim.profile.half_from:
        _halve(f"half from {harm.element}", steps)
    if harm.element in victim.profile.weak_to and harm.element not in victim.profile.unharmed_by:
        steps.append((f"weak to {harm.element}", ELEMENTAL_SHIFT))
    if harm.element in victim.profile.resistant_to:
        steps.append((f"resists {harm.element}", -min(total(steps), ELEMENTAL_SHIFT)))
    return steps, absorbed


def _absorb(
    rules: Rules, victim: Creature, what: str, steps: list[Term], absorbed: dict[str, int]
) -> None:
    for status in victim.statuses.active:
        if rules.statuses[status.kind].absorbs == what and (damage := total(steps)):
            stopped = damage - damage // 2 if what == "half" else min(damage, status.amount)
            absorbed[status.kind] = 1 if what == "half" else stopped
            steps.append((status.label or status.kind, -stopped))


def _armor(rules: Rules, victim: Creature, harm: DamageInstance) -> int:
    if harm.kind == "armor-ignoring" or "no-armor" in victim.flags:
        return 0
    physical = harm.kind == "physical"
    if rules.ruleset.armor_stops == "attack-damage" and not (harm.attack_damage and physical):
        return 0
    if physical:
        return victim.armor.physical + bonus(victim, "physical-armor")
    return victim.armor.magical + bonus(victim, "magical-armor")


def _halve(why: str, steps: list[Term]) -> None:
    steps.append((why, total(steps) // 2 - total(steps)))


def _floor(steps: list[Term]) -> None:
    if (damage := total(steps)) < 0:
        steps.append(("never below 0", -damage))


def can_be_healed(rules: Rules, creature: Creature) -> bool:
    wakes = rules.ruleset.at_zero == "death-saves"
    return creature.conscious or (wakes and creature.on_map)


def heal(rules: Rules, creature: Creature, amount: int, source: str, notes: Notes) -> Creature:
    health = creature.health
    gained = min(amount, health.maximum - health.current)
    if gained <= 0 or not can_be_healed(rules, creature):
        return creature
    if notes is not None:
        notes.append(Healed(creature.id, source, gained))
    healed = replace(health, current=health.current + gained, state="conscious")
    return replace(creature, health=healed)
