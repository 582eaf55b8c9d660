"""Exact odds, from the functions that resolve an ability, run over every result of the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import AnyTargetEffect, Custom, Damage, Heal, Push, RollTable
from ...components.creature import Creature, Position
from .dice import average, distribution
from .effects import Cause, affected, effects_of_a_miss, effects_on, expand_effect
from .hitting import (
    AttackRoll,
    Surroundings,
    Verdict,
    attack_roll,
    fails_blind,
    guards_against,
    kept,
)
from .luck import bad_luck, row_for
from .passives import passives_of, reached_by_passive
from .paths import pushed_along
from .rulebook import Rules
from .stats import attribute

Branches = list[tuple[float, Creature]]


class Odds(Struct, frozen=True):
    """What an action may do to one creature, if nobody reacts or spends luck."""

    target: Creature
    hit: float
    critical: float
    damage: tuple[int, int]
    """The least and the most health that a hit takes. Healing is negative."""
    expected_damage: float
    drop: float
    aim: AttackRoll | None
    """The named modifiers and the number to meet, for an ability that is rolled."""
    on_a_miss: tuple[int, int] = (0, 0)
    """The least and the most health that a miss takes."""
    backlash: float = 0.0
    """The health that the user can expect to lose to passives that the action directly triggers."""


def odds_against(
    rules: Rules,
    around: Surroundings,
    user: Creature,
    target: Creature,
    ability: Ability,
    active: int,
) -> Odds:
    aim, plain, critical, miss = chances_against(rules, around, user, target, ability)
    hits: Branches = []
    for chance, is_critical in ((plain, False), (critical, True)):
        if chance:
            cause = Cause(ability.name, active, user, ability, (), is_critical)
            effects = effects_on(ability, "target", is_critical)
            hits += _after(rules, [(chance, target)], effects, cause)
    misses: Branches = []
    if miss and (effects := effects_of_a_miss(ability)):
        cause = Cause(ability.name, active, user, ability, missed=True)
        misses = _after(rules, [(miss, target)], effects, cause)
    backlash = 0.0
    if ability.against and user.serves != target.serves:
        backlash = _backlash(rules, around, user, target, ability, hits, misses, active)
    return Odds(
        target,
        plain + critical,
        critical,
        _span(target, hits),
        _expected_loss(target, hits + misses),
        fsum(chance for chance, after in hits + misses if target.conscious and not after.conscious),
        aim,
        _span(target, misses),
        backlash,
    )


def chances_against(
    rules: Rules, around: Surroundings, user: Creature, target: Creature, ability: Ability
) -> tuple[AttackRoll | None, float, float, float]:
    """The attack roll, and the chances of a plain hit, a critical hit and a miss.

    All three chances are 0 if a guard will Defend, or if blindness makes the ability fail.
    """
    aim, plain, critical = None, 1.0, 0.0
    if ability.against:
        penalty = bad_luck(user) if rules.hit_die == 20 else []
        aim = attack_roll(rules, around, user, target, ability, penalty)
        plain, critical = _chances(aim)
    hidden = "hidden" in user.flags
    guarded = guards_against(around.terrain, around.creatures, user, target, ability, hidden)
    if guarded or fails_blind(user, ability, target.at):
        return aim, 0.0, 0.0, 0.0
    return aim, plain, critical, max(0.0, round(1 - plain - critical, 12))


def _span(before: Creature, branches: Branches) -> tuple[int, int]:
    losses = [before.health.current - after.health.current for _, after in branches]
    return min(losses, default=0), max(losses, default=0)


def _expected_loss(before: Creature, branches: Branches) -> float:
    # Unlike `sum`, `fsum` gives the same last digit in every version of Python.
    return fsum(p * (before.health.current - after.health.current) for p, after in branches)


def _backlash(
    rules: Rules,
    around: Surroundings,
    user: Creature,
    target: Creature,
    used: Ability,
    hits: Branches,
    misses: Branches,
    active: int,
) -> float:
    if not (rules.repertoire(target.profile).passives or rules.repertoire(user.profile).passives):
        return 0.0
    # Many results of the dice set off the same passives.
    chances: dict[tuple[bool, tuple[tuple[bool, Ability], ...]], float] = {}
    for number, (chance, after) in enumerate(hits + misses):
        hit = number < len(hits)
        if target.conscious and not after.conscious:
            due = [(False, ability) for ability in passives_of(rules, target, "falls")]
            due += [(True, ability) for ability in passives_of(rules, user, "kills")]
        else:
            hurt = after.health.current < target.health.current
            due = [(False, ability) for ability in passives_of(rules, after, "damaged") if hurt]
            due += [(False, ability) for ability in passives_of(rules, after, "hit") if hit]
        chances[hit, tuple(due)] = chances.get((hit, tuple(due)), 0) + chance
    terrain, moved, results = around.terrain, target, list[tuple[float, Creature]]()
    for push in (effect for effect in effects_on(used, "target") if isinstance(effect, Push)):
        bodies = {c.at for c in (user, *around.creatures) if c.id != target.id}
        way = pushed_along(terrain, bodies, moved, user.at, push.cells)
        moved = replace(moved, at=Position(*way[-1])) if way else moved
    for (hit, due), chance in chances.items():
        branches, struck = [(chance, user)], moved if hit else target
        for is_users, ability in due:
            owner, enemy = (user, struck) if is_users else (struck, user)
            found = reached_by_passive(rules, terrain, [user], owner, ability, enemy)
            effects = effects_on(ability, "target") if found and user in found else []
            effects += effects_on(ability, "self") if is_users and found is not None else []
            branches = _after(rules, branches, effects, Cause(ability.name, active, owner, ability))
        results += branches
    return _expected_loss(user, results)


@lru_cache(maxsize=4096)
def _chances(aim: AttackRoll) -> tuple[float, float]:
    """The chances of a plain hit and of a critical hit."""
    verdicts: dict[Verdict, float] = {"miss": 0.0, "hit": 0.0 if aim.die else 1.0, "critical": 0.0}
    for natural, chance in _naturals(aim.die, aim.advantage):
        verdicts[aim.verdict(natural)] += chance
    lands = 1 - aim.miss_chance / 100
    turned = verdicts["critical"] * aim.fortification / 100
    return (verdicts["hit"] + turned) * lands, (verdicts["critical"] - turned) * lands


@lru_cache
def _naturals(die: int, advantage: int) -> list[tuple[int, float]]:
    pairs = product(range(1, die + 1), repeat=2)
    return [
        (n, ways / die**2) for n, ways in Counter(kept(pair, advantage) for pair in pairs).items()
    ]


def _after(
    rules: Rules, branches: Branches, effects: Sequence[AnyTargetEffect], cause: Cause
) -> Branches:
    for effect in effects:
        merged: dict[object, tuple[float, Creature]] = {}
        for chance, creature in branches:
            for share, after in _results(rules, creature, effect, cause):
                key = (after.health, after.statuses.active)
                merged[key] = (merged.get(key, (0.0,))[0] + chance * share, after)
        branches = list(merged.values())
    return branches


def _results(
    rules: Rules, creature: Creature, effect: AnyTargetEffect, cause: Cause
) -> Iterator[tuple[float, Creature]]:
    if isinstance(effect, Damage | Heal):
        for amount, chance in distribution(effect.dice):
            yield chance, affected(rules, creature, effect, cause, (amount, ()), None)
    elif isinstance(effect, RollTable) and creature.conscious:
        table, luck = rules.tables[effect.table], attribute(creature, "luck")
        for row, ways in Counter(row_for(table, n + luck) for n in range(1, 101)).items():
            yield from _after(rules, [(ways / 100, creature)], row.effects, cause)
    elif isinstance(effect, Custom):
        parts = [p for p in expand_effect(rules, effect, cause.user, creature) if p.on == "target"]
        yield from _after(rules, [(1.0, creature)], parts, cause)
    else:
        yield 1.0, affected(rules, creature, effect, cause, (0, ()), None)


def mean_damage(ability: Ability) -> float:
    """The mean of an ability's damage dice, before any bonus or armor."""
    return sum(
        average(e.dice) for e in ability.effects if isinstance(e, Damage) and e.on == "target"
    )
