"""How the fight stands, what is being decided, and the objectives."""

from math import sqrt
from typing import get_args

from msgspec import Struct
from msgspec.structs import astuple

from ...components.content.objectives import AnyObjective, Hold
from ...components.content.vocabulary import BRIGHT
from ...components.creature import Creature
from ...components.steps import Launch, Strike
from ...engine import Offer, Turn, View
from ...engine.rules import SLOTS, allowances, mean_damage, sides_in
from ..tactics.estimates import estimates_for
from .creatures import Field
from .kernels import Floats
from .scaling import DISTANCE, FEW, HEALTH

_SIDE = ("standing", "fallen", "health", "wounds", "threat", "energy", "points", "holds")
_SLOTS = (*SLOTS, "owed")
_ACTOR = (*(f"slot:{slot}" for slot in _SLOTS), "movement", "acted", "moved", "luck")
FIGHT = (
    *("round", "rounds-left", "ambient", "hit-die", "can-run", "rivals"),
    *("turn", "offer", "damage-dealt", "damage-faced"),
    *(f"our:{name}" for name in _SIDE),
    *(f"their:{name}" for name in _SIDE),
    *("health-lead", "strength-lead", "in-sight", "remembered", "unmet"),
    *("has-zone", "our-wait", "their-wait"),
    *_ACTOR,
)
_TYPES = get_args(AnyObjective)[:6]
OBJECTIVE = (
    *("ours", "theirs", "progress", "needed", "met", "dx", "dy"),
    *(f"type:{kind.__struct_config__.tag}" for kind in _TYPES),
)


def fight_row(field: Field) -> list[float]:
    """The values of the FIGHT columns.

    Each enemy side is assumed to be as large as the view's side, and each enemy not yet met to be
    like that side's average member.
    """
    view = field.view
    side, decision, actor = view.side, view.decision, view.actor
    memories = view.memories
    known = [*view.creatures, *view.departed, *(m.creature for m in memories if m.creature)]
    own = [c for c in known if c.allegiance.side == side and not c.summoned]
    met = sum([c.allegiance.side != side and not c.summoned for c in known])
    unmet = max(0, len(own) * (len(view.sides) - 1) - met)
    ours = _tally(view, [c for c in known if c.allegiance.side == side])
    theirs = _tally(view, [c for c in known if c.allegiance.side != side])
    if unmet:
        threat = estimates_for(view.rules).threat
        theirs.standing += unmet
        theirs.health += unmet * sum([c.health.starting for c in own]) / len(own)
        theirs.damage += unmet * sum([threat(c).damage for c in own]) / len(own)
        theirs.energy += unmet * sum([c.energy.maximum for c in own]) / len(own)

    points, holders, waits = [0.0, 0.0], set[str](), [0, 0]
    for one in view.objectives:
        rival = one.side != side
        points[rival] = max(points[rival], one.done / max(1, one.needed))
        if isinstance(one.objective, Hold) and one.zone:
            holders |= sides_in(one.zone, view.creatures)
            waits[rival] = max(1, one.needed - one.done)
    return [
        DISTANCE[view.round],
        DISTANCE[view.round_limit - view.round],
        view.sky.ambient / BRIGHT,
        view.rules.hit_die / 20,
        view.rules.budget.prepares_reactions,
        FEW[len(view.sides) - 2],
        type(decision) is Turn,
        type(decision) is Offer,
        *damage_at_stake(view),
        *_scaled(ours),
        points[0],
        side in holders,
        *_scaled(theirs),
        points[1],
        bool(holders - {side}),
        _lead(ours.health, theirs.health),
        _lead(ours.strength, theirs.strength),
        FEW[len(view.enemies)],
        FEW[sum([memory.conscious for memory in memories])],
        FEW[unmet],
        any(waits),
        *[wait and 1 / wait for wait in waits],
        *(_turn_left(view, actor) if actor else [0.0] * len(_ACTOR)),
    ]


def damage_at_stake(view: View) -> tuple[float, float]:
    """The scaled damage that the pending attack would deal for the actor, and to the actor."""
    if view.actor and view.pending and isinstance(step := view.pending[-1], Launch | Strike):
        damage = HEALTH[mean_damage(step.ability)]
        return (damage, 0.0) if step.actor == view.actor.id else (0.0, damage)
    return 0.0, 0.0


class _Tally(Struct):
    standing: float = 0
    fallen: float = 0
    health: float = 0
    wounds: float = 0
    damage: float = 0
    energy: float = 0

    @property
    def strength(self) -> float:
        return sqrt(self.health * self.damage)


def _tally(view: View, creatures: list[Creature]) -> _Tally:
    tally, threat = _Tally(), estimates_for(view.rules).threat
    for creature in creatures:
        conscious, share = creature.health.state == "conscious", 1.0
        if creature.summoned:
            share = 0.3
        else:
            tally.standing += conscious
            tally.fallen += not conscious
            tally.wounds += creature.health.starting - creature.health.current
        if conscious:
            tally.health += share * creature.health.current
            tally.damage += share * threat(creature).damage
            tally.energy += creature.energy.current
    return tally


def _scaled(tally: _Tally) -> list[float]:
    pairs = zip(astuple(tally), (4, 2, 200, 100, 50, 20), strict=True)
    return [amount / (abs(amount) + half) for amount, half in pairs]


def _lead(ours: float, theirs: float) -> float:
    return (ours - theirs) / (ours + theirs or 1)


def _turn_left(view: View, actor: Creature) -> list[float]:
    left = actor.actions
    return [
        *[FEW[getattr(left, slot)] for slot in _SLOTS],
        0 if left.halted else DISTANCE[max(allowances(view.rules, actor)) // 2],
        left.acted,
        left.moved,
        FEW[actor.luck.points],
    ]


def objective_rows(field: Field, out: Floats) -> None:
    """Fill `out` with a row of OBJECTIVE for each objective that fits, the side's own first."""
    view, (x, y) = field.view, field.centre.at if field.centre else (0, 0)
    objectives = sorted(view.objectives, key=lambda one: one.side != view.side)
    for row, one in zip(out, objectives, strict=False):
        dx = dy = 0
        if zone := one.zone:
            dx = min(max(x, zone.first[0]), zone.last[0]) - x
            dy = min(max(y, zone.first[1]), zone.last[1]) - y
        row[:] = (
            one.side == view.side,
            one.side != view.side,
            min(1, one.done / max(1, one.needed)),
            DISTANCE[one.needed],
            one.met,
            dx / (abs(dx) + 6),
            dy / (abs(dy) + 6),
            *[type(one.objective) is kind for kind in _TYPES],
        )
