"""Playing by the network alone, with the tactician as an adviser."""

from math import log
from typing import NamedTuple

import numpy as np

from ...components.content.objectives import Hold
from ...components.content.vocabulary import Mode
from ...engine import Action, Move, Turn, Use, View
from ..errands import HOLD
from ..features.actions import Actions, is_idle
from ..features.creatures import CELL, CREATURE, Field
from ..features.fight import fight_row
from ..features.kernels import Floats
from ..tactics import Tactician
from ..tactics.worth import Appraiser
from .network import INPUTS, Position, Weights, context_of, scores_of, value_of

_ADVISED, _NEAR_ADVICE, _SHARE = range(len(CELL), INPUTS["moves"])
_CANDIDATE_AIMS = 4


class Options(NamedTuple):
    """What the network chooses among: first the `uses`, and then a move to each of the `cells`."""

    uses: list[Action]
    """Every option that is not a move, including ending the turn."""
    cells: dict[int, Mode]
    width: int
    position: Position
    use_rows: Floats
    move_rows: Floats
    advice: int
    """The index of the option that the tactician chose."""

    def action(self, number: int) -> Action:
        if number < len(self.uses):
            return self.uses[number]
        cell, mode = list(self.cells.items())[number - len(self.uses)]
        return Move((cell % self.width, cell // self.width), mode)


class Verdict(NamedTuple):
    options: Options
    chances: Floats
    value: float

    @property
    def best(self) -> int:
        """The index of the best option. Moves compete as one, with their summed probability."""
        chances, count = self.chances, len(self.options.uses)
        use, moves = int(chances[:count].argmax()), chances[count:]
        return count + int(moves.argmax()) if len(moves) and moves.sum() > chances[use] else use

    def likeliest(self, most: int) -> list[tuple[Action, float]]:
        """Up to `most` actions with their probabilities, the best first.

        A move absorbs the probabilities of the moves to the four cells beside its own.
        """
        options, best = self.options, self.best
        count, chances = len(options.uses), self.chances.copy()
        y, x = np.divmod(np.fromiter(options.cells, np.int64), options.width)
        found, number = [], best
        while len(found) < most and (chance := float(chances[number])):
            if number >= count:
                place, moves = number - count, chances[count:]
                near = abs(x - x[place]) + abs(y - y[place]) <= 1
                chance, moves[near] = float(moves[near].sum()), 0
            chances[number] = 0
            found.append((options.action(number), chance))
            number = int(chances.argmax())
        return found


def position_of(field: Field) -> Position:
    rows = field.rows if len(field.rows) else np.zeros((1, len(CREATURE)), np.float32)
    return Position(np.array(fight_row(field), np.float32), rows)


def expected_result(weights: Weights, view: View) -> float:
    if outcome := view.outcome:
        return 0.0 if outcome.winner is None else 1.0 if outcome.winner == view.side else -1.0
    return float(np.tanh(value_of(weights, position_of(Field(view)))))


class Policy(Tactician):
    def __init__(self, seed: int | None, network: Weights) -> None:
        super().__init__(seed)
        self.network = network
        self._moved: object = None

    def choose(self, view: View) -> Action:
        verdict = self.weigh(view)
        if not isinstance(verdict, Verdict):
            return verdict
        return self.commit(view, verdict.options.action(verdict.best))

    def weigh(self, view: View) -> Verdict | Action:
        """The network's verdict, or simply the action if the network has nothing to decide."""
        options = self.options(view)
        if not isinstance(options, Options):
            self._moved = self._moved if type(options) is Move else None
            return options
        weights, position = self.network, options.position
        context = context_of(weights, position)
        scores = scores_of(weights, "uses", options.use_rows, context)
        if options.cells:
            moves = scores_of(weights, "moves", options.move_rows, context)
            scores = np.concatenate((scores, moves + options.move_rows[:, _SHARE]))
        chances = np.exp(scores - scores.max())
        value = np.tanh(value_of(weights, position, context))
        return Verdict(options, chances / chances.sum(), float(value))

    def commit(self, view: View, action: Action) -> Action:
        """Record whether the chosen action is a move, and return the action."""
        if type(view.decision) is Turn:
            self._moved = _situation(view) if type(action) is Move else None
        return action

    def fork(self) -> "Policy":
        """A copy of this policy, with its memory, that can play on without changing it."""
        twin = Policy(0, self.network)
        twin.learn_from(self)
        twin._moved = self._moved
        return twin

    def options(self, view: View) -> Options | Action:
        # Until the actor acts or meets someone, two moves achieve no more than one longer move.
        self._stays = self._moved == _situation(view)
        advice, judge = Tactician.choose(self, view), self._judge
        if view.actor is None or judge is None or self._is_obliged:
            return advice
        is_led = type(view.decision) is Turn and self._is_led(judge)
        if is_led and (type(advice) is Move or not judge.foes):
            return advice
        cells = dict[int, Mode]()
        if not is_led and (not self._stays or type(advice) is Move):
            for mode, run in view.legal_actions.moves():
                cells |= dict.fromkeys(run, mode)
        uses, aims = self._listed_uses(judge, advice), self._advised_aims(view, advice)
        if len(uses) == 1 and not (cells or aims):
            return uses[0]

        actions, shunned = Actions(field := Field(view)), self.nature.temperament.shuns
        aims += [use for use in actions.likely_aims() if use.ability not in shunned]
        uses, width = list(dict.fromkeys(uses + aims)), view.terrain.width
        use_rows = np.concatenate((actions.rows(uses), self._advice_on(view, uses, advice)), 1)
        move_rows = _move_rows(actions, judge, cells, advice)
        if type(advice) is Move:
            number = len(uses) + int(move_rows[:, _ADVISED].argmax())
        else:
            number = uses.index(advice)
        return Options(uses, cells, width, position_of(field), use_rows, move_rows, number)

    def _listed_uses(self, judge: Appraiser, advice: Action) -> list[Action]:
        abilities = judge.view.rules.repertoire(judge.actor.profile).by_name
        shunned = self.nature.temperament.shuns
        return [
            use
            for use in judge.view.legal_actions.listed
            if type(use) is not Use
            or use == advice
            or not (is_idle(abilities[use.ability]) or use.ability in shunned)
        ]

    def _advised_aims(self, view: View, advice: Action) -> list[Use]:
        """The tactician's choice if it uses an ability, and its best few uses aimed at a cell."""
        aimed = [c.use for c in self._passed_over if c.ability.target == "cell"]
        legal = [use for use in aimed[:_CANDIDATE_AIMS] if use in view.legal_actions]
        return [advice, *legal] if type(advice) is Use else legal

    def _advice_on(self, view: View, uses: list[Action], advice: Action) -> Floats:
        """A row of the USE_ADVICE columns for each use."""
        worths: dict[Action, float] = {reason.action: reason.score for reason in self._reasons}
        if type(view.decision) is Turn:
            worths = {candidate.use: candidate.worth for candidate in reversed(self._passed_over)}
        best = max([1.0, *worths.values()])
        notes = [
            (use == advice, (worth := worths.get(use, 0.0)) / (abs(worth) + 15), worth / best)
            for use in uses
        ]
        return np.array(notes, np.float32).clip(-1)

    def _is_led(self, judge: Appraiser) -> bool:
        """Whether the tactician picks the moves, as they depend on what the network never saw."""
        view, duty, temperament = judge.view, judge.duty, self.nature.temperament
        if temperament.leash is not None or self.nature.panics(judge.actor):
            return True
        if view.rules.ruleset.plugins or view.traps or "fleeing" in judge.actor.flags:
            return True
        if all(type(one.objective) is Hold for one in view.objectives):
            is_quiet = self.scout is not None and self.scout.quiet_rounds >= self.weights.patience
            return is_quiet and not judge.foes
        return duty.careful or not judge.foes or bool(duty.errand and duty.errand.urgency >= HOLD)


def _move_rows(
    actions: Actions, judge: Appraiser, cells: dict[int, Mode], advice: Action
) -> Floats:
    rows = np.empty((len(cells), INPUTS["moves"]), np.float32)
    if cells:
        flat, width = np.fromiter(cells, np.int64, len(cells)), judge.view.terrain.width
        goal = advice.to if type(advice) is Move else judge.actor.at
        gaps = np.hypot(flat % width - goal[0], flat // width - goal[1])
        rows[:, : len(CELL)] = actions.cells(flat)
        rows[:, _ADVISED], rows[:, _SHARE] = gaps == 0, -log(len(cells))
        rows[:, _NEAR_ADVICE] = 2 / (2 + gaps) if type(advice) is Move else 0
    return rows


def _situation(view: View) -> object:
    return view.round, view.actor and view.actor.id, len(view.enemies)
