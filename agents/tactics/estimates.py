"""What creatures and abilities can be expected to do, from the engine's own odds.

The odds are exact but slow, so each is worked out once, for the two creatures side by side.
"""

from functools import lru_cache
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.content.vocabulary import DIM, NORMAL, UNSEEN
from ...components.creature import Actions, Creature, Health, Luck, Position, Senses
from ...components.fight import Board
from ...components.record import NOBODY
from ...engine.rules import (
    PARTIAL_CONCEALMENT,
    TOTAL_CONCEALMENT,
    WHOLE_TURN,
    Memo,
    Rules,
    Surroundings,
    Terrain,
    average,
    expand_effect,
    odds_against,
    price_of,
    with_statuses,
)

SLOT_NUMBERS = {"advanced": 0, "basic": 1, "action": 2, "minor": 3, "free": 4, "": 5}
"""Each action slot's index in the kernels, which add up the best use of every slot in a turn."""
_LEVELS = {0: NORMAL, PARTIAL_CONCEALMENT: DIM, TOTAL_CONCEALMENT: UNSEEN}
_DEEP_HEALTH = Health(1_000_000, 2_000_000, 1_000_000)
_MOST_REMEMBERED = 50_000


class Estimate(Struct, frozen=True):
    hit: float
    damage: float
    """The mean damage of a hit, not capped by the target's health. Healing is negative."""
    spread: float

    def chance_to_drop(self, health: int) -> float:
        """The rough chance that a hit fells a target with this much health."""
        if self.damage <= 0:
            return 0.0
        return min(1.0, max(0.0, 0.5 + (self.damage - health + 0.5) / (1.4 * self.spread + 1)))


class Threat(Struct, frozen=True):
    """The damage that a creature can keep up turn after turn, and what else it can do."""

    damage: float
    """The expected damage in one turn."""
    reach: int
    magical: bool
    inflicts: frozenset[str]
    has_advanced: bool
    has_area: bool
    heals: bool


class Cost(Struct, frozen=True):
    slot: str
    """The action slot that pays: "" if the ability is free, and "all" if it takes several slots."""
    times: int
    """How many times the actions left in the turn could pay this cost."""


class Estimates:
    """Cached estimates for one set of rules. An entry keyed by `id` keeps its objects alive."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._ground = Terrain(rules.tileset, Board(("..",)))
        self._estimates: Memo[object, tuple[Estimate, object]] = Memo(_MOST_REMEMBERED)
        self._threats: Memo[int, tuple[Threat, object]] = Memo(_MOST_REMEMBERED)
        self._costs: dict[object, Cost] = {}

    def of(self, user: Creature, target: Creature, ability: Ability, concealment: int) -> Estimate:
        mine, theirs = user.statuses, target.statuses
        key = (
            ability.effects if self.rules.ruleset.plugins else None,
            ability.name,
            id(user.profile),
            id(target.profile),
            concealment,
            mine.active and (mine.flags, mine.bonuses),
            theirs.active and tuple([(status.kind, status.amount) for status in theirs.active]),
        )
        known = self._estimates.get(key)
        if known is None:
            estimate = self._work_out(user, target, ability, concealment)
            known = self._estimates.keep(key, (estimate, (user.profile, target.profile)))
        return known[0]

    def _work_out(
        self, user: Creature, target: Creature, ability: Ability, concealment: int
    ) -> Estimate:
        # Reset all that the cache key omits, or an estimate would depend on which call came first.
        user = replace(user, id=1, at=Position(0, 0), senses=Senses(), luck=Luck())
        user = with_statuses(self.rules, user, user.statuses.active, ())
        target = replace(target, id=2, at=Position(1, 0), senses=Senses(), health=_DEEP_HEALTH)
        borne = [replace(status, potency=0, turns=2) for status in target.statuses.active]
        target = with_statuses(self.rules, target, borne, ())
        around = Surroundings(self._ground, (), _LEVELS[concealment])
        plain = tuple(effect for effect in ability.effects if type(effect) is not effects.Custom)
        undefended = replace(ability, tags=(*ability.tags, "undefendable"), effects=plain)
        odds = odds_against(self.rules, around, user, target, undefended, NOBODY)
        damage = odds.expected_damage / odds.hit if odds.hit else 0.0
        return Estimate(odds.hit, damage, abs(damage - odds.damage[0]))

    def threat(self, creature: Creature) -> Threat:
        known = self._threats.get(id(creature.profile))
        if known is None:
            known = self._threats.keep(
                id(creature.profile), (self._measure(creature), creature.profile)
            )
        return known[0]

    def _measure(self, creature: Creature) -> Threat:
        plain = with_statuses(
            self.rules, replace(creature, senses=Senses(), actions=Actions()), (), ()
        )
        fresh, abilities = self.rules.budget.fresh(plain), creature.profile.abilities
        best: dict[str, float] = {}
        main, most = None, 0.0
        for ability in self.rules.repertoire(creature.profile).by_name.values():
            cost = self.cost(fresh, ability)
            if ability.against and not ability.trigger and cost.slot != "all":
                estimate = self.of(plain, plain, ability, 0)
                damage = estimate.hit * estimate.damage * (0.5 if ability.limited else cost.times)
                best[cost.slot] = max(best.get(cost.slot, 0), damage)
                if damage > most and not ability.limited:
                    main, most = ability, damage
        everything = [effect for ability in abilities for effect in ability.effects]
        return Threat(
            max(1.0, fsum(best.values())),
            main.range if main else 1,
            main is not None and "magic" in main.tags,
            frozenset(e.status for e in everything if isinstance(e, effects.Inflict)),
            any("advanced" in ability.tags for ability in abilities),
            any(ability.area and ability.against for ability in abilities),
            effects.Heal in map(type, everything),
        )

    def cost(self, left: Actions, ability: Ability) -> Cost:
        """An ability's cost in actions. The reaction is ignored: a turn has no other use for it."""
        key = (
            ability.tags,
            ability.basic_actions,
            left.advanced,
            left.basic,
            left.action,
            left.minor,
            left.free,
        )
        cost = self._costs.get(key)
        if cost is None:
            cost = self._costs[key] = self._cost(Actions(*key[2:]), ability)
        return cost

    def _cost(self, left: Actions, ability: Ability) -> Cost:
        if price_of(ability.tags) in WHOLE_TURN:
            return Cost("all", 1)
        slot, taken = self.rules.budget.slot_for(left, ability)
        return Cost(slot, getattr(left, slot) // taken if taken else 1)


def in_plain_effects(rules: Rules, ability: Ability, user: Creature, target: Creature) -> Ability:
    """The ability, with its plug-in effects expanded to ordinary ones for this user and target."""
    plain: list[effects.Effect] = []
    for effect in ability.effects:
        if isinstance(effect, effects.Custom) and effect.on == "target":
            plain += expand_effect(rules, effect, user, target)
        else:
            plain.append(effect)
    return replace(ability, effects=tuple(plain))


def self_damage(ability: Ability) -> float:
    """The mean damage that an ability does to its own user, before armor."""
    damage = 0.0
    for effect in ability.effects:
        if type(effect) is effects.Damage and effect.on == "self":
            damage += average(effect.dice)
    return damage


@lru_cache(maxsize=8)
def estimates_for(rules: Rules) -> Estimates:
    return Estimates(rules)
