"""What each action is, what it could be expected to do, and where it leads."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from struct import Struct

import numpy as np
from numpy.typing import ArrayLike

from ...components.content import effects
from ...components.content.abilities import Ability
from ...components.content.vocabulary import DARKNESS, LEVELS, UNSEEN
from ...components.creature import Creature
from ...components.record import Cell
from ...engine import Action, Move, Release, Turn, Use
from ...engine.rules import (
    STRAIGHT,
    WHOLE_TURN,
    Memo,
    Rules,
    Surroundings,
    allowances,
    chances_against,
    concealment,
    distance,
    price_of,
    reached,
    usable_in_turn,
    within_radius,
)
from ..tactics.estimates import SLOT_NUMBERS, estimates_for
from .creatures import CELL, Field
from .kernels import Floats
from .scaling import FEW, HEALTH

_KINDS = ("pass", "move", "release")
_DOES: dict[str, tuple[type, ...]] = {
    "aids": (effects.Heal, effects.Cure, effects.Restore, effects.GrantActions, effects.StandUp),
    "inflicts": (effects.Inflict,),
    "displaces": (effects.Push, effects.Teleport),
    "hides": (effects.Hide,),
    "searches": (effects.Search,),
    "summons": (effects.Summon,),
    "commands": (effects.Command,),
    "operates": (effects.Operate,),
    "prize": (effects.HandlePrize,),
    "negates": (effects.Negate,),
    "boosts": (effects.Boost, effects.Reroll),
    "speaks": (effects.Speak,),
}
_ABILITY = (
    *_DOES,
    *("hostile", "light", "toggles", "triggered", "concentration", "limited"),
    *("advanced", "basic", "whole-turn"),
)
_ODDS = (
    *("hit", "damage", "drop", "friendly-damage", "new-statuses", "enemies", "allies"),
    *("target-health", "target-threat", "target-summoned"),
)
USE = (*_KINDS, *_ABILITY, *_ODDS)
ACTION = (*USE, *CELL)

_AIMS = 3
_MOST_REMEMBERED = 4096
_pack_ability = Struct(f"{len(_KINDS) + len(_ABILITY)}f").pack
_pack_odds = Struct(f"{len(_ODDS)}f").pack
_NO_ODDS = bytes(4 * len(_ODDS))
_PASS, _MOVE, _RELEASE = (row.tobytes() for row in np.eye(3, len(USE), dtype=np.float32))
_NO_STRIKES = np.empty((0, 5), np.float32)
_described: Memo[tuple[int, Rules], tuple[bytes, int, Ability]] = Memo(_MOST_REMEMBERED)
"""Keyed by `id`, as an ability is slow to hash. Each entry keeps its ability alive."""


class Actions:
    """Describes the legal actions of one decision."""

    def __init__(self, field: Field) -> None:
        view, actor = field.view, field.view.actor
        assert actor
        self._field, self._view, self._actor = field, view, actor
        self._abilities = view.rules.repertoire(actor.profile).by_name
        self._estimates, self._in_turn = estimates_for(view.rules), type(view.decision) is Turn
        self._foes = [c for c in field.creatures if c.conscious and c.serves != view.side]
        self._odds: dict[tuple[str, int], tuple[float, float, float]] = {}
        self._strikes: Floats | None = None

    def rows(self, actions: Sequence[Action]) -> Floats:
        """A row of ACTION for each action. An action that names no cell gets the actor's cell."""
        width, flat, packed = self._view.terrain.width, [], []
        for action in actions:
            cell = None
            if type(action) is Use:
                cell = action.at
                packed.append(self._use(self._abilities[action.ability], cell))
            elif type(action) is Move:
                cell = action.to
                packed.append(_MOVE)
            else:
                packed.append(_RELEASE if type(action) is Release else _PASS)
            x, y = cell or self._actor.at
            flat.append(y * width + x)
        uses = np.frombuffer(b"".join(packed), np.float32).reshape(len(actions), len(USE))
        return np.concatenate((uses, self.cells(flat)), axis=1)

    def cells(self, flat: ArrayLike) -> Floats:
        """A row of CELL for each flat cell index. Moves differ only in these columns."""
        rules, actor = self._view.rules, self._actor
        if self._strikes is None:
            strikes = list(self._possible_strikes()) if self._in_turn and self._foes else []
            self._strikes = np.array(strikes, np.float32) if strikes else _NO_STRIKES
        spare = max(actor.statuses.speeds) * (rules.budget.moves(actor) - 1)
        stride = max(allowances(rules, actor)) // STRAIGHT - spare
        return self._field.cells(flat, self._strikes, stride)

    def likely_aims(self) -> list[Use]:
        """For each ability that can be aimed at any cell, a few uses that are likely to matter."""
        width, aims = self._view.terrain.width, []
        runs = self._view.legal_actions.runs if self._in_turn and self._foes else ()
        for kind, name, cells in runs:
            if kind is Use:
                legal = [at for at in self._centres(name) if at[1] * width + at[0] in cells]
                aims += [Use(name, (x, y)) for x, y in legal[:_AIMS]]
        return aims

    def _centres(self, name: str) -> list[Cell]:
        """Cells to aim an ability at. For an area, those with most enemies less allies lead."""
        foes, radius = self._foes[:5], self._describe(self._abilities[name])[1]
        cells: list[Cell] = [foe.at for foe in foes]
        if not radius:
            return [self._actor.at, *cells]
        for one, other in combinations(cells[:4], 2):
            if 1 < distance(one, other) <= 2 * radius:
                cells.append(((one[0] + other[0]) // 2, (one[1] + other[1]) // 2))
        gains = {at: sum(self._count_near(at, radius)) for at in dict.fromkeys(cells)}
        ranked = sorted(gains, key=lambda at: -gains[at])
        return ranked if self._abilities[name].against else [self._actor.at, *ranked]

    def _count_near(self, at: Cell, radius: int) -> tuple[int, int]:
        """The count of enemies within the radius, and the count of allies, negated."""
        side, enemies, allies = self._view.side, 0, 0
        for creature in self._field.creatures:
            if within_radius(at, creature.at, radius) and creature.conscious:
                if creature.allegiance.serves == side:
                    allies -= 1
                else:
                    enemies += 1
        return enemies, allies

    def _possible_strikes(self) -> Iterator[tuple[float, ...]]:
        """The rows of `strikes`, each estimated from beside the foe, as no cell is chosen yet."""
        view, actor, estimates = self._view, self._actor, self._estimates
        usable = usable_in_turn(view.rules, view.terrain, actor).aimed.abilities
        attacks = [a for a in usable if a.against and effects.Damage in map(type, a.effects)]
        costs = [estimates.cost(actor.actions, ability) for ability in attacks]
        for number, foe in enumerate(self._field.creatures if attacks else ()):
            if foe.conscious and foe.serves != view.side:
                concealed, health = concealment(actor, foe, self._level(foe)), foe.health.current
                for ability, cost in zip(attacks, costs, strict=True):
                    estimate = estimates.of(actor, foe, ability, concealed)
                    times = 1 if ability.limited else cost.times
                    harm = estimate.hit * min(times * estimate.damage, health)
                    drop = estimate.hit * estimate.chance_to_drop(health // max(1, times))
                    yield number, ability.range, harm, drop, SLOT_NUMBERS.get(cost.slot, 0)

    def _level(self, creature: Creature) -> int:
        is_unseen = creature.id in self._field.unseen
        return UNSEEN if is_unseen else self._field.light.item(creature.at.y, creature.at.x)

    def _describe(self, ability: Ability) -> tuple[bytes, int, Ability]:
        known = _described.get(key := (id(ability), self._view.rules))
        if known is None:
            known = _described.keep(key, (*_columns_of(self._view.rules, ability), ability))
        return known

    def _use(self, ability: Ability, at: Cell | None) -> bytes:
        view, actor = self._view, self._actor
        columns, radius, _ = self._describe(ability)
        if (ability.trigger and self._in_turn) or not (radius or _touches(ability)):
            return columns + _NO_ODDS
        if not _touches(ability):
            enemies, allies = self._count_near(at or actor.at, radius)
            return columns + _pack_odds(0, 0, 0, 0, 0, FEW[enemies], FEW[-allies], 0, 0, 0)
        known = [*view.creatures, *(c for c in self._foes if c.id in self._field.unseen)]
        targets = reached(view.rules, view.terrain, known, actor, ability, at or actor.at)
        if not targets:
            return columns + _NO_ODDS
        statuses = [e.status for e in ability.effects if type(e) is effects.Inflict]
        best = damage = drops = friendly = fresh = enemies = 0.0
        for target in targets:
            hit, harm, drop = self._odds_against(ability, target)
            best = max(best, hit)
            if target.allegiance.serves == view.side:
                friendly += harm
            else:
                enemies, damage, drops = enemies + 1, damage + harm, max(drops, drop)
            if statuses:
                fresh += hit * len({*statuses} - {s.kind for s in target.statuses.active})
        main = targets[-1]
        return columns + _pack_odds(
            best,
            damage / (abs(damage) + 10),
            drops,
            friendly / (abs(friendly) + 10),
            FEW[round(fresh, 1)],
            FEW[enemies],
            FEW[len(targets) - enemies],
            HEALTH[main.health.current],
            HEALTH[self._estimates.threat(main).damage],
            main.summoned,
        )

    def _odds_against(self, ability: Ability, target: Creature) -> tuple[float, float, float]:
        """The exact chance of a hit, and estimates of the health lost and of the chance to drop."""
        known = self._odds.get(key := (ability.name, target.id))
        if known is None:
            view, actor, health = self._view, self._actor, target.health
            level = self._level(target)
            around = Surroundings(view.terrain, view.creatures, level)
            _, plain, critical, _ = chances_against(view.rules, around, actor, target, ability)
            estimate, hit = self._estimates.of(actor, target, ability, 0), plain + critical
            lost = max(min(estimate.damage, health.current), health.current - health.maximum)
            drop = estimate.chance_to_drop(health.current)
            known = self._odds[key] = hit, hit * lost, hit * drop
        return known


def is_idle(ability: Ability) -> bool:
    """Whether an ability is often legal but seldom useful: speech, or one on a crate or door."""
    return "speech" in ability.tags or ability.target in ("crate", "door")


def _touches(ability: Ability) -> bool:
    return bool(ability.against) or any(
        isinstance(effect, effects.TargetEffect) for effect in ability.effects
    )


def _columns_of(rules: Rules, ability: Ability) -> tuple[bytes, int]:
    """An ability's packed columns, and the radius of the area, light or darkness that it makes."""
    does, price = set(map(type, ability.effects)), price_of(ability.tags)
    radius, light, toggles = ability.area.size if ability.area else 0, 0.0, False
    for effect in ability.effects:
        if isinstance(effect, effects.Conjure):
            kind = rules.lights[effect.light]
            radius, light = kind.radius, 1.0 if LEVELS.index(kind.level) > DARKNESS else -1.0
        elif isinstance(effect, effects.HandleLight):
            light = {"kindle": 0.5, "douse": -0.5}.get(effect.how, 0.1)
            toggles = effect.how == "toggle"
    columns = _pack_ability(
        *[0] * len(_KINDS),
        *[not does.isdisjoint(kinds) for kinds in _DOES.values()],
        ability.against is not None,
        light,
        toggles,
        ability.trigger is not None,
        "concentration" in ability.tags,
        FEW[ability.energy + ability.luck + 2 * bool(ability.uses or ability.recharge)],
        price == "advanced",
        price == "basic",
        price in WHOLE_TURN,
    )
    return columns, radius
