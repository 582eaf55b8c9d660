"""The worth of an ability on a creature, judged by the ability's effects and never by its name."""

from collections.abc import Callable, Sequence
from math import fsum

from msgspec.structs import replace

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.content.statuses import StatusKind
from ...components.content.vocabulary import DIM, UNSEEN, Flag, Passive, Stat
from ...components.creature import Creature, Position, Status
from ...components.record import Cell
from ...components.trap import Trap
from ...engine import Reason, View
from ...engine.rules import (
    admits,
    concealment,
    distance,
    over_time,
    passives_of,
    potency,
    pushed_along,
    ray,
    reached_by_passive,
    save_chance,
    scaled,
    with_statuses,
)
from ..errands import NO_DUTY, Duty
from .estimates import Estimates, Threat, estimates_for, in_plain_effects, self_damage
from .weights import NO_BIAS, Bias, Weights

# The share of a turn's damage that a status costs its bearer, for each flag and point of a stat.
_FLAG_SHARES: dict[Flag, float] = {
    "no-actions": 1.0,
    "charmed": 1.5,
    "blind": 0.9,
    "one-action": 0.4,
    "disadvantage": 0.25,
    "near-sighted": 0.3,
    "no-armor": 0.15,
    "prone": 0.15,
    "festering": 0.1,
    "advantage": -0.25,
    "inspired": -0.15,
    "invisible": -0.45,
}
_STAT_SHARES: dict[Stat, float] = {
    "precision": -0.07,
    "damage": -0.1,
    "vulnerability": 0.1,
    "openness": 0.05,
    "parry": -0.035,
    "warding": -0.015,
    "evasion": -0.01,
    "constitution": -0.01,
    "armor-bonus": -0.035,
    "shield-bonus": -0.035,
    "physical-armor": -0.06,
    "magical-armor": -0.03,
    "miss-chance": -0.007,
    "speed": -0.015,
    "luck": -0.01,
}
_LATER_TURN = 0.7
"""The discount on each further turn of a status, since the fight may be over by then."""
CROWD, _HEEDED_IN_A_CROWD = 48, 24
"""In a fight of more than CROWD creatures, agents weigh only the nearest _HEEDED_IN_A_CROWD."""
_MARKED, _DECISIVE = 2.5, 4
_ANY_ABILITY = 0.15
"""The least share of a turn's damage that granted abilities are taken to add."""


def _heeded(view: View, actor: Creature, duty: Duty) -> Sequence[Creature]:
    """The creatures to weigh: in a crowd, the nearest and `duty.marks`, to bound the cost."""
    if len(view.creatures) <= CROWD:
        return view.creatures
    x, y = actor.at
    gaps = [max(abs(c.at.x - x), abs(c.at.y - y)) for c in view.creatures]
    farthest = sorted(gaps)[_HEEDED_IN_A_CROWD]
    pairs = zip(view.creatures, gaps, strict=True)
    return [creature for creature, gap in pairs if gap <= farthest or creature.id in duty.marks]


class Appraiser:
    """Values actions for one decision. Harm to an enemy and help to an ally are both positive."""

    def __init__(
        self,
        view: View,
        actor: Creature,
        weights: Weights,
        bias: Bias = NO_BIAS,
        earlier: "Appraiser | None" = None,
        duty: Duty = NO_DUTY,
    ) -> None:
        self.duty = duty
        self.view, self.actor, self.weights, self.bias = view, actor, weights, bias
        self.estimates: Estimates = estimates_for(view.rules)
        self.side, self.light = view.side, view.light
        self._basis = (actor.id, actor.statuses, view.round, weights)
        self._harms: dict[tuple[str, int, int], tuple[Creature, float]] = {}
        # Reuse the last decision's cache, unless there are plug-ins, which may depend on anything.
        if earlier and earlier._basis == self._basis and not view.rules.ruleset.plugins:
            self._harms = earlier._harms
        self.cells_weighed: Callable[[], list[Reason]] | None = None
        """Set when a move is chosen: a function that lists the best cells, for `explain`."""
        self.creatures = _heeded(view, actor, duty)
        self.foes: list[Creature] = []
        self.allies: list[Creature] = []
        for creature in self.creatures:
            if creature.health.state == "conscious":
                (self.allies if creature.allegiance.serves == self.side else self.foes).append(
                    creature
                )
        repertoire = view.rules.repertoire
        self._has_passives = any(repertoire(c.profile).passives for c in (actor, *self.foes))

    def stake(self, creature: Creature) -> float:
        """What one point of a creature's health is worth."""
        danger = self.estimates.threat(creature).damage
        return 1 + self.weights.focus * danger / (creature.health.current + danger)

    def worth(self, ability: Ability, target: Creature) -> float:
        level = self.light.item(target.at.y, target.at.x)
        hostile = ability.against and level <= DIM
        key = (ability.name, target.id, concealment(self.actor, target, level) if hostile else 0)
        known = self._harms.get(key)
        if known is None or known[0] != target or "near-sighted" in self.actor.statuses.flags:
            known = self._harms[key] = target, self.harm(self.actor, ability, target)
        worth = self.for_own_side(target, known[1])
        if ability.against and self._has_passives and target.allegiance.serves != self.side:
            worth += self._set_off(ability, target)
        for effect in ability.effects:
            if type(effect) is effects.Push and effect.on == "target":
                worth += self._pushing(ability, effect.cells, target)
        return worth

    def ground_harm(self, cell: Cell, victim: Creature) -> float:
        """The harm that a cell's hazard would do to a creature that stays there."""
        tile = self.view.terrain[cell]
        if not tile.hazard or victim.profile.speed.fly:
            return 0.0
        return self.harm(victim, Ability(f"the {tile.name}", effects=tile.hazard), victim)

    def trap_harm(self, kind: str, victim: Creature) -> float:
        blow = Ability(f"the trap {kind}", effects=self.view.rules.traps[kind].effects)
        return 0.0 if victim.profile.speed.fly else self.harm(victim, blow, victim)

    def _pushing(self, ability: Ability, cells: int, target: Creature) -> float:
        """The worth of pushing a target on to a trap or a hazard, or out of a zone.

        Hazards and zones count only if the target has no turn left this round in which to walk
        back.
        """
        view, actor = self.view, self.actor
        if distance(actor.at, target.at) > ability.range:
            return 0.0
        way = pushed_along(view.terrain, {c.at for c in view.creatures}, target, actor.at, cells)
        if not way:
            return 0.0
        traps = [t.kind for at, t in view.query(Trap) if at in way and t.side != target.serves]
        harm = fsum(self.trap_harm(kind, target) for kind in traps)
        if target.id not in view.turns.waiting:
            harm += self.ground_harm(way[-1], target) - self.ground_harm(target.at, target)
            zones = [one.zone for one in view.objectives if self.duty.errand and one.zone]
            if any(target.at in zone and way[-1] not in zone for zone in zones):
                harm += self.estimates.threat(target).damage * self.stake(target)
        return self.estimates.of(actor, target, ability, 0).hit * self.for_own_side(target, harm)

    def for_own_side(self, creature: Creature, harm: float) -> float:
        harm *= _DECISIVE if creature.id in self.duty.marks else 1
        if creature.allegiance.serves != self.side:
            return harm * _MARKED if creature.id == self.bias.mark else harm
        return -harm * self.weights.friendly_fire if harm > 0 else -harm

    def _set_off(self, ability: Ability, target: Creature) -> float:
        """The worth of the passives that an attack may set off, from where it would be made."""
        rules, actor = self.view.rules, self.actor
        if distance(actor.at, target.at) > ability.range:
            *_, stand = actor.at, *ray(target.at, actor.at, ability.range)
            actor = replace(actor, at=Position(*stand))
        level = self.light.item(target.at.y, target.at.x)
        estimate = self.estimates.of(actor, target, ability, concealment(actor, target, level))
        drop = estimate.chance_to_drop(target.health.current)
        moments: list[tuple[Creature, Passive, float]] = [
            (target, "hit", 1 - drop),
            (target, "damaged", (1 - drop) * (estimate.damage > 0)),
            (target, "falls", drop),
            (actor, "kills", drop),
        ]
        others = [c for c in (*self.allies, *self.foes) if c.id not in (actor.id, target.id)]
        worth = 0.0
        for owner, when, chance in moments:
            enemy = target if owner is actor else actor
            for passive in passives_of(rules, owner, when) if chance else ():
                found = reached_by_passive(
                    rules, self.view.terrain, [actor, *others], owner, passive, enemy
                )
                for one in found or ():
                    worth += chance * self.for_own_side(one, self.harm(owner, passive, one))
        return estimate.hit * worth

    def harm(self, user: Creature, ability: Ability, target: Creature, seen: bool = True) -> float:
        if self.view.rules.ruleset.plugins:
            ability = in_plain_effects(self.view.rules, ability, user, target)
        level = self.light.item(target.at.y, target.at.x) if seen else UNSEEN
        concealed = concealment(user, target, level) if ability.against else 0
        estimate = self.estimates.of(user, target, ability, concealed)
        threat, weights = self.estimates.threat(target), self.weights
        health, damage = target.health.current, estimate.damage
        stake = self.stake(target)
        felled = weights.drop * threat.damage
        if damage > 0:
            drop = estimate.chance_to_drop(target.health.current)
            harm = min(damage, health) * stake + drop * felled
        else:
            drop, healed = 0.0, min(-damage, target.health.maximum - health)
            harm = -weights.healing * (healed * stake + (felled if healed and not health else 0))
        if health and (len(ability.effects) > 1 or not damage):
            for effect in ability.effects:
                if isinstance(effect, effects.TargetEffect) and effect.on == "target":
                    harm += (1 - drop) * self.touch(effect, user, ability, target, threat, stake)
        return estimate.hit * harm

    def on_itself(self, ability: Ability) -> float:
        """The worth of what an ability does to its own user."""
        actor, worth = self.actor, 0.0
        for effect in ability.effects:
            if isinstance(effect, effects.TargetEffect) and effect.on == "self":
                threat = self.estimates.threat(actor)
                worth -= self.touch(effect, actor, ability, actor, threat, self.stake(actor))
                if isinstance(effect, effects.Heal) and actor.health.current < actor.health.maximum:
                    worth += self.weights.healing * 5
        return worth

    def price(self, ability: Ability) -> float:
        """What using an ability costs in energy, in limited uses and in damage to its user."""
        spent = self.weights.energy * (
            ability.energy + (2 if ability.uses else bool(ability.recharge))
        )
        return spent + self._recoil(ability)

    def _recoil(self, ability: Ability) -> float:
        damage = self_damage(ability)
        if not damage:
            return 0.0
        health = self.actor.health.current
        felled = self.weights.drop * self.estimates.threat(self.actor).damage * (damage >= health)
        return self.weights.friendly_fire * (min(damage, health) * self.stake(self.actor) + felled)

    def touch(
        self,
        effect: effects.TargetEffect,
        user: Creature,
        ability: Ability,
        target: Creature,
        threat: Threat,
        stake: float,
    ) -> float:
        """The harm of an effect that the estimate of damage leaves out."""
        kinds, borne = self.view.rules.statuses, target.statuses.active
        if isinstance(effect, effects.Inflict):
            kind = kinds[effect.status]
            if borne and any(status.kind in kind.cancels for status in borne):
                return 0.0
            present = borne and kind.keep != "stack" and any(s.kind == kind.name for s in borne)
            if present or not admits(target, kind):
                return 0.0
            turns = effect.turns or ability.duration or kind.turns
            status = Status(kind.name, turns, potency(user), effect.amount)
            return self._status(kind, status, target, threat, stake)
        if isinstance(effect, effects.Cure):
            cured = [
                s
                for s in borne
                if s.kind in effect.statuses or kinds[s.kind].group in effect.statuses
            ]
            return -fsum(self._status(kinds[s.kind], s, target, threat, stake) for s in cured)
        if isinstance(effect, effects.Restore):
            return -self.weights.energy * min(
                effect.energy, target.energy.maximum - target.energy.current
            )
        return 0.0

    def _status(
        self, kind: StatusKind, status: Status, bearer: Creature, threat: Threat, stake: float
    ) -> float:
        weights, kinds = self.weights, self.view.rules.statuses
        turns = 1 if kind.spent_by or not status.turns else status.turns
        lasts = (1 - _LATER_TURN**turns) / (1 - _LATER_TURN)
        if kind.save:
            lasts = 1 / (1 - _LATER_TURN * (1 - save_chance(bearer, kind.save)))
        harm = 0.0
        if tick := kind.over_time:
            amount = over_time(kind, status)
            if tick.kind == "healing":
                wounds = bearer.health.maximum - bearer.health.current
                return -weights.healing * min(amount * lasts, wounds) * stake
            doubled = any(
                kind.name in kinds[other.kind].doubles for other in bearer.statuses.active
            )
            harm = (
                weights.lingering * min(amount * (lasts + doubled), bearer.health.current) * stake
            )
        if kind.doubles:  # worth as much as the follow-up that somebody could make
            friends = self.allies if bearer.serves != self.side else self.foes
            ready = {name for friend in friends for name in self.estimates.threat(friend).inflicts}
            ticks = [over_time(kinds[name], status) for name in kind.doubles if name in ready]
            harm += weights.lingering * 0.5 * max(ticks, default=0) * stake
        if kind.absorbs:
            harm -= (
                weights.boon * 0.6 * status.amount * (5 if kind.absorbs == "half" else 1) * stake
            )

        share = 0.35 * len(kind.each_turn)
        if kind.abilities:
            changed = with_statuses(self.view.rules, bearer, [status])
            share -= max(_ANY_ABILITY, self.estimates.threat(changed).damage / threat.damage - 1)
        for flag in kind.flags:
            share += _FLAG_SHARES.get(flag, 0)
            if flag == ("silenced" if threat.magical else "no-attacks"):
                share += 0.8
            elif flag in ("no-movement", "half-speed") and threat.reach < 3:
                share += 0.15
        for modifier in kind.modifiers:
            if modifier.stat != "precision" or self.view.rules.hit_die:
                amount = scaled(modifier.amount, modifier.per_potency, status.potency)
                share += _STAT_SHARES.get(modifier.stat, 0) * amount
        weight = weights.control if share > 0 else weights.boon
        return harm + 2 * weight * min(share, 1.5) * threat.damage * lasts
