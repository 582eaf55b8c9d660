"""An agent that plans each turn as a place to stand and the best that can be done from there."""

from collections.abc import Sequence

import numpy as np

from ...components.content import effects
from ...components.content.temperaments import Temperament
from ...components.record import Cell
from ...engine import Action, Creature, EndTurn, Move, Offer, Reason, Use, View
from ...systems.movement.geometry import distance, neighbourhood
from ..base import Agent
from ..scouting import Scout, follow, way_to
from .answers import rate_answers
from .ground import Ground, survey
from .shots import Shot, shots_of
from .weights import Weights, tuned_weights
from .worth import Appraiser

_USUAL = Temperament("tactician")
_MOST_REASONS = 5
_WORTH_MOVING = 0.3
_SLOW_MARCH = 4


class Tactician(Agent):
    """Weighs whole turns: focuses fire, keeps to cover and the dark, and saves what it may need."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.weights: Weights = tuned_weights()
        self.temperament, self.post = _USUAL, (0, 0)
        self.mark = 0
        """The id of an enemy to go for before the others."""
        self.scout: Scout | None = None
        self.worth_of_choice = 0.0
        """What its last action could be expected to do to creatures, for good or ill."""
        self._judge: Appraiser | None = None
        self._settled: object = None
        self._reasons: list[Reason] = []
        self._passed_over: Sequence[Shot] = ()

    def choose(self, view: View) -> Action:
        actor = view.actor
        self._reasons, self._passed_over, self.worth_of_choice = [], (), 0.0
        if actor is None:
            return view.legal_actions[0]
        if self.scout is None or not self.scout.follows(view):
            self.scout = Scout(view, self.random)
        self.scout.observe(view)
        judge = self._judge = Appraiser(view, actor, self.weights, self.mark, self._judge)
        # Two careful sides would wait each other out, so care wears off while nothing happens.
        patience = max(0.0, 1 - self.scout.quiet_rounds / self.weights.patience)
        if isinstance(view.decision, Offer):
            self._reasons = sorted(rate_answers(judge, patience), key=lambda r: -r.score)
            self.worth_of_choice = self._reasons[0].score
        else:
            self._reasons.insert(0, self._in_turn(judge, self.scout, patience))
        return self._reasons[0].action

    def explain(self) -> Sequence[Reason]:
        chosen = [reason.action for reason in self._reasons]
        others = [Reason(_use(shot), shot.worth, "also weighed") for shot in self._passed_over]
        return (self._reasons + [r for r in others if r.action not in chosen])[:_MOST_REASONS]

    def twin(self) -> "Tactician":
        """A plain tactician that knows what this one does, and can play on without changing it."""
        twin = Tactician(0)
        twin.weights, twin.temperament, twin.post = self.weights, self.temperament, self.post
        twin.scout, twin._settled = self.scout and self.scout.copy(), self._settled
        return twin

    def worth_of(self, view: View, action: Action) -> float:
        """What `worth_of_choice` would be, had it chosen this in its turn."""
        shots = shots_of(Appraiser(view, view.actor, self.weights), False) if view.actor else []
        return next((shot.worth * shot.direct for shot in shots if _use(shot) == action), 0.0)

    def _in_turn(self, judge: Appraiser, scout: Scout, patience: float) -> Reason:
        view, actor = judge.view, judge.actor
        if "prone" in actor.statuses.flags and (stand := _doing(view, effects.StandUp)):
            return Reason(stand, 1, "gets up")
        if self._has_lost(judge) and (escape := _escape(view, actor)):
            return Reason(escape, 1, "flees a lost fight")
        shots = self._passed_over = shots_of(judge, impatient=not patience)
        shot = _best_from_here(view, shots)
        situation = (view.round, actor.id, actor.at, actor.actions.acted, len(judge.foes))
        if situation != self._settled and "fleeing" not in actor.statuses.flags:
            if judge.foes:
                move = self._take_ground(judge, shots, shot, patience)
            else:
                move = self._hunt(judge, scout, shot, patience)
            if move:
                if isinstance(move.action, Move) and judge.foes:
                    self._settled = (*situation[:2], move.action.to, *situation[3:])
                return move
            if not shot:
                self._settled = situation
        if shot:
            self.worth_of_choice = shot.worth * shot.direct
            return Reason(_use(shot), shot.worth, "the best from here")
        if judge.foes and patience and not actor.actions.acted and (guard := _guard(view)):
            return Reason(guard, 0.1, "has nothing better than to Defend")
        return Reason(EndTurn(), 0, "has nothing more worth doing")

    def _take_ground(
        self, judge: Appraiser, shots: list[Shot], shot: Shot | None, patience: float
    ) -> Reason | None:
        """A move, if one should come before anything that it could do from here."""
        view, actor, weights = judge.view, judge.actor, self.weights
        panics = 100 * actor.health.current < self.temperament.panics_below * actor.health.maximum
        ground = survey(judge, shots, patience * self.temperament.caution / 100 + 3 * panics)
        if ground is None:
            return None
        offence = ground.offence
        most = offence[offence.argmax()]
        if shot and offence[0] and offence[0] >= 0.85 * most and not panics:
            return None  # it can still move once it has acted
        score = ground.safety + offence - weights.step * ground.gaps_to(actor.at)
        if panics:
            score = ground.safety + sum(ground.gaps_to(foe.at) for foe in judge.foes)
        elif not most and (way := _way_to_the_fight(judge, shots)):
            speed = max(actor.statuses.speeds)
            doors = [at for at in way[:speed] if view.terrain[at].opaque]
            if doors and self._may_go(way[0]) and (onward := follow(view, way)):
                return Reason(onward, 1, "makes for a door")
            waypoint = way[min(len(way), speed * view.rules.budget.moves(actor) + 1) - 1]
            prowess = judge.estimates.prowess(actor)
            eagerness = weights.approach if prowess.reach > 2 else weights.melee_approach
            score -= eagerness * prowess.damage / max(1, speed) * ground.gaps_to(waypoint)
        if (leash := self.temperament.leash) is not None:
            score -= 1000 * np.maximum(0, ground.gaps_to(self.post) - leash - 0.5)
        return self._best_cell(ground, score)

    def _best_cell(self, ground: Ground, score: np.ndarray) -> Reason | None:
        best = int(score.argmax())
        gain = float(score[best] - score[0])
        if gain < _WORTH_MOVING:
            return None
        return Reason(
            ground.move_to(best), gain, "to strike" if ground.offence[best] else "for position"
        )

    def _may_go(self, cell: Cell) -> bool:
        leash = self.temperament.leash
        return leash is None or distance(cell, self.post) < leash

    def _hunt(
        self, judge: Appraiser, scout: Scout, shot: Shot | None, patience: float
    ) -> Reason | None:
        view, actor = judge.view, judge.actor
        if shot and shot.ability.against is None and shot.cost.slot in ("", "free"):
            return None
        if actor.actions.acted and actor.actions.engaged > 1:
            return None  # it has struck and drawn back out of sight, and should stay there
        if not view.legal_actions.moves() and not _at_a_door(view):
            return None
        if self.temperament.leash is not None:
            way = way_to(view, self.post) if actor.at != self.post else []
        elif shot and shot.ability.against and patience:
            return None
        else:
            way = scout.way_onward(view)
            if patience and len(judge.allies) > 1:
                way = self._in_column(judge, way)
        onward = follow(view, way)
        return Reason(onward, 1, "looks for the enemy") if onward else None

    def _in_column(self, judge: Appraiser, way: list[Cell]) -> list[Cell]:
        """As much of a way as keeps it near enough to the others to be helped."""
        others = [
            a.at for a in judge.allies if a is not judge.actor and not a.allegiance.needs_command
        ]
        if not way or not others:
            return way
        last = max(others, key=lambda at: distance(at, way[-1]))
        allowed = max(self.weights.column, distance(judge.actor.at, last))
        if distance(judge.actor.at, way[-1]) >= distance(last, way[-1]):
            return way
        too_far = (n for n, at in enumerate(way) if distance(at, last) > allowed)
        # Each could take another for the last, so nobody stops altogether.
        return way[: max(next(too_far, len(way)), 0 if judge.actor.actions.moved else _SLOW_MARCH)]

    def _has_lost(self, judge: Appraiser) -> bool:
        if not (judge.view.terrain.has_exit and judge.foes):
            return False

        def strength(creatures: list[Creature]) -> float:
            damage = sum(judge.estimates.prowess(creature).damage for creature in creatures)
            return (damage * sum(creature.health.current for creature in creatures)) ** 0.5

        health = judge.actor.health
        panics = 100 * health.current < self.temperament.panics_below * health.maximum
        return panics or 100 * strength(judge.allies) < self.temperament.flees_below * strength(
            judge.foes
        )


def _use(shot: Shot) -> Use:
    return Use(shot.ability.name, shot.at and (shot.at[0], shot.at[1]))


def _best_from_here(view: View, shots: list[Shot]) -> Shot | None:
    best: dict[str, Shot] = {}
    legal, at = view.legal_actions, view.actor.at if view.actor else (0, 0)
    for shot in shots:
        if shot.cost.slot not in best:
            too_far = shot.at and shot.range and distance(at, shot.at) > shot.range
            if not too_far and _use(shot) in legal:
                best[shot.cost.slot] = shot
    whole = best.pop("all", None)
    if whole and whole.worth > sum(shot.worth * shot.times for shot in best.values()):
        return whole
    # What costs little readies or weakens, so it goes before the attacks that gain by it.
    for slot in ("", "free"):
        if slot in best and not best[slot].ability.trigger:
            return best[slot]
    return next(iter(best.values()), None)


def _way_to_the_fight(judge: Appraiser, shots: list[Shot]) -> list[Cell]:
    """Empty if it is near enough already."""
    view, actor = judge.view, judge.actor
    reach = judge.estimates.prowess(actor).reach
    for foe in sorted(
        judge.foes, key=lambda foe: (foe.id != judge.mark, distance(actor.at, foe.at))
    ):
        if actor.actions.acted and reach > 2 and actor.actions.engaged > 1:
            return []
        if way := way_to(view, foe.at):
            return way
    return []


def _at_a_door(view: View) -> bool:
    beside = neighbourhood(view.actor.at) if view.actor else frozenset()
    return any(view.terrain[at].opaque for at in view.terrain.fixtures_among(beside, "hand"))


def _doing(view: View, effect: type) -> Use | None:
    abilities = view.abilities
    for action in view.legal_actions.parts()[0]:
        if isinstance(action, Use) and effect in map(type, abilities[action.ability].effects):
            return action
    return None


def _gaining(view: View, flag: str) -> Use | None:
    """A legal use of an ability that gives its user a status with this flag."""
    abilities, kinds = view.abilities, view.rules.statuses
    for action in view.legal_actions.parts()[0]:
        for effect in abilities[action.ability].effects if isinstance(action, Use) else ():
            if isinstance(effect, effects.Inflict) and flag in kinds[effect.status].flags:
                return action if isinstance(action, Use) and action.at is None else None
    return None


def _guard(view: View) -> Use | None:
    return _gaining(view, "guarding")


def _escape(view: View, actor: Creature) -> Action | None:
    if view.terrain[actor.at].exit:
        return _gaining(view, "fleeing")
    exits = [(x, y) for y, x in np.argwhere(view.terrain.layer("exit")).tolist()]
    free = [at for at in exits if not view.creature_at(at)]
    return (
        follow(view, way_to(view, min(free, key=lambda at: distance(actor.at, at))))
        if free
        else None
    )
