"""Where to go: into position, after an unseen enemy, or out of a lost fight."""

from functools import partial
from math import fsum
from statistics import fmean

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...components.content.objectives import Zone
from ...components.content.temperaments import Temperament
from ...components.content.vocabulary import NORMAL
from ...components.record import Cell
from ...engine import Action, Creature, Move, Reason, View
from ...engine.rules import Paths, distance, footing, neighbourhood
from ..errands import HOLD, RUN, Errand, way_into
from ..scouting import Scout, follow, is_hazard, way_to, work_a_lever
from .candidates import Candidate
from .ground import Ground, survey
from .worth import Appraiser

_WORTH_MOVING = 0.3
_NEARLY_AS_GOOD = 0.85
_PANIC, _CAREFUL = 3, 3
_OFF_THE_LEASH = 1000


class Nature(Struct, frozen=True):
    temperament: Temperament = Temperament("tactician")
    post: Cell = (0, 0)

    def panics(self, actor: Creature) -> bool:
        return 100 * actor.health.current < self.temperament.panics_below * actor.health.maximum


def take_ground(
    judge: Appraiser,
    nature: Nature,
    candidates: list[Candidate],
    candidate: Candidate | None,
    patience: float,
) -> Reason | None:
    """With enemies in sight: a move, if one should come before `candidate`, the best from here."""
    view, actor, weights = judge.view, judge.actor, judge.weights
    panics, leash = nature.panics(actor), nature.temperament.leash
    duty, caution = judge.duty, patience * nature.temperament.caution / 100 + _PANIC * panics
    errand = duty.errand
    urgent = errand is not None and errand.urgency >= HOLD
    ground = survey(judge, candidates, caution + _CAREFUL * (duty.careful and not urgent))
    if ground is None:
        return None
    offence = ground.offence
    most = offence[offence.argmax()]
    # Where a turn may be spent on two moves, a runner must go before it acts.
    hastens = errand and errand.urgency >= RUN and view.rules.budget.moves(actor) > 1
    runs = panics or ground.urge > most or hastens
    if candidate and offence[0] and offence[0] >= _NEARLY_AS_GOOD * most and not runs:
        return None  # the actor can still move after acting

    score = ground.safety + offence - weights.step * ground.gaps_to(actor.at)
    if panics:
        score = ground.safety + sum(ground.gaps_to(foe.at) for foe in judge.foes)
    elif not (most or duty.careful or (errand and errand.urgency >= RUN)) and (
        way := _way_to_the_fight(judge)
    ):
        speed = max(actor.statuses.speeds)
        shut = any(view.terrain[at].opaque for at in way[:speed])
        may_go = leash is None or distance(way[0], nature.post) < leash
        if shut and may_go and (onward := follow(view, way)):
            return Reason(onward, 1, "makes for a door")
        waypoint = way[min(len(way), speed * view.rules.budget.moves(actor) + 1) - 1]
        threat = judge.estimates.threat(actor)
        eagerness = weights.approach if threat.reach > 2 else weights.melee_approach
        score -= eagerness * threat.damage / max(1, speed) * ground.gaps_to(waypoint)
    if errand and not panics and (leash is None or urgent):
        way = way_into(view, errand.zone)
        shut = any(view.terrain[at].opaque for at in way[: max(actor.statuses.speeds)])
        if urgent and shut and (onward := follow(view, way)):
            return Reason(onward, 1, "makes for a door")
        score += _pull(judge, ground, errand, way)
        leash = None
    if not most and not duty.careful and _is_cut_off(judge) and (pull := work_a_lever(view)):
        return Reason(pull, 1, "opens a way")
    if any(lean := judge.bias.lean):
        y, x = np.divmod(ground.cells, ground.width)
        score += lean[0] * x + lean[1] * y
    if leash is not None:
        score -= _OFF_THE_LEASH * np.maximum(0, ground.gaps_to(nature.post) - leash - 0.5)

    best = int(score.argmax())
    if score[best] - score[0] < _WORTH_MOVING:
        return None
    judge.cells_weighed = partial(_best_cells, ground, score)
    return _move_to(ground, score, best)


def _is_cut_off(judge: Appraiser) -> bool:
    view, errand = judge.view, judge.duty.errand
    if not view.terrain.board.levers:
        return False
    if errand:
        return judge.actor.at not in errand.zone and not way_into(view, errand.zone)
    return bool(judge.foes) and not any(way_to(view, foe.at) for foe in judge.foes)


def _pull(judge: Appraiser, ground: Ground, errand: Errand, way: list[Cell]) -> NDArray[np.float64]:
    """The worth of each cell for an errand: for being in its zone, and for being on the way."""
    actor, (left, top), (right, bottom) = judge.actor, errand.zone.first, errand.zone.last
    speed, (y, x) = max(1, *actor.statuses.speeds), np.divmod(ground.cells, ground.width)
    gaps = np.maximum.reduce([left - x, x - right, top - y, y - bottom, 0 * x])
    farthest = speed * judge.view.rules.budget.moves(actor)
    ahead = ground.gaps_to(way[farthest]) if len(way) > farthest else gaps
    # An errand serves the whole side, so scale it by the mean threat, not by the actor's own.
    everyone = (*judge.allies, *judge.foes)
    turn = fmean(judge.estimates.threat(c).damage * judge.stake(c) for c in everyone)
    return errand.urgency * turn * ((gaps == 0) - ahead / speed)


def _move_to(ground: Ground, score: NDArray[np.float64], place: int) -> Reason:
    why = "to strike" if ground.offence[place] else "for position"
    return Reason(ground.move_to(place), float(score[place] - score[0]), why)


def _best_cells(ground: Ground, score: NDArray[np.float64]) -> list[Reason]:
    return [_move_to(ground, score, place) for place in np.argsort(-score)[:6].tolist() if place]


def _has_struck(actor: Creature) -> bool:
    return actor.actions.acted and actor.actions.engaged > 1


def _way_to_the_fight(judge: Appraiser) -> list[Cell]:
    actor = judge.actor
    if _has_struck(actor) and judge.estimates.threat(actor).reach > 2:
        return []  # a shooter that has shot is near enough
    marks = judge.duty.marks | {judge.bias.mark}
    for foe in sorted(judge.foes, key=lambda f: (f.id not in marks, distance(actor.at, f.at))):
        if way := way_to(judge.view, foe.at):
            return way
    return []


def hunt(
    judge: Appraiser, nature: Nature, scout: Scout, candidate: Candidate | None, patience: float
) -> Reason | None:
    """With no enemy in sight: a move or a door, if that should come before `candidate`."""
    view, actor = judge.view, judge.actor
    if candidate and candidate.ability.against is None and candidate.cost.slot in ("", "free"):
        return None
    errand, roams = judge.duty.errand, nature.temperament.leash is None and not judge.duty.careful
    wants_out = _is_cut_off(judge) if errand else roams and scout.is_shut_in
    if wants_out and (pull := work_a_lever(view)):
        return Reason(pull, 1, "opens a way")
    if errand and (errand.urgency >= HOLD or nature.temperament.leash is None):
        way = way_into(view, errand.zone)
        if way or actor.at in errand.zone:
            onward = follow(view, way)
            if errand.urgency < HOLD and isinstance(onward, Move | None) and not actor.light.lit:
                onward = _out_of_the_light(view, actor, onward or Move(actor.at[:2]), errand.zone)
            return Reason(onward, 1, "makes for an objective") if onward else None
    if judge.duty.careful:
        onward = follow(view, scout.way_out_of_sight(view))
        return Reason(onward, 1, "keeps out of the way") if onward else None
    if _has_struck(actor):
        return None  # the actor has attacked and drawn back out of sight, so it stays
    if not view.legal_actions.moves() and not at_a_door(view, actor):
        return None
    if nature.temperament.leash is not None:
        way = way_to(view, nature.post) if actor.at != nature.post else []
    elif candidate and candidate.direct and candidate.ability.against and patience:
        return None
    else:
        way = scout.way_onward(view)
        way = _in_column(judge, way)
    onward = follow(view, way)
    if isinstance(onward, Move) and not actor.light.lit:
        onward = _out_of_the_light(view, actor, onward)
    return Reason(onward, 1, "looks for the enemy") if onward else None


def _out_of_the_light(
    view: View, actor: Creature, move: Move, post: Zone | None = None
) -> Move | None:
    """Redirect a move away from light, where an enemy in the dark would get the first blow.

    The new move is to a dark cell that is nearer the destination than the actor is, or is within
    `post`. None means that the actor should stay where it is.
    """
    light, width, gap = view.light, view.terrain.width, distance(actor.at, move.to)
    if light.item(move.to[1], move.to[0]) >= NORMAL:
        if actor.actions.moved:
            return None
        runs = view.legal_actions.moves()
        dark = [
            Move((c % width, c // width), m)
            for m, run in runs
            for c in run
            if light.item(c) < NORMAL
        ]
        dark = [one for one in dark if distance(one.to, move.to) < gap or (post and one.to in post)]
        dark = [one for one in dark if not is_hazard(view, one.to)]
        move = min(dark, key=lambda one: distance(one.to, move.to), default=move)
    return move if move.to != actor.at else None


def at_a_door(view: View, actor: Creature) -> bool:
    tiles = [view.terrain[at] for at in view.terrain.fixtures() & neighbourhood(actor.at)]
    return any(tile.opaque and tile.operated_by == "hand" for tile in tiles)


def _in_column(judge: Appraiser, way: list[Cell]) -> list[Cell]:
    """The start of a path, cut short so that the actor stays near enough to its allies for help."""
    view, actor = judge.view, judge.actor
    others = [a for a in judge.allies if a is not actor and not a.needs_command]
    if not way or not others:
        return way
    # Measure in steps, since an ally behind a wall is of no help however near.
    steps = [
        len(Paths(view.rules, view.terrain, ally, (), (0, 0, 0)).plan(way[-1], footing(ally)))
        for ally in others
        if max(ally.statuses.speeds) and "no-movement" not in ally.flags
    ]
    lead = max(steps, default=0) - len(way)
    allowed = int(judge.weights.column) - lead
    # Always allow one step, so that an ally at a post or in a trap cannot stall the rest for ever.
    return way[: max(allowed, 0 if actor.actions.moved else 1)]


def has_lost(judge: Appraiser, nature: Nature) -> bool:
    """Whether the map has an exit, and the actor should flee by it."""
    if not (judge.view.terrain.has_exit and judge.foes):
        return False

    def strength(creatures: list[Creature]) -> float:
        damage = fsum(judge.estimates.threat(creature).damage for creature in creatures)
        return (damage * sum(creature.health.current for creature in creatures)) ** 0.5

    hopeless = 100 * strength(judge.allies) < nature.temperament.flees_below * strength(judge.foes)
    return hopeless or nature.panics(judge.actor)


def toward_an_exit(view: View, actor: Creature) -> Action | None:
    exits = [(x, y) for y, x in np.argwhere(view.terrain.layer("exit")).tolist()]
    free = [at for at in exits if not view.creature_at(at)]
    nearest = min(free, key=lambda at: distance(actor.at, at), default=None)
    return follow(view, way_to(view, nearest)) if nearest else None
