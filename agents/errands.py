"""What a fight's objectives ask of one creature, worked out from their declarations alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..components.content import effects
from ..components.content.objectives import (
    Defeat,
    Hold,
    Illuminate,
    Protect,
    Reach,
    Survive,
    Zone,
)
from ..components.content.vocabulary import NORMAL
from ..components.record import Cell
from ..engine import Creature, Progress, Use, View
from ..engine.rules import Terrain, as_last_known, distance, holds_ground, may_reach, named
from .scouting import way_to

RUN, HOLD, STAY_NEAR = 6.0, 0.75, 0.15
"""Levels of an errand's urgency, in turns of fighting."""
_LAST_POINT = 6
"""The extra urgency of holding a zone, in multiples of HOLD, as a side nears victory by it."""
_ROOM = 3
_SPARE_POINTS = 3
"""While every side lacks more points than this, there is time to let the enemy go first."""


class Errand(NamedTuple):
    urgency: float
    zone: Zone
    """Where the creature should be."""
    meanwhile: "Errand | None" = None
    """The errand to follow instead, for as long as the creature has patience left."""


class Duty(NamedTuple):
    errand: Errand | None = None
    deed: Use | None = None
    """A legal action that serves an objective: taking a prize, or tending a lamp."""
    marks: frozenset[int] = frozenset()
    """The ids of the creatures, on either side, whose fall matters most to an objective."""
    careful: bool = False
    """Whether the creature gains more by staying alive than by fighting."""
    hurried: bool = False
    """Whether the enemy wins by waiting."""


NO_DUTY = Duty()


def duty_of(view: View, actor: Creature) -> Duty:
    if not (objectives := view.objectives):
        return NO_DUTY
    known = as_last_known(view.creatures, view.memories)
    busy: set[int] = set()
    # If both sides must hold the same zone, the two objectives give one errand, so keep only one.
    holds = {(one.zone, one.met): one for one in objectives[::-1] if type(one.objective) is Hold}
    objectives = [
        one
        for one in objectives
        if type(one.objective) is not Hold or holds[one.zone, one.met] is one
    ]
    errands = [errand for one in objectives for errand in _errands(view, actor, one, known, busy)]
    marks = frozenset(c.id for one in objectives for c in _marked(view, one, known))
    lasting = [one.side == view.side for one in objectives if isinstance(one.objective, Survive)]
    errand = max(errands, key=lambda one: one.urgency, default=None)
    deeds = (use for one in objectives for use in _deeds(view, actor, one))
    careful = actor.id in marks or (any(lasting) and all(lasting))
    return Duty(errand, next(deeds, None), marks, careful, not all(lasting))


def way_into(view: View, zone: Zone) -> list[Cell]:
    """The actor's path to a free cell of a zone; [] if it is in the zone or has no path."""
    if view.actor is None or (at := view.actor.at) in zone:
        return []
    (walkable, clear), taken = _ground_in(view.terrain, zone), {c.at for c in view.creatures}
    free = [c for c in clear if c not in taken] or walkable
    for cell in sorted(free, key=lambda c: (distance(at, c), abs(c[0] - at.x) + abs(c[1] - at.y)))[
        :3
    ]:
        if way := way_to(view, cell):
            return way[: 1 + next(n for n, step in enumerate(way) if step in zone and step in free)]
    return []


@lru_cache(maxsize=64)
def _ground_in(terrain: Terrain, zone: Zone) -> tuple[list[Cell], list[Cell]]:
    """The walkable cells of a zone, and the subset of them that is not opaque."""
    walkable = [c for c in zone.cells() if c in terrain and terrain[c].walk]
    return walkable, [c for c in walkable if not terrain[c].opaque]


def _around(cell: Cell, reach: int = 1) -> Zone:
    return Zone((cell[0] - reach, cell[1] - reach), (cell[0] + reach, cell[1] + reach))


def _errands(
    view: View, actor: Creature, one: Progress, known: Sequence[Creature], busy: set[int]
) -> Iterator[Errand]:
    """The errands that one objective gives the actor.

    `busy` collects the ids of the creatures sent to reach a zone, so that each objective gets a
    different one where possible.
    """
    objective, zone = one.objective, one.zone
    if zone is None:
        guarded = isinstance(objective, Protect | Defeat) and named([actor], objective.who)
        if guarded and (others := [ally.at for ally in view.allies if ally is not actor]):
            yield Errand(0, _around(min(others, key=lambda at: distance(at, actor.at)), 4))
    elif isinstance(objective, Hold):
        if not one.met:
            yield _to_hold(view, actor, zone)
    elif isinstance(objective, Illuminate):
        yield from _to_lamps(view, actor, one, objective.lit == (one.side == view.side))
    elif isinstance(objective, Reach) and one.side == view.side:
        yield from _to_reach(view, actor, one, objective, known, busy)
    elif isinstance(objective, Reach):
        runners = [c for c in _marked(view, one, known) if view.creature_at(c.at)]
        post = runners[0].at if runners else view.prizes.get(objective.carrying)
        yield Errand(STAY_NEAR, _around(post, 2) if post else zone)


def _to_hold(view: View, actor: Creature, zone: Zone) -> Errand:
    """The errand for a Hold objective. One creature holds the zone, and the others stay near."""
    able = [ally for ally in view.allies if not ally.summoned]
    inside = [ally for ally in able if ally is not actor and ally.at in zone and holds_ground(ally)]
    (left, top), (right, bottom) = zone.first, zone.last
    near = Errand(STAY_NEAR, Zone((left - _ROOM, top - _ROOM), (right + _ROOM, bottom + _ROOM)))
    if actor.summoned or inside:
        return near
    races = [one for one in view.objectives if one.zone == zone and not one.met]
    lead = max(one.done / one.needed for one in races)
    has_time = all(one.needed - one.done > _SPARE_POINTS for one in races)
    # An enemy that was met elsewhere is not heading for the zone, so there is no need to wait.
    is_contested = any(_gap(enemy.at, zone) <= _ROOM for enemy in view.enemies)
    is_expected = is_contested or not (view.enemies or view.memories)
    waits = has_time and is_expected and _is_a_pool_of_light(view, zone)
    return Errand(HOLD * (1 + _LAST_POINT * lead), zone, near if waits else None)


def _is_a_pool_of_light(view: View, zone: Zone) -> bool:
    """Whether a zone is lit on a dark map, so that the first to enter is shot at from the dark."""
    (left, top), (right, bottom) = zone.first, zone.last
    light = view.light[max(0, top) : bottom + 1, max(0, left) : right + 1]
    return view.sky.ambient < NORMAL and bool((light >= NORMAL).any())


def _to_reach(
    view: View,
    actor: Creature,
    one: Progress,
    reach: Reach,
    known: Sequence[Creature],
    busy: set[int],
) -> Iterator[Errand]:
    assert one.zone
    runners, goal = [c for c in view.allies if may_reach(one, reach, c)], one.zone
    if bearer := next((c for c in known if reach.carrying in c.prizes and c.conscious), None):
        if bearer.serves != view.side:
            yield Errand(2 * HOLD, _around(bearer.at))
            return
        runners = [bearer]
    if reach.carrying in view.prizes:
        goal = _around(view.prizes[reach.carrying])
    elif reach.carrying and not bearer:
        return  # an unseen enemy has the prize, so the side must search
    if runners := [c for c in runners if c.id not in busy] or runners:
        runner = min(runners, key=lambda c: (_gap(c.at, goal) / max(1, *c.statuses.speeds), c.id))
        busy.add(runner.id)
        yield Errand(RUN if runner.id == actor.id else STAY_NEAR, goal)


def _gap(at: Cell, zone: Zone) -> int:
    (left, top), (right, bottom) = zone.first, zone.last
    return max(left - at[0], at[0] - right, top - at[1], at[1] - bottom, 0)


def _to_lamps(view: View, actor: Creature, one: Progress, lit: bool) -> Iterator[Errand]:
    """Assign each wrongly lit or unlit lamp to the nearest ally that has no lamp yet."""
    assert one.zone
    wrong = [lamp.at for lamp in view.lamps if lamp.at in one.zone and lamp.light.lit != lit]
    pairs = sorted((distance(ally.at, at), ally.id, at) for ally in view.allies for at in wrong)
    given: dict[int, Cell] = {}
    for _, ally, at in pairs:
        if ally not in given and at not in given.values():
            given[ally] = at
    if actor.id in given:
        yield Errand(
            RUN if one.side == view.side or one.met else 2 * HOLD, _around(given[actor.id])
        )
    yield Errand(STAY_NEAR, one.zone)


def _marked(view: View, one: Progress, known: Sequence[Creature]) -> list[Creature]:
    objective = one.objective
    if isinstance(objective, Defeat | Protect):
        return [c for c in [named(known, objective.who)] if c and c.conscious]
    if not isinstance(objective, Reach) or one.side == view.side or one.zone is None:
        return []
    zone = one.zone
    runners = [c for c in known if c.conscious and may_reach(one, objective, c)]
    if objective.carrying and not objective.who:
        return [c for c in runners if objective.carrying in c.prizes]
    return sorted(runners, key=lambda c: _gap(c.at, zone))[:1]


def _shouts(view: View, actor: Creature, zone: Zone) -> Iterator[Use]:
    """Shouts that reveal the actor, since a Hidden creature cannot hold a zone.

    A shout is the cheapest way to stop hiding.
    """
    # With an enemy in sight, the actor's next attack will reveal it anyway.
    if "hidden" not in actor.flags or actor.at not in zone or view.enemies:
        return
    if any(ally.at in zone and holds_ground(ally) for ally in view.allies):
        return
    for name, ability in view.abilities.items():
        aloud = "speech" in ability.tags and {"quiet", "prepared"}.isdisjoint(ability.tags)
        if aloud and ability.target == "self" and Use(name) in view.legal_actions.listed:
            yield Use(name)


def _deeds(view: View, actor: Creature, one: Progress) -> Iterator[Use]:
    objective, mine, wanted = one.objective, one.side == view.side, list[tuple[object, Cell]]()
    if isinstance(objective, Hold) and one.zone and not one.met:
        yield from _shouts(view, actor, one.zone)
    if isinstance(objective, Illuminate) and (zone := one.zone):
        wrong = [lamp for lamp in view.lamps if (lamp.light.lit == objective.lit) != mine]
        wanted = [(effects.HandleLight("toggle"), lamp.at) for lamp in wrong if lamp.at in zone]
    elif isinstance(objective, Hold) and one.zone and actor.at in one.zone and not view.enemies:
        # A creature that holds a lit zone is an easy target for enemies in the dark.
        wanted = [(effects.HandleLight("toggle"), lamp.at) for lamp in view.lamps if lamp.light.lit]
    elif isinstance(objective, Reach) and (prize := objective.carrying):
        if prize in view.prizes and mine and may_reach(one, objective, actor):
            wanted = [(effects.HandlePrize("take"), view.prizes[prize])]
        wanted += [(effects.HandlePrize("steal"), c.at) for c in view.enemies if prize in c.prizes]
    within_reach = ((effect, at) for effect, at in wanted if distance(actor.at, at) <= 1)
    yield from filter(None, (use_with(view, effect, at) for effect, at in within_reach))


def use_with(view: View, effect: object, at: Cell | None = None) -> Use | None:
    """A legal use of any ability that has this effect."""
    uses = (Use(name, at) for name, ability in view.abilities.items() if effect in ability.effects)
    return next((use for use in uses if use in view.legal_actions.listed), None)
