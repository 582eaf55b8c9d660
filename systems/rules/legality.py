"""What is legal: what a creature can pay for, where it can aim that, and why not otherwise.

All of it comes from the side's observation, so it can leak nothing.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Protocol, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from ...components.actions import Concede, Decline, EndTurn, Move, Release, Use
from ...components.content.abilities import Ability
from ...components.content.effects import GrantActions, HandleLight, Hide, StandUp, Teleport
from ...components.content.vocabulary import (
    MODES,
    UNAIMED,
    Circumstance,
    Flag,
    Mode,
    RollTrigger,
    Target,
    Trigger,
)
from ...components.creature import Actions, Creature
from ...components.goals import Prize
from ...components.knowledge import Lamp, Memory, Observation
from ...components.record import Cell
from ...components.steps import Offer, Turn
from ...components.trap import Trap
from ..board.geometry import STRAIGHT, beyond, distance, neighbourhood, within
from ..board.terrain import Terrain, grid_of
from ..vision.kernels import cells_in_range
from .budgets import price_of
from .legal_actions import LegalActions, Run
from .memo import Memo
from .paths import Path, Paths, allowances, why_cannot_stand, why_still
from .rulebook import MOVEMENT_TRIGGERS, Rules, must_be_prepared
from .stats import attribute
from .targeting import can_pick, is_touch, is_walled_off, receptive

ROLL_TRIGGERS = frozenset(get_args(RollTrigger))
_FLAGS = frozenset(get_args(Flag))
_MOST_REMEMBERED = 1 << 14
_WORDING: dict[Circumstance, str] = {
    "carrying-light": "carrying a light",
    "carrying-prize": "carrying a prize",
    "light-lit": "carrying a burning light",
    "light-focusable": "carrying a light that can be focused",
    "light-focused": "carrying a focused light",
}
_WANTED: dict[Target, str] = {
    "enemy": "no enemy that it can single out is known to be",
    "ally": "no ally that it can affect is",
    "cell": "it cannot be aimed",
    "fixture": "nothing free to be operated is",
    "crate": "no crate with room behind it is",
    "ground-light": "no light to handle is known to be",
    "listener": "nothing that listens is",
    "hidden-enemy": "no Hidden enemy is seen",
    "minion": "nobody who awaits its command is",
    "prize": "no prize lies",
    "carrier": "no enemy who carries a prize is seen",
    "door": "no closed door is",
}
CROWD = 16
"""Among more creatures than this, it pays to pick out the near ones first."""
_place = attrgetter("at")
_END_TURN, _DECLINE = EndTurn(), Decline()
_number, _concentration = attrgetter("id"), attrgetter("concentration")


# Paying.


class Aimed(Struct, frozen=True):
    """Aimed abilities, grouped by their kind of target."""

    abilities: list[Ability]
    """Abilities with the same kind of target are next to each other."""
    at_cells: list[Ability]
    ranges: dict[Target, int]
    """The longest range for each kind of target, or -1 if no ability has that kind."""
    farthest: int
    """How far away a creature can matter: the longest range, plus 1 for a crate to slide into."""


def aimed_of(abilities: Iterable[Ability]) -> Aimed:
    by_kind: dict[Target, list[Ability]] = {}
    ranges = dict.fromkeys(get_args(Target), -1)
    for ability in abilities:
        by_kind.setdefault(ability.target, []).append(ability)
        ranges[ability.target] = max(ranges[ability.target], ability.range)
    grouped = [ability for group in by_kind.values() for ability in group]
    return Aimed(grouped, by_kind.get("cell", []), ranges, max(ranges.values()) + 1)


class Usable(Struct):
    """The abilities that a creature can pay for in its turn."""

    abilities: list[Ability]
    unaimed: list[Use]
    aimed: Aimed
    paid: dict[str, Actions] = {}
    """A cache of the actions left after using each ability. Shared records are quick to look up."""


_known: Memo[object, Usable] = Memo(_MOST_REMEMBERED)


def usable_in_turn(rules: Rules, terrain: Terrain, creature: Creature) -> Usable:
    repertoire, flags = rules.repertoire(creature.profile), creature.statuses.flags
    # Everything that `pay_in_turn` reads. Few turns differ in these.
    key = (
        repertoire,
        creature.actions,
        creature.prepared,
        flags,
        creature.energy,
        creature.light,
        creature.carrying,
        creature.luck.points,
        creature.luck.points and attribute(creature, "luck"),
        creature.concentration is None,
        terrain.has_exit,
        "prone" in flags and why_cannot_stand(rules, creature),
    )
    usable = _known.get(key)
    if usable is None:
        usable = _known.keep(key, (_sorted_out(_paid_for(rules, terrain, creature))))
    return usable


def _paid_for(rules: Rules, terrain: Terrain, creature: Creature) -> list[Ability]:
    # The result for this turn with nothing spent is likely to be cached, so filter that.
    if spent := spent_by(rules, creature):
        unspent = replace(creature, actions=replace(creature.actions, used=()), prepared=None)
        return [a for a in usable_in_turn(rules, terrain, unspent).abilities if a.name not in spent]
    return [
        ability
        for ability in rules.repertoire(creature.profile).by_name.values()
        if not isinstance(pay_in_turn(rules, terrain, creature, ability), str)
    ]


def _sorted_out(abilities: list[Ability]) -> Usable:
    unaimed = {a.name: Use(a.name) for a in abilities if a.trigger or a.target in UNAIMED}
    aimed = aimed_of(ability for ability in abilities if ability.name not in unaimed)
    return Usable(abilities, list(unaimed.values()), aimed)


def prepared_by(creature: Creature) -> tuple[str, ...]:
    return creature.prepared.abilities if creature.prepared else ()


def spent_by(rules: Rules, creature: Creature) -> tuple[str, ...]:
    """The abilities that a creature cannot use again in this turn.

    An ability is prepared for one trigger at a time, so preparing one form of it spends them all.
    """
    spent = creature.actions.used
    for name in prepared_by(creature):
        spent += rules.repertoire(creature.profile).forms.get(name, (name,))
    return spent


def pay_in_turn(
    rules: Rules, terrain: Terrain, creature: Creature, ability: Ability
) -> Actions | str:
    """A creature's actions left after it uses or prepares an ability in its turn, or why not."""
    left, name = creature.actions, ability.name
    if ability.passive:
        return "it is passive, so it works by itself"
    if ability.trigger and not must_be_prepared(rules, ability):
        return f"it is offered when its trigger ({ability.trigger}) occurs"
    if name in spent_by(rules, creature):
        return "it can be used only once a turn"
    if "way-out" in ability.needs and not terrain.has_exit:
        return "this map has no exit"
    if refusal := hindrance(rules, creature, ability):
        return refusal
    price = price_of(ability.tags)
    paid = rules.budget.spend(left, ability, price)
    if isinstance(paid, str):
        return paid
    if paid is left:
        return replace(paid, used=tuple(sorted((*left.used, name))))
    if _has(ability, GrantActions):  # once a turn, or it would pay for itself for ever
        paid = replace(paid, used=tuple(sorted((*left.used, name))))
    if "one-action" in creature.statuses.flags or left.commanded:
        if left.acted:
            return "it has only one action in this turn"
        if price == "full-turn":
            return "with only one action, it has no full turn"
    if left.orders and name != left.orders:
        return f"its unit was ordered to use {left.orders}"
    return replace(paid, acted=True)


def pay_on_trigger(rules: Rules, creature: Creature, ability: Ability) -> Actions | str:
    """A creature's actions left after it answers an ability's trigger, or why it cannot."""
    left = creature.actions
    if refusal := hindrance(rules, creature, ability):
        return refusal
    if ability.trigger in ROLL_TRIGGERS:
        return left
    if must_be_prepared(rules, ability):
        return left if ability.name in prepared_by(creature) else "it was not prepared"
    if creature.needs_command:
        return "it acts only on command"
    return rules.budget.react(creature)


def hindrance(rules: Rules, creature: Creature, ability: Ability) -> str:
    """Why a creature cannot use an ability, whatever actions it has left, or "" if it can."""
    tags, flags = ability.tags, creature.statuses.flags
    if ability.luck > creature.luck.points:
        return "it has too few luck points"
    for need in ability.needs:
        if not _holds(rules, creature, need):
            return f"its user must be {_WORDING.get(need, need)}"
    if ability.with_weapon:
        return "it has no melee weapon"
    if "prone" in flags and _has(ability, StandUp):  # standing up is movement, not an action
        return why_cannot_stand(rules, creature)
    if flags and (refusal := why_disabled(creature, ability)):
        return refusal
    if creature.concentration and ("advanced" in tags or "full-turn" in tags):
        return "it is concentrating"
    if ability.energy > creature.energy.current:
        return f"it takes {ability.energy} energy"
    if ability.uses and creature.energy.used.count(ability.name) >= ability.uses:
        return "it is used up"
    if ability.recharge and ability.name in creature.energy.used:
        return "it has yet to recharge"
    for obstacle in ability.unless:
        if _holds(rules, creature, obstacle):
            return f"its user is {_WORDING.get(obstacle, obstacle)}"
    if rules.ruleset.hiding == "skill" and "stealthy" not in flags and _has(ability, Hide):
        return "hiding takes the Concealment skill"
    return ""


def why_disabled(creature: Creature, ability: Ability) -> str:
    """Why a creature's statuses forbid it to start or continue an ability, or "" if they do not."""
    tags, flags = ability.tags, creature.statuses.flags
    if "no-actions" in flags and ability.trigger not in ROLL_TRIGGERS and not ability.passive:
        return "it cannot act"
    if "no-movement" in flags and _has(ability, Teleport):
        return "it cannot move"
    if "no-attacks" in flags and ("weapon" in tags or "martial" in tags):
        return "it is disarmed"
    if "silenced" in flags and ("speech" in tags or "magic" in tags):
        return "it is silenced"
    return ""


def _holds(rules: Rules, creature: Creature, circumstance: Circumstance) -> bool:
    if circumstance in _FLAGS:
        return circumstance in creature.statuses.flags
    light = creature.light
    match circumstance:
        case "lucky":
            return creature.luck.points > 0 and attribute(creature, "luck") > 0
        case "way-out":  # this depends on the map, so `pay_in_turn` checks it
            return True
        case "engaged":
            return creature.actions.engaged > 0
        case "guard-down":
            return creature.actions.guard_down
        case "carrying-light":
            return bool(light.kind) and rules.lights[light.kind].portable
        case "carrying-prize":
            return creature.carrying is not None
        case "light-lit":
            return light.lit
        case "light-focusable":
            return light.lit and rules.lights[light.kind].focused is not None
        case _:
            return light.aim is not None


def _has(ability: Ability, effect: type) -> bool:
    return effect in map(type, ability.effects)


def answers(rules: Rules, creature: Creature, offer: Offer) -> list[Ability]:
    """The abilities that a creature can pay for in answer to an offer."""
    repertoire = rules.repertoire(creature.profile)
    luck_spent = False
    for name in offer.taken:
        # The status that granted the ability may have ended since.
        luck_spent |= name in repertoire.by_name and repertoire.by_name[name].luck > 0
    found = []
    for trigger in offer.triggers:
        for ability in repertoire.by_trigger.get(trigger, ()):
            repeats = ability.name in offer.taken or (ability.luck and luck_spent)
            if not repeats and type(pay_on_trigger(rules, creature, ability)) is not str:
                found.append(ability)
    return found


def reacts_to_step(
    rules: Rules,
    terrain: Terrain,
    enemy: Creature,
    mover: Creature,
    trigger: Trigger,
    step: Sequence[Cell],
) -> bool:
    """Whether an enemy that sees a mover can answer its step from one cell to the next (MOV-3)."""
    if not enemy.conscious or enemy.serves == mover.serves or not can_pick(enemy, mover):
        return False
    inside, outside = step if trigger == "enemy-leaves-reach" else reversed(step)

    def reaches(ability: Ability, cell: Cell) -> bool:
        near = distance(enemy.at, cell, rules.diagonal) <= ability.range
        return near and not is_walled_off(terrain, ability, enemy.at, cell)

    crossed = [
        ability
        for ability in rules.repertoire(enemy.profile).by_trigger.get(trigger, ())
        if reaches(ability, inside) and not reaches(ability, outside)
    ]
    return any(type(pay_on_trigger(rules, enemy, ability)) is not str for ability in crossed)


def provoked_along(
    rules: Rules,
    terrain: Terrain,
    mover: Creature,
    stops: Iterable[Cell],
    others: Sequence[Creature],
) -> list[tuple[Cell, Creature]]:
    """The known enemies that could react to a move, each with the cell where it would react."""
    return [
        (step[trigger == "enemy-enters-reach"], enemy)
        for step in pairwise([mover.at, *stops])
        for enemy in others
        for trigger in MOVEMENT_TRIGGERS
        if reacts_to_step(rules, terrain, enemy, mover, trigger, step)
    ]


# Aiming.


class Targets:
    """What a creature can aim some abilities at from where it stands."""

    __slots__ = (
        "_actor",
        "_cells",
        "_found",
        "_lamps",
        "_near",
        "_rules",
        "_terrain",
        "aimed",
        "uses",
    )

    def __init__(
        self,
        rules: Rules,
        terrain: Terrain,
        observation: Observation,
        actor: Creature,
        aimed: Aimed,
        near: Sequence[Creature],
    ) -> None:
        """`near` has at least the creatures within `aimed.farthest` of the actor."""
        self._rules, self._terrain, self._actor, self.aimed = rules, terrain, actor, aimed
        self._near = near
        self._cells: dict[int, list[int]] = {}
        self._found: dict[Target, dict[Cell, int]] = {}
        """The targets in range and in line, with their distances."""
        beside = neighbourhood(actor.at)
        self._find_creatures(observation.side, beside)
        if observation.memories and aimed.ranges["enemy"] > 0:
            self._find_remembered(observation.memories)
        if not terrain.fixtures().isdisjoint(beside):
            self._find_fixtures(beside)
        if len(lamps := observation.lamps) > CROWD:  # they are in the order of their cells
            x = actor.at.x
            lamps = lamps[bisect(lamps, (x - 1,), key=_place) : bisect(lamps, (x + 2,), key=_place)]
        if not beside.isdisjoint(map(_place, lamps)):
            self._find_lamps(lamps, beside)
        if aimed.ranges["prize"] >= 0 or aimed.ranges["carrier"] >= 0:
            self._find_prizes(observation)
        self.uses: list[Use] = []
        """An action for each ability and each creature or thing that it can reach."""
        for ability in aimed.abilities if self._found else ():
            if ability.target in self._found:
                self._aim(ability)

    def open_cells(self, ability: Ability) -> tuple[int, ...]:
        """The flat indices of the cells that an ability with the target `cell` can be aimed at."""
        at, terrain, cells = self._actor.at, self._terrain, self._cells.get(ability.range)
        if cells is None:
            cells = cells_in_range(
                grid_of(terrain, "clear"), *at, ability.range, self._rules.diagonal
            )
            self._cells[ability.range] = cells
        width = terrain.width
        if is_touch(ability):
            beyond_walls = [y * width + x for x, y in terrain.slits_around(at, ability.range)]
            cells = [cell for cell in cells if cell not in beyond_walls]
        directed = ability.area and ability.area.shape != "burst"
        if directed or HandleLight in map(type, ability.effects):
            cells = cells.copy()
            cells.remove(at.y * width + at.x)
        return tuple(cells)

    def _find_creatures(self, side: str, beside: frozenset[Cell]) -> None:
        actor, ranges = self._actor, self.aimed.ranges
        attacks, aids = ranges["enemy"] >= 0, ranges["ally"] >= 0
        for other in self._near:
            if other.allegiance.serves != side:
                if attacks and other.conscious and can_pick(actor, other):
                    self._consider("enemy", other.at)
                if "hidden" in other.statuses.flags:
                    self._consider("hidden-enemy", other.at)
            else:
                if aids and can_pick(actor, other):
                    self._consider("ally", other.at)
                if other.master and other.master.id == actor.id and _awaits_command(other):
                    self._consider("minion", other.at)
            if (
                other.at in beside
                and other is not actor
                and other.conscious
                and can_pick(actor, other)
            ):
                self._consider("listener", other.at)

    def _find_remembered(self, memories: Sequence[Memory]) -> None:
        """An enemy can be attacked where it was last seen or heard (LIT-13)."""
        for memory in within(memories, self._actor.at, self.aimed.ranges["enemy"]):
            at = memory.at
            if memory.conscious and not self._terrain[at].opaque and self._is_free(at):
                self._consider("enemy", at)

    def _find_fixtures(self, beside: frozenset[Cell]) -> None:
        terrain = self._terrain
        for at in sorted(terrain.fixtures() & beside):
            tile = terrain[at]
            if tile.pushable:
                to = beyond(self._actor.at, at)
                if terrain.crate_can_slide(at, to) and self._is_free(at) and self._is_free(to):
                    self._consider("crate", at)
            elif tile.operated_by == "whisper":
                self._consider("listener", at)
            elif tile.operated_by == "hand" and self._is_free(at):
                self._consider("fixture", at)
                if terrain.is_closed_door(at):
                    self._consider("door", at)

    def _find_lamps(self, lamps: Sequence[Lamp], beside: frozenset[Cell]) -> None:
        self._lamps = lamps
        for lamp in lamps:
            kind = self._rules.lights[lamp.light.kind]
            if lamp.at in beside and (kind.portable or kind.tended):
                self._consider("ground-light", lamp.at)

    def _find_prizes(self, observation: Observation) -> None:
        for one in observation.components:
            if type(one.value) is Prize and type(one.owner) is tuple:
                self._consider("prize", one.owner)
        for other in self._near:
            if other.carrying and other.serves != observation.side and can_pick(self._actor, other):
                self._consider("carrier", other.at)

    def _consider(self, kind: Target, cell: Cell) -> None:
        at = self._actor.at
        gap = distance(at, cell, self._rules.diagonal)
        if gap <= self.aimed.ranges[kind] and (gap < 2 or self._terrain.has_line(at, cell)):
            self._found.setdefault(kind, {})[cell[0], cell[1]] = gap

    def _aim(self, ability: Ability) -> None:
        for cell, gap in self._found[ability.target].items():
            if gap > ability.range or is_walled_off(self._terrain, ability, self._actor.at, cell):
                continue
            if ability.target == "ally" and not self._can_help(cell, ability):
                continue
            if ability.target != "ground-light" or self._can_handle(cell, ability):
                self.uses.append(Use(ability.name, cell))

    def _can_handle(self, cell: Cell, ability: Ability) -> bool:
        kinds = [self._rules.lights[lamp.light.kind] for lamp in self._lamps if lamp.at == cell]
        return HandleLight("take") not in ability.effects or any(kind.portable for kind in kinds)

    def _can_help(self, cell: Cell, ability: Ability) -> bool:
        for ally in self._near:
            if ally.health.state != "conscious" and ally.at == cell:
                return receptive(self._rules, ally, ability)
        return True

    def _is_free(self, cell: Cell) -> bool:
        return cell not in map(_place, self._near)


def _awaits_command(follower: Creature) -> bool:
    return follower.needs_command and follower.conscious and not follower.actions.commanded


# The whole decision.


class Finder(Protocol):
    """Finds an observation's creatures, in id order, faster than a scan of a crowd would."""

    def near(self, cell: Cell, distance: int) -> list[Creature]: ...
    def concentrating(self) -> list[Creature]: ...


class Choices:
    """A side's observation, and what follows from it for the decision at hand."""

    __slots__ = (
        "_basis",
        "_targets",
        "_usable",
        "actor",
        "observation",
        "options",
        "paths",
        "rules",
        "terrain",
    )

    def __init__(
        self,
        rules: Rules,
        terrain: Terrain,
        observation: Observation,
        earlier: "Choices | None" = None,
        finder: Finder | None = None,
    ) -> None:
        """Results from an `earlier` decision are reused where they still hold."""
        self.rules, self.terrain, self.observation = rules, terrain, observation
        self.actor: Creature | None = None
        self.paths: Paths | None = None
        self._basis: object = None
        decision, creatures = observation.decision, observation.creatures
        if decision is None or not decision.actor:
            self.options = LegalActions([_DECLINE] if decision else [])
            return
        self.actor = actor = creatures[bisect_left(creatures, decision.actor, key=_number)]
        releases = []
        for holder in finder.concentrating() if finder else filter(_concentration, creatures):
            if holder.serves == observation.side:
                releases.append(Release((holder.at.x, holder.at.y)))
        if type(decision) is Offer:
            uses = self._answers(actor, decision, finder)
            # Being able to drop concentration is no reason to stop and ask.
            self.options = LegalActions([_DECLINE, *uses, *(releases if uses else ())])
        else:
            self._usable = usable = usable_in_turn(rules, terrain, actor)
            self._targets, self.paths = self._survey(actor, usable.aimed, earlier, finder)
            listed = [_END_TURN, *usable.unaimed, *releases, *self._targets.uses]
            runs = partial(_runs, self.paths, self._targets)
            self.options = LegalActions(listed, runs, terrain.width)

    def left_after(self, actor: Creature, ability: Ability) -> Actions:
        """The actions that the actor has left after paying for a legal use of an ability."""
        paid = self._usable.paid.get(ability.name)
        if paid is None:
            paid = cast(Actions, pay_in_turn(self.rules, self.terrain, actor, ability))
            self._usable.paid[ability.name] = paid
        return paid

    def plan(self, to: Cell, mode: Mode) -> Path:
        """The actor's path to a cell, in its turn. Unlike `paths`, it avoids far creatures too."""
        if not (self.actor and self.paths):
            return ()
        others = [other for other in self.observation.creatures if other is not self.actor]
        return self._paths_among(self.actor, others, self.paths.left).plan(to, mode)

    def _answers(self, actor: Creature, offer: Offer, finder: Finder | None) -> list[Use]:
        uses, known = [], self.observation
        for ability in answers(self.rules, actor, offer):
            if ability.target in UNAIMED:
                uses.append(Use(ability.name))
            else:
                aimed = aimed_of([ability])
                near = finder.near(actor.at, aimed.farthest) if finder else known.creatures
                targets = Targets(self.rules, self.terrain, known, actor, aimed, near)
                uses += [use for use in targets.uses if use.at == offer.at]
        return uses

    def _survey(
        self, actor: Creature, aimed: Aimed, earlier: "Choices | None", finder: Finder | None
    ) -> tuple[Targets, Paths]:
        rules, terrain, observation = self.rules, self.terrain, self.observation
        left = (0, 0, 0) if why_still(actor) else allowances(rules, actor)
        near = observation.creatures
        if finder:
            near = finder.near(actor.at, max(aimed.farthest, max(left) // STRAIGHT))
        others = [*near]
        del others[bisect_left(near, actor.id, key=_number)]
        # The other inputs of targets and paths. Records are shared, so comparing them is quick.
        mine = actor.at, actor.id, actor.movement.blocked, "keen" in actor.statuses.flags
        self._basis = (
            mine,
            terrain,
            observation.side,
            others,
            observation.memories,
            observation.lamps,
            observation.components,
        )
        targets = paths = None
        if earlier and earlier._basis == self._basis:
            targets, paths = earlier._targets, earlier.paths
        if not targets or targets.aimed != aimed:
            targets = Targets(rules, terrain, observation, actor, aimed, near)
        if not paths or paths.left != left:
            paths = self._paths_among(actor, others, left)
        return targets, paths

    def _paths_among(
        self, actor: Creature, others: Sequence[Creature], left: tuple[int, int, int]
    ) -> Paths:
        traps = [at for at, _ in known_traps(self.observation)]
        return Paths(self.rules, self.terrain, actor, others, left, traps)


def known_traps(observation: Observation) -> list[tuple[Cell, Trap]]:
    """The known traps that the side's own creatures would spring."""
    return [
        (one.owner, one.value)
        for one in observation.components
        if type(one.value) is Trap
        and type(one.owner) is tuple
        and one.value.side != observation.side
    ]


def _runs(paths: Paths, targets: Targets) -> tuple[Run, ...]:
    runs = paths.reach()
    for ability in targets.aimed.at_cells:
        runs += ((Use, ability.name, targets.open_cells(ability)),)
    return runs


def why_not(choices: Choices, action: object) -> str:
    """Why an action is illegal, or "" if it is legal."""
    if action in choices.options:
        return ""
    if choices.observation.outcome:
        return "the fight is over"
    if not isinstance(action, Move | Use | Release | EndTurn | Decline | Concede):
        return "it is not an action, such as view.legal_actions[0] is"
    if not choices.observation.decision:
        return "this side has nothing to decide now"
    if isinstance(action, Release):
        return f"none of this side's creatures concentrates at {action.at}"
    if not choices.actor or not isinstance(choices.observation.decision, Turn):
        return f"only these answer the present offer: {choices.options}"
    if isinstance(action, Move):
        return _why_no_move(choices, choices.actor, action)
    if isinstance(action, Use):
        return _why_no_use(choices, choices.actor, action)
    return "nothing is on offer; to end the turn, use EndTurn"


def _off_map(choices: Choices, at: Cell) -> str:
    if not (isinstance(at, tuple) and len(at) == 2 and all(hasattr(n, "__index__") for n in at)):
        return f"{at!r} is not a cell (x, y)"
    return "" if at in choices.terrain else f"{at} is off the map"


def _why_no_move(choices: Choices, actor: Creature, move: Move) -> str:
    if move.mode not in MODES:
        return f"the mode must be one of {', '.join(MODES)}"
    if reason := _off_map(choices, move.to) or why_still(actor):
        return reason
    if not getattr(actor.profile.speed, move.mode):
        return f"it cannot {move.mode}"
    if not choices.terrain.permits(move.to, move.to, move.mode):
        return f"it cannot {move.mode} into {choices.terrain[move.to].name} at {move.to}"
    if any(other.at == move.to for other in choices.observation.creatures):
        return f"{move.to} is occupied"
    return f"it has no way to {move.to} with the movement that it has left"


def _why_no_use(choices: Choices, actor: Creature, use: Use) -> str:
    known = choices.rules.repertoire(actor.profile).by_name
    ability = known.get(use.ability) if isinstance(use.ability, str) else None
    if ability is None:
        near = get_close_matches(str(use.ability), known, n=1, cutoff=0.75)
        hint = f"the nearest is {near[0]!r}" if near else f"it has {', '.join(known)}"
        return f"{actor.name} has no ability {use.ability!r}; {hint}"
    if isinstance(paid := pay_in_turn(choices.rules, choices.terrain, actor, ability), str):
        return paid
    if ability.trigger or ability.target in UNAIMED:
        return "it is not aimed, so it takes no cell"
    if use.at is None:
        return "it must be aimed at a cell"
    if reason := _off_map(choices, use.at):
        return reason
    if (gap := distance(actor.at, use.at, choices.rules.diagonal)) > ability.range:
        return f"{use.at} is {gap} cells away, and its range is {ability.range}"
    if not choices.terrain.has_line(actor.at, use.at):
        return f"there is no line to {use.at}"
    if is_walled_off(choices.terrain, ability, actor.at, use.at):
        return f"only sight and shots pass the corner of the walls toward {use.at}"
    return f"{_WANTED[ability.target]} at {use.at}"
