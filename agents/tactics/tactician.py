"""An agent that plans each turn as a place to stand and the best that can be done from there."""

from collections.abc import Sequence

from ...components.content import effects
from ...components.content.vocabulary import Flag
from ...engine import Action, Creature, EndTurn, Move, Offer, Reason, Use, View
from ..base import Agent
from ..errands import HOLD, NO_DUTY, Duty, duty_of
from ..gear import change_of_gear
from ..scouting import Scout, off_the_hazard
from .answers import rate_answers
from .candidates import Candidate, best_from_here, candidates_of
from .manoeuvres import Nature, at_a_door, has_lost, hunt, take_ground, toward_an_exit
from .weights import NO_BIAS, Weights, tuned_weights
from .worth import Appraiser

_USUAL = Nature()
_MOST_REASONS = 5


class Tactician(Agent):
    """Weighs whole turns: focuses fire, keeps to cover and the dark, and saves what it may need."""

    def __init__(self, seed: int | None = None, objectives: bool = True) -> None:
        """With `objectives=False` the agent only fights: a baseline for playing to objectives."""
        super().__init__(seed)
        self.heeds_objectives = objectives
        self.weights: Weights = tuned_weights()
        self.nature = _USUAL
        self.bias = NO_BIAS
        self.scout: Scout | None = None
        self.worth_of_choice = 0.0
        """The expected worth of the last chosen action's direct effects on creatures."""
        self._judge: Appraiser | None = None
        self._settled: object = None
        self._reasons: list[Reason] = []
        self._passed_over: Sequence[Candidate] = ()
        self._stays = False
        """Whether the actor is kept from moving in this decision."""
        self._is_obliged = False
        """Whether the last action was taken without weighing others, as getting up is."""

    def choose(self, view: View) -> Action:
        actor = view.actor
        self._reasons, self._passed_over, self.worth_of_choice = [], (), 0.0
        self._is_obliged = False
        if actor is None:
            return view.legal_actions.listed[0]
        if self.scout is None or not self.scout.follows(view):
            self.scout = Scout(view, self.random)
        self.scout.observe(view)
        duty = self._duty(view, actor)
        # Two cautious sides would wait for each other, so caution wears off in quiet rounds.
        patience = max(0.0, 1 - self.scout.quiet_rounds / self.weights.patience)
        if patience and duty.errand and duty.errand.meanwhile:
            duty = duty._replace(errand=duty.errand.meanwhile)
        judge = self._judge = Appraiser(view, actor, self.weights, self.bias, self._judge, duty)
        if duty.careful or (duty.errand and not judge.foes and not duty.hurried):
            patience = 1.0  # the side has no need to find the enemy
        elif duty.hurried:
            patience = 0.0
        if isinstance(view.decision, Offer):
            self._reasons = sorted(rate_answers(judge, patience), key=lambda r: -r.score)
            self.worth_of_choice = self._reasons[0].score
        elif obligation := self._obligation(judge):
            self._reasons, self._is_obliged = [obligation], True
        else:
            self._reasons = [self._in_turn(judge, self.scout, patience)]
        return self._reasons[0].action

    def explain(self) -> Sequence[Reason]:
        if len(self._reasons) != 1 or self._judge is None:
            return self._reasons[:_MOST_REASONS]
        (chosen,), legal = self._reasons, self._judge.view.legal_actions
        # List only the chosen kind of action: a move's score is its gain over staying put, which
        # does not compare with an ability's worth.
        if isinstance(chosen.action, Move):
            others = self._judge.cells_weighed() if self._judge.cells_weighed else []
        else:
            usable = [candidate for candidate in self._passed_over if candidate.use in legal]
            others = [
                Reason(candidate.use, candidate.worth, "could also be used from here")
                for candidate in usable
            ]
        return [chosen, *(other for other in others if other.action != chosen.action)][
            :_MOST_REASONS
        ]

    def __getstate__(self) -> dict[str, object]:
        """Leave out the appraiser, whose caches are keyed by `id` and so cannot be copied."""
        return {**vars(self), "_judge": None}

    def twin(self) -> "Tactician":
        """A plain tactician with this one's memory, which can play on without changing this one."""
        twin = Tactician(0, self.heeds_objectives)
        twin.learn_from(self)
        return twin

    def learn_from(self, other: "Tactician") -> None:
        self.weights, self.nature = other.weights, other.nature
        self.scout, self._settled = other.scout and other.scout.copy(), other._settled

    def worth_of(self, view: View, action: Action) -> float:
        """What `worth_of_choice` would be if the tactician chose this action in its turn."""
        return next((s.worth * s.direct for s in self._candidates(view) if s.use == action), 0.0)

    def worthwhile_abilities(self, view: View) -> list[str]:
        """The names of the abilities that are worth using, the best first."""
        return list(dict.fromkeys(candidate.ability.name for candidate in self._candidates(view)))

    def _candidates(self, view: View) -> list[Candidate]:
        if not (actor := view.actor):
            return []
        return candidates_of(
            Appraiser(view, actor, self.weights, duty=self._duty(view, actor)), False
        )

    def _duty(self, view: View, actor: Creature) -> Duty:
        return duty_of(view, actor) if self.heeds_objectives else NO_DUTY

    def _obligation(self, judge: Appraiser) -> Reason | None:
        view, actor = judge.view, judge.actor
        if "prone" in actor.statuses.flags and (stand := _doing(view, effects.StandUp)):
            return Reason(stand, 1, "gets up")
        if judge.duty.deed:
            return Reason(judge.duty.deed, 1, "serves an objective")
        if change := change_of_gear(view, actor):
            return Reason(change, 1, "has something better stowed")
        if not judge.duty.errand and has_lost(judge, self.nature):
            at_exit = view.terrain[actor.at].exit
            if escape := _gaining(view, "fleeing") if at_exit else toward_an_exit(view, actor):
                return Reason(escape, 1, "flees a lost fight")
        return None

    def _in_turn(self, judge: Appraiser, scout: Scout, patience: float) -> Reason:
        view, actor = judge.view, judge.actor
        shunned, candidates = self.nature.temperament.shuns, candidates_of(judge, not patience)
        candidates = self._passed_over = [c for c in candidates if c.ability.name not in shunned]
        candidate = best_from_here(view, candidates)
        # Once a cell is chosen, reconsider only after the actor acts, or foes come or go.
        situation = (
            view.round,
            actor.id,
            actor.at,
            actor.actions.acted,
            len(judge.foes),
            judge.duty.errand,
        )
        is_settled = situation == self._settled or (self._stays and not at_a_door(view, actor))
        if not is_settled and "fleeing" not in actor.statuses.flags:
            if judge.foes:
                move = take_ground(judge, self.nature, candidates, candidate, patience)
            else:
                move = hunt(judge, self.nature, scout, candidate, patience)
            if move:
                if isinstance(move.action, Move) and judge.foes:
                    self._settled = (*situation[:2], move.action.to, *situation[3:])
                return move
            if not candidate:
                self._settled = situation
        if candidate:
            self.worth_of_choice = candidate.worth * candidate.direct
            early = candidate.cost.slot in ("", "free")
            return Reason(
                candidate.use, candidate.worth, "costs little" if early else "the best from here"
            )
        errand = judge.duty.errand
        must_stay = errand and errand.urgency >= HOLD and actor.at in errand.zone
        if not must_stay and (away := off_the_hazard(view)):
            return Reason(away, 1, "steps off a hazard")
        if (
            judge.foes
            and patience
            and not actor.actions.acted
            and (guard := _gaining(view, "guarding"))
        ):
            return Reason(guard, 0.1, "has nothing better than to Defend")
        return Reason(EndTurn(), 0, "has nothing more worth doing")


def _doing(view: View, effect: type) -> Use | None:
    abilities = view.abilities
    for action in view.legal_actions.listed:
        if isinstance(action, Use) and effect in map(type, abilities[action.ability].effects):
            return action
    return None


def _gaining(view: View, flag: Flag) -> Use | None:
    """A legal use of an ability that gives its user a status with this flag."""
    abilities, kinds = view.abilities, view.rules.statuses
    for action in view.legal_actions.listed:
        for effect in abilities[action.ability].effects if isinstance(action, Use) else ():
            if isinstance(effect, effects.Inflict) and flag in kinds[effect.status].flags:
                return action if isinstance(action, Use) and action.at is None else None
    return None
