"""Gaining and losing statuses (STA-1 to STA-3), as functions from a creature to a creature.

They change no world, so the odds shown before a choice can run them too. Where `notes` is a list,
they add the events to it.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from ...components.content.statuses import Save, StatusKind
from ...components.content.vocabulary import BRIGHT
from ...components.creature import Bonus, Creature, Status, Statuses
from ...components.events import AnyEvent, StatusChanged, Term
from .rulebook import Rules, granting
from .stats import as_bonus, attribute, current_speeds, scaled, total

Notes = list[AnyEvent] | None

_DAZZLED = (Bonus("precision", -1, "glare"), Bonus("perception", -1, "glare"))
_BLINDED_BY_GLARE = Status("blinded", turns=0, label="glare")


def is_own_turn(creature: Creature, active: int) -> bool:
    """Whether it is a creature's turn. A commanded one's lasts until its own place in the order."""
    return creature.id == active or creature.actions.commanded


def with_statuses(
    rules: Rules,
    creature: Creature,
    active: Iterable[Status],
    immunities: tuple[Status, ...] | None = None,
) -> Creature:
    """The creature with just these statuses, and its flags, bonuses and abilities summed afresh."""
    profile, glare = creature.profile, creature.senses.glare
    active = felt = tuple(active)
    flags, bonuses, granted = set(profile.flags), list(profile.bonuses), ()
    if glare and "light-sensitive" in flags:
        bonuses += _DAZZLED
    blinded = any(status.kind == _BLINDED_BY_GLARE.kind for status in active)
    if glare == BRIGHT and "light-blind" in flags and not blinded:
        felt += (_BLINDED_BY_GLARE,)
    # Statuses that a hit roll uses up go last, matching the order when a strike adds them back.
    for status in sorted(felt, key=lambda s: rules.statuses[s.kind].spent_by == "own-hit-roll"):
        kind = rules.statuses[status.kind]
        flags.update(kind.flags)
        granted += kind.abilities
        stacks = status.amount if kind.keep == "stack" else 1
        for modifier in kind.modifiers:
            one = as_bonus(modifier, status.label or kind.name, profile.attributes, status.potency)
            bonuses.append(replace(one, amount=one.amount * stacks))
    if immunities is None:
        immunities = creature.statuses.immunities
    speeds = current_speeds(profile.speed, flags, bonuses)
    statuses = Statuses(active, immunities, tuple(sorted(flags)), tuple(bonuses), speeds)
    if (granted or profile.granted) and (due := granting(rules, profile, granted)) != profile:
        profile = due
    return replace(creature, statuses=statuses, profile=profile)


def without(
    rules: Rules,
    creature: Creature,
    ends: Callable[[Status, StatusKind], bool],
    notes: Notes,
    own_turn: bool = False,
) -> Creature:
    """End the statuses that match. A condition leaves a round of immunity behind (STA-3)."""
    active = creature.statuses.active
    ended = [status for status in active if ends(status, rules.statuses[status.kind])]
    if not ended:
        return creature
    immunities = creature.statuses.immunities + tuple(
        Status(status.kind, turns=1, fresh=own_turn)
        for status in ended
        if rules.statuses[status.kind].group == "condition"
    )
    if notes is not None:
        notes += [StatusChanged(creature.id, s.kind, "ended", s.label) for s in ended]
    return with_statuses(rules, creature, (s for s in active if s not in ended), immunities)


def admits(creature: Creature, kind: StatusKind) -> bool:
    """Whether a creature can gain a kind of status, being in no way immune to it."""
    return not (
        kind.name in creature.profile.immune_to
        or kind.blocked_by in creature.flags
        or any(immunity.kind == kind.name for immunity in creature.statuses.immunities)
    )


def add_status(rules: Rules, creature: Creature, new: Status, notes: Notes) -> Creature:
    """Add a status, or resolve it against an existing status of the same kind (STA-2)."""
    kind, active = rules.statuses[new.kind], creature.statuses.active
    old = next((status for status in active if status.kind == new.kind), None)
    if kind.keep in ("stack", "stack-by-ability"):
        new = replace(new, amount=min(new.amount, kind.max_stacks))
    kept = new if old is None or old.aura else _of_two(kind, old, new)
    if kept is old:
        return creature
    if notes is not None:
        notes.append(StatusChanged(creature.id, new.kind, "gained", new.label))
    return with_statuses(
        rules, creature, [status for status in active if status is not old] + [kept]
    )


def _of_two(kind: StatusKind, old: Status, new: Status) -> Status:
    if kind.keep == "first":
        return old
    if kind.keep == "stack" or (kind.keep == "stack-by-ability" and old.ability == new.ability):
        stacks = min(kind.max_stacks, old.amount + new.amount)
        return replace(max(old, new, key=_length), amount=stacks)
    return max(old, new, key=lambda status: (_measure(kind, status), _length(status)))


def _measure(kind: StatusKind, status: Status) -> int:
    if kind.keep == "potency":
        return status.potency
    if kind.keep == "longer":
        return 0
    return over_time(kind, status) if kind.over_time else status.amount


def _length(status: Status) -> float:
    return status.turns + status.fresh if status.turns else float("inf")


def over_time(kind: StatusKind, status: Status) -> int:
    """The damage or healing that a status brings each turn."""
    tick = kind.over_time
    return max(0, scaled(tick.amount, tick.per_potency, status.potency)) if tick else 0


def save_terms(bearer: Creature, save: Save) -> list[Term]:
    """The modifiers to the d20 of a save against a status (STA-5)."""
    return [(save.attribute, attribute(bearer, save.attribute))] if save.attribute else []


def save_chance(bearer: Creature, save: Save) -> float:
    return min(1, max(0, (21 + total(save_terms(bearer, save)) - save.difficulty) / 20))
