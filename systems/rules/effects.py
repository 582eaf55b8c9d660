"""What each effect does to a creature, once its dice are known.

Resolution calls these functions with the dice that it rolled, and the odds with every result.
"""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import (
    AnyTargetEffect,
    Cure,
    Custom,
    Damage,
    Heal,
    Inflict,
    Restore,
    TargetEffect,
)
from ...components.content.statuses import StatusKind
from ...components.creature import Creature, Status
from ...components.events import StatusChanged, Term
from ...components.record import NOBODY
from ...components.steps import Boosted
from .damage import DamageInstance, heal, hurt
from .rulebook import Rules
from .stats import attribute, bonus, divide, potency, terms
from .statuses import Notes, add_status, admits, is_own_turn, over_time, without


class Cause(Struct, frozen=True):
    """Where effects come from: a creature's ability, or else a status or the environment."""

    name: str
    active: int
    """Whose turn it is."""
    user: Creature | None = None
    ability: Ability | None = None
    boosts: tuple[Boosted, ...] = ()
    critical: bool = False
    missed: bool = False


class Critical(Inflict, frozen=True, tag="critical"):
    """A weapon's critical status, whose Potency is the critical rating (LCK-4)."""


def effects_on(ability: Ability, on: str, critical: bool = False) -> list[AnyTargetEffect]:
    effects: list[AnyTargetEffect] = []
    for effect in ability.effects:
        if isinstance(effect, TargetEffect) and effect.on == on:
            effects.append(effect)
    if critical and ability.critical_status:
        effects.append(Critical(ability.critical_status))
    return effects


def effects_of_a_miss(ability: Ability) -> list[AnyTargetEffect]:
    """The damage that an ability deals on a miss. A `Cause` with `missed` halves it (HIT-8)."""
    effects = effects_on(ability, "target") if ability.half_on_miss else []
    return [effect for effect in effects if type(effect) is Damage]


def affected(
    rules: Rules,
    creature: Creature,
    effect: AnyTargetEffect,
    cause: Cause,
    rolled: tuple[int, tuple[int, ...]],
    notes: Notes,
) -> Creature:
    own_turn = is_own_turn(creature, cause.active)
    match effect:
        case Damage():
            return hurt(
                rules, creature, _damage_instance(rules, effect, cause, *rolled), notes, own_turn
            )
        case Heal():
            return heal(rules, creature, rolled[0], cause.name, notes)
        case Restore():
            current = min(creature.energy.maximum, creature.energy.current + effect.energy)
            return replace(creature, energy=replace(creature.energy, current=current))
        case Inflict() if not (cause.user or admits(creature, rules.statuses[effect.status])):
            return creature  # report no immunity to the environment: it would repeat every round
        case Inflict():
            return afflict(rules, creature, status_from(rules, effect, cause), notes, own_turn)
        case Cure(statuses=names):
            cured = lambda _, kind: kind.name in names or kind.group in names  # noqa: E731
            return without(rules, creature, cured, notes, own_turn)
        case _:
            return creature


def _critical_rating(user: Creature, ability: Ability) -> int:
    return max(0, ability.critical_rating + divide(attribute(user, "luck"), 2))


def _damage_instance(
    rules: Rules, effect: Damage, cause: Cause, amount: int, dice: tuple[int, ...]
) -> DamageInstance:
    parts: list[Term] = [(effect.dice, amount)]
    user, ability, penetration = cause.user, cause.ability, effect.penetration
    # Bonuses that count once per attack are added to its first damage effect.
    first = ability is not None and effect is next(
        (e for e in ability.effects if isinstance(e, Damage) and e.on == "target"), None
    )
    if user and ability:
        if effect.attack:
            parts += terms(user, "damage")
            penetration += bonus(user, "penetration")
        if rules.ruleset.potency_adds_damage and effect.on == "target" and potency(user):
            parts.append(("potency", potency(user)))
        if first:
            parts += [(boost.source, boost.amount) for boost in cause.boosts if boost.to_damage]
            if cause.critical:
                parts.append(("critical", 2 * _critical_rating(user, ability)))
    return DamageInstance(
        cause.name,
        parts,
        effect.kind,
        effect.element,
        max(0, penetration),
        attack_damage=effect.attack,
        weapon_attack=first and ability is not None and "weapon" in ability.tags,
        over_time=user is None,
        critical=first and cause.critical,
        dice=dice,
        by=user.id if user else NOBODY,
        missed=cause.missed,
    )


def status_from(rules: Rules, effect: Inflict, cause: Cause) -> Status:
    kind, user, ability = rules.statuses[effect.status], cause.user, cause.ability
    strength, sustained = 0, False
    if user and ability:
        critical = isinstance(effect, Critical)
        strength = _critical_rating(user, ability) if critical else potency(user)
        sustained = "concentration" in ability.tags and not critical
    open_ended = kind.until != "expired" or (sustained and kind.group != "condition")
    return Status(
        kind.name,
        turns=effect.turns or (0 if open_ended else kind.turns),
        potency=strength,
        amount=effect.amount,
        source=user.id if user and (sustained or "charmed" in kind.flags) else NOBODY,
        sustained=sustained,
        ability=cause.name,
        label=effect.label,
    )


def afflict(
    rules: Rules, creature: Creature, status: Status, notes: Notes, own_turn: bool
) -> Creature:
    """Try to give a creature a status, allowing for immunity, cancelling and festering."""
    kind = rules.statuses[status.kind]
    if not creature.conscious:
        return creature
    if any(other.kind in kind.cancels for other in creature.statuses.active):
        return without(rules, creature, lambda s, _: s.kind in kind.cancels, notes, own_turn)
    if not admits(creature, kind):
        if notes is not None:
            notes.append(StatusChanged(creature.id, kind.name, "resisted", status.label))
        return creature
    if kind.group == "harmful" and "festering" in creature.flags:
        creature = tick(rules, creature, kind, status, notes, own_turn)
        if status.turns == 1 or not creature.conscious:
            return creature
        status = replace(status, turns=max(0, status.turns - 1))
    return add_status(rules, creature, replace(status, fresh=own_turn and status.turns > 0), notes)


def tick(
    rules: Rules,
    creature: Creature,
    kind: StatusKind,
    status: Status,
    notes: Notes,
    own_turn: bool,
    doubled_by: str = "",
) -> Creature:
    """Apply one turn of a status's damage or healing."""
    if kind.over_time is None:
        return creature
    name, amount = status.label or kind.name, over_time(kind, status)
    if kind.over_time.kind == "healing":
        return heal(rules, creature, amount, name, notes)
    parts = [(name, amount), (doubled_by, amount)] if doubled_by else [(name, amount)]
    harm = DamageInstance(name, parts, kind.over_time.kind, over_time=True)
    return hurt(rules, creature, harm, notes, own_turn)


PluginEffect = Callable[[Rules, Creature | None, Creature, int], list[AnyTargetEffect]]
"""A function from the rules, the user or None, the target and an amount to ordinary effects."""
PLUGIN_EFFECTS: dict[str, PluginEffect] = {}


def expand_effect(
    rules: Rules, effect: Custom, user: Creature | None, target: Creature
) -> list[AnyTargetEffect]:
    """Expand a plug-in's effect into ordinary effects, for resolution, odds and agents alike."""
    return PLUGIN_EFFECTS[effect.name](rules, user, target, effect.amount)
