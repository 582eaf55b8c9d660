"""Everything that a creature could usefully do with its actions, wherever it might stand."""

from itertools import combinations
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.creature import Creature, Position
from ...components.record import Cell
from ...engine import Use, View
from ...engine.rules import (
    Memo,
    can_pick,
    distance,
    reached,
    receptive,
    usable_in_turn,
    within_radius,
)
from .estimates import Cost
from .utility_actions import Aims, Finder, utility_finder
from .worth import Appraiser

_STILL_THERE = 0.6
"""The chance that an enemy is where it was last known, if that was in this round or the last."""
_BAIT = 0.5
_LIKING = 4
_ANYWHERE = 0
_MOST_REMEMBERED = 10_000
_FINDERS: Memo[int, tuple[Finder | None, Ability]] = Memo(_MOST_REMEMBERED)
"""Keyed by `id`, as an ability is slow to hash. Each entry keeps its ability alive."""


class Candidate(Struct):
    worth: float
    ability: Ability
    at: Cell | None
    range: int
    """How near to `at` the actor must stand; 0 if that does not matter."""
    cost: Cost
    times: int
    direct: bool
    """Whether the ability harms, helps or summons creatures. Other abilities pay off only later."""

    @property
    def use(self) -> Use:
        return Use(self.ability.name, self.at and (self.at[0], self.at[1]))


def best_from_here(view: View, candidates: list[Candidate]) -> Candidate | None:
    best: dict[str, Candidate] = {}
    legal, at = view.legal_actions, view.actor.at if view.actor else (0, 0)
    for candidate in candidates:
        if candidate.cost.slot not in best:
            too_far = (
                candidate.at and candidate.range and distance(at, candidate.at) > candidate.range
            )
            if not too_far and candidate.use in legal:
                best[candidate.cost.slot] = candidate
    whole = best.pop("all", None)
    if whole and whole.worth > fsum(
        candidate.worth * candidate.times for candidate in best.values()
    ):
        return whole
    # Cheap abilities tend to buff or weaken, so they go before the attacks that gain by them.
    for slot in ("", "free"):
        if slot in best and not best[slot].ability.trigger:
            return best[slot]
    return next(iter(best.values()), None)


def candidates_of(judge: Appraiser, impatient: bool) -> list[Candidate]:
    """The actor's worthwhile uses of abilities, the best first."""
    view, actor, candidates = judge.view, judge.actor, []
    usable, left = usable_in_turn(view.rules, view.terrain, actor), actor.actions
    by_name = view.rules.repertoire(actor.profile).by_name
    abilities = [by_name[use.ability] for use in usable.unaimed]
    for ability in abilities + usable.aimed.abilities:
        find = _finder_for(ability)
        if find is None:
            continue
        if "concentration" in ability.tags and actor.concentration:
            continue
        cost, liking = None, _LIKING if ability.name == judge.bias.ability else 1
        for worth, at, reach, repeats in find(judge, ability, impatient):
            if worth > 0 and (worth := liking * worth - _price(judge, ability)) > 0:
                cost = cost or judge.estimates.cost(left, ability)
                times = cost.times if repeats and not ability.limited else 1
                candidates.append(
                    Candidate(worth, ability, at, reach, cost, times, _is_direct(find, ability))
                )
    candidates.sort(key=lambda candidate: -candidate.worth)
    return candidates


def _finder_for(ability: Ability) -> Finder | None:
    known = _FINDERS.get(id(ability))
    if known is None:
        known = _FINDERS.keep(id(ability), (_choose_finder(ability), ability))
    return known[0]


def _choose_finder(ability: Ability) -> Finder | None:
    does = set(map(type, ability.effects))
    if ability.against and not ability.trigger:
        if ability.target == "enemy" and not ability.area:
            return _at_enemies
        return _in_areas
    if (utility := utility_finder(ability)) or ability.trigger:
        return utility
    if "all-actions" in ability.tags or not any(
        issubclass(kind, effects.TargetEffect) for kind in does
    ):
        return None
    return {"ally": _at_allies, "self": _on_its_side, "all-allies": _on_its_side}.get(
        ability.target
    )


def _is_direct(find: Finder, ability: Ability) -> bool:
    touches = find in (_at_enemies, _in_areas, _at_allies, _on_its_side)
    return touches or effects.Summon in map(type, ability.effects)


def _price(judge: Appraiser, ability: Ability) -> float:
    price = judge.price(ability)
    if "concentration" in ability.tags and judge.estimates.threat(judge.actor).has_advanced:
        price += judge.weights.energy * min(6, judge.actor.energy.current)
    return price + (99 if "roleplay" in ability.tags and judge.foes else 0)


def _at_enemies(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    actor, aims = judge.actor, []
    own = judge.on_itself(ability) if len(ability.effects) > 1 else 0
    precious = ability.limited and "undefendable" not in ability.tags
    for foe in judge.foes:
        if can_pick(actor, foe):
            worth = judge.worth(ability, foe) + own
            if precious and _will_defend(judge, foe):
                worth *= _BAIT  # so that a plain attack goes first, and uses up the foe's Defend
            aims.append((worth, foe.at, ability.range, True))
    if not precious:
        for memory in judge.view.memories:
            (x, y), last = memory.at, memory.creature
            fresh = memory.round >= judge.view.round - 1 and judge.light.item(y, x) < 0
            if fresh and (last is None or (last.conscious and "hidden" not in last.flags)):
                guess = replace(last or actor, at=Position(x, y), id=memory.id)
                worth = _STILL_THERE * judge.harm(actor, ability, guess, seen=False)
                aims.append((worth, memory.at, ability.range, True))
    return aims


def _will_defend(judge: Appraiser, foe: Creature) -> bool:
    if "hidden" in judge.actor.flags or "no-actions" in foe.flags:
        return False
    if "guarding" in foe.flags:
        return True
    asked = judge.view.rules.repertoire(foe.profile).by_trigger.get("targeted", ())
    negates = any(effects.Negate in map(type, a.effects) and not a.uses for a in asked)
    return (
        negates
        and judge.actor.actions.action > 1
        and not (foe.actions.guard_down or foe.actions.owed > 1)
    )


def _in_areas(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    actor, area, foes = judge.actor, ability.area, judge.foes
    if not foes:
        return []
    everyone = foes if area and area.affects == "enemies" else foes + judge.allies

    def total(creatures: list[Creature]) -> float:
        return fsum([judge.worth(ability, creature) for creature in creatures])

    def from_here(at: Cell) -> float:
        return total(reached(judge.view.rules, judge.view.terrain, everyone, actor, ability, at))

    if ability.target in ("self", "all-enemies"):
        return [(from_here(actor.at), None, 0, False)]
    if area is None or area.shape != "burst":
        reach = min(ability.range, area.size) if area else ability.range
        near = [distance(actor.at, foe.at) <= reach for foe in foes]
        return [
            (from_here(foe.at) if is_near else total([foe]), foe.at, reach, False)
            for foe, is_near in zip(foes, near, strict=True)
        ]
    aims: Aims = []
    for at in _centres(judge, area.size, anywhere=ability.target == "cell"):
        caught = [c for c in everyone if within_radius(at, c.at, area.size)]
        aims.append((total(caught), at, ability.range, False))
    return sorted(aims, key=lambda aim: -aim[0])[:3]


def _centres(judge: Appraiser, radius: int, anywhere: bool) -> list[Cell]:
    """Cells to centre a burst on: a foe, between two foes, or behind a foe that is near an ally."""
    foes, terrain = judge.foes, judge.view.terrain
    centres: dict[Cell, None] = dict.fromkeys(foe.at for foe in foes)
    if anywhere:
        for one, other in combinations(foes, 2):
            if 1 < distance(one.at, other.at) <= 2 * radius:
                centres[(one.at.x + other.at.x) // 2, (one.at.y + other.at.y) // 2] = None
        for foe in foes:
            if friend := next(
                (a for a in judge.allies if within_radius(a.at, foe.at, radius)), None
            ):
                dx, dy = foe.at.x - friend.at.x, foe.at.y - friend.at.y
                step = radius / max(abs(dx), abs(dy)) / (1.4 if dx and dy else 1)
                centres[foe.at.x + round(dx * step), foe.at.y + round(dy * step)] = None
    return [at for at in centres if at in terrain and terrain.clear[at[1], at[0]]]


def _at_allies(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    aims = []
    for ally in judge.creatures:
        if ally.serves == judge.side and _could_use_help(judge, ability, ally):
            own = ally.id == judge.actor.id
            aims.append(
                (judge.worth(ability, ally), ally.at, _ANYWHERE if own else ability.range, False)
            )
    return aims


def _could_use_help(judge: Appraiser, ability: Ability, ally: Creature) -> bool:
    """Whether to help an ally. A boon given with no enemy in sight would expire unused."""
    if not (receptive(judge.view.rules, ally, ability) and can_pick(judge.actor, ally)):
        return False
    if type(ability.effects[0] if ability.effects else None) is effects.Heal:
        return ally.health.maximum - ally.health.current >= 8
    return bool(judge.foes)


def _on_its_side(judge: Appraiser, ability: Ability, _: bool) -> Aims:
    view, actor = judge.view, judge.actor
    if not judge.foes and all(ally.health.current == ally.health.maximum for ally in judge.allies):
        return []
    helped = reached(view.rules, view.terrain, view.creatures, actor, ability, actor.at)
    worth = fsum(
        judge.worth(ability, ally) for ally in helped if _could_use_help(judge, ability, ally)
    )
    return [(worth + (judge.on_itself(ability) if judge.foes else 0), None, 0, False)]
