"""An agent that takes the best-looking action now, and otherwise closes in."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum

from msgspec.structs import replace

from ..components.content import effects
from ..components.content.abilities import Ability
from ..components.content.vocabulary import MODES
from ..components.creature import Position
from ..components.record import Cell
from ..components.steps import Launch
from ..engine import Action, Creature, Move, Odds, Offer, Reason, Use, View
from ..engine.rules import distance, in_reach
from .base import Agent
from .errands import HOLD, NO_DUTY, Duty, duty_of, way_into
from .gear import change_of_gear
from .scouting import Scout, follow, way_to, work_a_lever
from .tactics.estimates import self_damage

# Worth is counted in points of health.
_WORTH_OF_A_DROP = 15
_WORTH_OF_A_STATUS = 5
_WORTH_OF_HELP = 12
_WORTH_OF_A_DEED = 100
_MELEE_REACH = 2
_SHOWN_BY_ODDS = (effects.Damage, effects.Heal, effects.Custom)
_ALWAYS_WORTHWHILE = (effects.StandUp, effects.Summon, effects.Command)


class GreedyAgent(Agent):
    """Deals the most damage that it can right now. With nobody in sight, it goes looking."""

    _scout: Scout | None = None
    _reasons: Sequence[Reason] = ()

    def choose(self, view: View) -> Action:
        if self._scout is None or not self._scout.follows(view):
            self._scout = Scout(view, self.random)
        self._scout.observe(view)
        actor, nothing = view.actor, view.legal_actions[0]
        if actor is None:
            self._reasons = ()
            return nothing
        duty = NO_DUTY if isinstance(view.decision, Offer) else duty_of(view, actor)
        rated: list[tuple[float, Action]] = [(_WORTH_OF_A_DEED, duty.deed)] if duty.deed else []
        if change := change_of_gear(view, actor):
            rated.append((_WORTH_OF_A_DEED, change))
        rated += [(_worth(view, actor, use, ability), use) for use, ability in _candidates(view)]
        rated += _urges(view, actor) if view.rules.ruleset.plugins else []
        rated.sort(key=lambda pair: -pair[0])
        self._reasons = [Reason(use, float(worth), "at once") for worth, use in rated if worth > 0]
        if not self._reasons:
            onward = (
                None
                if isinstance(view.decision, Offer)
                else _advance(view, actor, self._scout, duty)
            )
            self._reasons = [Reason(onward or nothing, 0.0, "closes in" if onward else "waits")]
        return self._reasons[0].action

    def explain(self) -> Sequence[Reason]:
        return self._reasons[:5]


def _candidates(view: View) -> Iterator[tuple[Use, Ability]]:
    """Every listed use of an ability, and each cell-targeted ability aimed at each enemy."""
    abilities = view.abilities
    listed, runs = view.legal_actions.listed, view.legal_actions.runs
    for action in listed:
        if isinstance(action, Use):
            yield action, abilities[action.ability]
    for kind, name, _ in runs:
        for enemy in view.enemies if kind is Use else ():
            if (use := Use(name, enemy.at)) in view.legal_actions:
                yield use, abilities[name]


def _urges(view: View, actor: Creature) -> list[tuple[float, Action]]:
    """Each legal move, with the worth that plug-ins say the actor would gain by it."""
    here, moves = view.worth(actor), [a for a in view.legal_actions if isinstance(a, Move)]
    return [(view.worth(replace(actor, at=Position(*move.to))) - here, move) for move in moves]


def _worth(view: View, actor: Creature, use: Use, ability: Ability) -> float:
    does = {type(effect) for effect in ability.effects}
    if effects.Boost in does:
        return bool(view.pending) and isinstance(view.pending[-1], Launch)
    if effects.Negate in does and isinstance(view.decision, Offer):
        # Two creatures that always defended when hurt would hold each other off for ever.
        hurt = 3 * actor.health.current <= actor.health.maximum
        return hurt and not actor.actions.owed and view.round % 2
    if effects.Reroll in does:
        return 1
    if not does.isdisjoint(_ALWAYS_WORTHWHILE):
        return _WORTH_OF_HELP
    if does.isdisjoint(_SHOWN_BY_ODDS) and not (ability.against and effects.Inflict in does):
        return 0
    return fsum(_worth_against(view, odds, ability) for odds in view.odds(use)) - self_damage(
        ability
    )


def _worth_against(view: View, odds: Odds, ability: Ability) -> float:
    target = odds.target
    if view.creature_at(target.at) is None and view.light[target.at.y, target.at.x] >= 0:
        return 0  # the target is only remembered, and its cell is seen to be empty
    harm = odds.expected_damage + _WORTH_OF_A_DROP * odds.drop
    if ability.against:
        borne = {status.kind for status in target.statuses.active}
        inflicts = [e for e in ability.effects if isinstance(e, effects.Inflict)]
        new = [e for e in inflicts if e.on == "target" and e.status not in borne]
        own = [view.rules.statuses[e.status].group for e in inflicts if e.on == "self"]
        harm += _WORTH_OF_A_STATUS * (odds.hit * len(new) - own.count("debilitating"))
    elif 2 * target.health.current > target.health.maximum:
        return 0  # healing can wait
    return (-harm if target.serves == view.side else harm) - odds.backlash


def _advance(view: View, actor: Creature, scout: Scout, duty: Duty) -> Action | None:
    if (errand := duty.errand) and (errand.urgency >= HOLD or not view.enemies):
        way = way_into(view, errand.zone)
        if way or actor.at in errand.zone:
            return follow(view, way)
    if duty.careful:
        return None
    for enemy in sorted(
        view.enemies, key=lambda e: (e.id not in duty.marks, distance(actor.at, e.at))
    ):
        reach = _reach(view)
        if _in_reach(view, actor.at, enemy, reach):
            return None
        if move := _into_reach(view, enemy, reach):
            return move
        if way := way_to(view, enemy.at):
            near = (i for i, at in enumerate(way) if _can_strike_from(view, at, enemy, reach))
            return follow(view, way[: next(near, len(way)) + 1])
    return (work_a_lever(view) if scout.is_shut_in else None) or follow(
        view, scout.way_onward(view)
    )


def _into_reach(view: View, enemy: Creature, reach: int) -> Move | None:
    """A move to a cell beside the enemy, for melee. The shortest path may end on a fallen body."""
    if reach > 1 or view.actor is None:
        return None
    beside = [at for at in view.terrain.around(enemy.at, 1) if view.terrain.touching(at, enemy.at)]
    beside.sort(key=partial(distance, view.actor.at))
    moves = (Move(cell, mode) for cell in beside for mode in MODES)
    return next((move for move in moves if move in view.legal_actions), None)


def _can_strike_from(view: View, cell: Cell, enemy: Creature, reach: int) -> bool:
    return _in_reach(view, cell, enemy, reach) and not view.creature_at(cell)


def _in_reach(view: View, cell: Cell, enemy: Creature, reach: int) -> bool:
    walled_off = reach <= _MELEE_REACH and view.terrain.has_slit_between(cell, enemy.at)
    return not walled_off and in_reach(view.rules, view.terrain, cell, enemy.at, reach)


def _reach(view: View) -> int:
    """The range of the actor's longest attack that it can always make."""
    free = [a for a in view.abilities.values() if not (a.limited or a.trigger)]
    attacks = [a for a in free if a.against and effects.Damage in map(type, a.effects)]
    return max((attack.range for attack in attacks), default=1)
