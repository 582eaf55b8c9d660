"""The worth of abilities that change the fight, not a creature: light, stealth and summons."""

from collections.abc import Callable
from math import fsum

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.content.vocabulary import DARKNESS, DIM, LEVELS
from ...components.creature import Creature
from ...components.events import TrapChanged
from ...components.fuel import Fuel
from ...components.record import Cell
from ...components.trap import Trap
from ...engine import Use
from ...engine.rules import (
    SEARCH_RADIUS,
    concealment,
    darkvision,
    distance,
    in_reach,
    ray,
    within_radius,
)
from ..errands import HOLD, way_into
from .worth import Appraiser

Aims = list[tuple[float, Cell | None, int, bool]]
"""Ways to aim an ability: each is its worth, cell and range, and whether it is worth repeating."""
Finder = Callable[[Appraiser, Ability, bool], Aims]
"""Finds an ability's aims. The last argument is whether the fight has been quiet for too long."""

_IF_NOTHING_BETTER = 0.5
_A_JUMP = 0.4
"""The share of a turn's damage that a teleport is assumed to be worth."""
_ROUNDS_OF_A_FIGHT = 3
"""The rounds of fuel that a creature saves for fighting, and will not burn in searching."""
_SPRUNG_IF_SEEN, _SPRUNG_IF_UNSEEN = 0.2, 0.6


def utility_finder(ability: Ability) -> Finder | None:
    if ability.trigger:
        return None if "speech" in ability.tags else _prepare
    for effect in ability.effects:
        if isinstance(effect, effects.HandleLight):
            throws = effect.how == "place" and ability.target == "cell"
            return _throw if throws else {"douse": _douse, "kindle": _kindle}.get(effect.how)
        if type(effect) in _FINDERS:
            return _FINDERS[type(effect)]
    return _point_out if ability.target == "hidden-enemy" else None


def _now(worth: float) -> Aims:
    return [(worth, None, 0, False)]


def _traces(judge: Appraiser) -> list[Cell]:
    """Where enemies were known to be in this round or the last."""
    return [m.at for m in judge.view.memories if m.round >= judge.view.round - 1 and m.conscious]


def _lighting(judge: Appraiser, at: Cell, radius: int) -> float:
    """The worth of a light at a cell: the damage a round that the side would stop losing to misses.

    Only the enemy within `radius` that gives the largest gain is counted.
    """
    lost = 0.0
    for foe in judge.foes:
        level = judge.light.item(foe.at.y, foe.at.x)
        if level <= DIM and within_radius(at, foe.at, radius):
            lost = max(lost, fsum(_lost(judge, ally, foe, level) for ally in judge.allies))
    for x, y in _traces(judge):
        if judge.light.item(y, x) < 0 and within_radius(at, (x, y), radius):
            lost = max(lost, 0.3 * fsum(judge.estimates.threat(a).damage for a in judge.allies))
    return judge.weights.light * lost


def _lost(judge: Appraiser, attacker: Creature, target: Creature, level: int) -> float:
    return judge.estimates.threat(attacker).damage * concealment(attacker, target, level) / 80


def _toward_the_dark(judge: Appraiser, reach: int, radius: int) -> Aims:
    """Aims for a light: the cells of enemies in poor light, or lately lost from sight."""
    dark = [foe.at for foe in judge.foes if judge.light.item(foe.at.y, foe.at.x) <= DIM]
    aims: Aims = []
    for at in dark + [(x, y) for x, y in _traces(judge) if judge.light.item(y, x) < 0]:
        if at != judge.actor.at and not judge.view.terrain[at].opaque:
            aims.append((_lighting(judge, at, radius), at, reach, False))
    return aims


def _conjure(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    effect = next(e for e in ability.effects if isinstance(e, effects.Conjure))
    kind = judge.view.rules.lights[effect.light]
    if LEVELS.index(kind.level) > DARKNESS:
        if ability.target == "self":
            return _now(_lighting(judge, judge.actor.at, kind.radius))
        return _toward_the_dark(judge, ability.range, kind.radius)
    # Darkness shelters allies from ranged enemies, and the allies can still shoot out of it.
    shooters = [
        foe for foe in judge.foes if judge.estimates.threat(foe).reach > 2 and not darkvision(foe)
    ]
    at = judge.actor.at
    if not shooters or judge.light.item(at.y, at.x) <= DARKNESS:
        return []
    if any(within_radius(at, foe.at, kind.radius + 1) for foe in judge.foes):
        return []
    sheltered = sum(within_radius(at, ally.at, kind.radius) for ally in judge.allies) / len(
        judge.allies
    )
    worth = (
        judge.weights.darkness
        * 2
        * sheltered
        * fsum(judge.estimates.threat(s).damage for s in shooters)
    )
    return [(worth, None if ability.target == "self" else at, 0, False)]


def _throw(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    light = judge.actor.light
    return (
        _toward_the_dark(judge, ability.range, judge.view.rules.lights[light.kind].radius)
        if light.lit
        else []
    )


def _wants_its_light(judge: Appraiser, impatient: bool) -> bool:
    """Whether the actor should keep its light lit.

    A light reveals its bearer, so it is for when enemies are near, cannot be found, or see in the
    dark anyway.
    """
    actor, near = judge.actor, judge.view.rules.lights[judge.actor.light.kind].dim_radius
    fuel = judge.view.component(actor, Fuel)
    is_low = fuel and fuel.rounds <= _ROUNDS_OF_A_FIGHT
    if (impatient and not is_low) or any(darkvision(foe) for foe in judge.foes):
        return True
    return any(
        within_radius(actor.at, at, near) for at in [foe.at for foe in judge.foes] + _traces(judge)
    )


def _douse(judge: Appraiser, _: Ability, impatient: bool) -> Aims:
    """Dousing pays in darkness, which hides the actor, and in dim light only to save fuel."""
    gains = judge.view.sky.ambient <= (DIM if judge.view.component(judge.actor, Fuel) else DARKNESS)
    return _now(judge.weights.darkness) if gains and not _wants_its_light(judge, impatient) else []


def _kindle(judge: Appraiser, _: Ability, impatient: bool) -> Aims:
    weather = judge.view.sky.weather
    if (
        (weather and weather.douses)
        or judge.view.sky.ambient > DIM
        or not _wants_its_light(judge, impatient)
    ):
        return []
    radius = judge.view.rules.lights[judge.actor.light.kind].radius
    return _now(_lighting(judge, judge.actor.at, radius) + 4 * _IF_NOTHING_BETTER * impatient)


def _hide(judge: Appraiser, _: Ability, impatient: bool) -> Aims:
    actor = judge.actor
    if judge.duty.errand and judge.duty.errand.urgency >= HOLD:
        return []  # a Hidden creature cannot hold a zone
    if actor.light.lit or (impatient and judge.foes):
        return []
    level, has_line = judge.light.item(actor.at.y, actor.at.x), judge.view.terrain.has_line
    seen = any(
        not concealment(foe, actor, level) and has_line(foe.at, actor.at) for foe in judge.foes
    )
    return [] if seen else _now(judge.weights.hiding)


def _search(judge: Appraiser, _: Ability, impatient: bool) -> Aims:
    for memory in judge.view.memories:
        lurks = memory.creature and "hidden" in memory.creature.flags
        if lurks and in_reach(
            judge.view.rules, judge.view.terrain, judge.actor.at, memory.at, SEARCH_RADIUS
        ):
            return _now(judge.weights.hiding + _IF_NOTHING_BETTER)
    # One known trap suggests that there are more.
    wary = judge.view.traps or any(type(event) is TrapChanged for event in judge.view.events)
    return _now(_IF_NOTHING_BETTER) if wary or (impatient and not judge.foes) else []


def _point_out(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    if not any(judge.estimates.threat(ally).has_area for ally in judge.allies):
        return []
    return [
        (_IF_NOTHING_BETTER, foe.at, ability.range, False)
        for foe in judge.foes
        if "hidden" in foe.flags
    ]


def _summon(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    actor = judge.actor
    if not judge.foes:
        return []
    worth = 0.0
    counts = {e.kind: e.count for e in ability.effects if isinstance(e, effects.Summon)}
    for called in actor.profile.summons:
        might = judge.estimates.threat(called).damage + 0.15 * called.health.current
        worth += counts.get(called.kind, 0) * might
    if ability.target == "self":
        return _now(judge.weights.summoning * worth)
    foe = min(judge.foes, key=lambda foe: distance(actor.at, foe.at))
    at: Cell = actor.at
    for cell in ray(actor.at, foe.at, min(ability.range, distance(actor.at, foe.at) - 1)):
        if judge.view.terrain[cell].opaque:
            break
        at = cell
    return [(judge.weights.summoning * worth, at, ability.range, False)]


def _teleport(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    """Teleport to an errand or a foe that is too far to walk to this turn, or away from melee."""
    view, actor, errand = judge.view, judge.actor, judge.duty.errand
    threat, speed = judge.estimates.threat(actor), max(actor.statuses.speeds)
    runs = [run for run in view.legal_actions.runs if run[:2] == (Use, ability.name)]
    cells = [(c % view.terrain.width, c // view.terrain.width) for run in runs for c in run[2]]
    free = [at for at in cells if view.terrain[at].walk and not view.creature_at(at)]
    free = [at for at in free if not judge.ground_harm(at, actor)]
    gap = min((distance(actor.at, foe.at) for foe in judge.foes), default=None)
    best = None
    if errand and errand.urgency >= HOLD and actor.at not in errand.zone:
        way = way_into(view, errand.zone)
        ahead = (
            [at for at in way[speed:] if at in free]
            if way
            else [c for c in free if c in errand.zone]
        )
        best = ahead[-1] if ahead else None
    elif gap and threat.reach <= 2 and actor.actions.moved and gap > threat.reach:
        beside = [at for at in free if any(view.terrain.touching(at, foe.at) for foe in judge.foes)]
        best = min(beside, key=lambda at: distance(actor.at, at), default=None)
    elif gap == 1 and threat.reach > 2 and free:
        best = max(
            free, key=lambda at: min(threat.reach, *(distance(at, f.at) for f in judge.foes))
        )
    worth = _A_JUMP * threat.damage * judge.stake(actor)
    aims: Aims = [(worth, best, ability.range, False)]
    return aims if best else []


def _lay_trap(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    """Lay a trap on the nearest enemy's path. An enemy that sees it laid will likely go round."""
    view, actor = judge.view, judge.actor
    known = [(foe.at, foe) for foe in judge.foes]
    known += [(m.at, m.creature or actor) for m in view.memories if m.conscious]
    if not known or ability.target != "cell":
        return []
    at, victim = min(known, key=lambda one: distance(actor.at, one[0]))
    kind = next(e.trap for e in ability.effects if isinstance(e, effects.LayTrap))
    worth = judge.trap_harm(kind, victim) * (_SPRUNG_IF_SEEN if judge.foes else _SPRUNG_IF_UNSEEN)
    taken = {cell for cell, _ in view.query(Trap)}
    way = [c for c in view.plan(at)[: ability.range] if not (c in taken or view.creature_at(c))]
    return [(worth, cell, ability.range, False) for cell in way[-1:]]


def _command(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    units: dict[int, tuple[float, Cell]] = {}
    for ally in judge.allies:
        bond = ally.master
        if bond and bond.needs_command and bond.id == judge.actor.id and not ally.actions.commanded:
            threat, reach = judge.estimates.threat(ally), max(ally.statuses.speeds)
            strikes = any(distance(ally.at, foe.at) <= reach + threat.reach for foe in judge.foes)
            worth, _at = units.get(key := bond.casting or -ally.id, (0.0, ally.at))
            units[key] = worth + (threat.damage if strikes else 1), _at
    return [(worth, at, ability.range, False) for worth, at in units.values()]


def _hasten(judge: Appraiser, _: Ability, __: bool) -> Aims:
    threat, at = judge.estimates.threat(judge.actor), judge.actor.at
    return (
        _now(threat.damage) if any(distance(at, f.at) <= threat.reach for f in judge.foes) else []
    )


def _prepare(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    at = judge.actor.at
    if ability.trigger == "enemy-appears":
        lies_in_wait = not (judge.foes or judge.actor.actions.moved)
        return _now(_IF_NOTHING_BETTER / 2) if lies_in_wait else []
    gap = min((distance(at, foe.at) for foe in judge.foes), default=None)
    if gap is None:
        return []
    likely = {
        "enemy-leaves-reach": 1.0 if gap <= ability.range else 0,
        "enemy-enters-reach": 1.5 if ability.range < gap <= 8 else 0,
    }
    return _now(likely.get(ability.trigger or "", 1.0) + judge.weights.energy * ability.energy)


_FINDERS: dict[type, Finder] = {
    effects.Conjure: _conjure,
    effects.Hide: _hide,
    effects.Search: _search,
    effects.Summon: _summon,
    effects.Teleport: _teleport,
    effects.LayTrap: _lay_trap,
    effects.Command: _command,
    effects.GrantActions: _hasten,
}
