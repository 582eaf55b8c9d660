"""Moving cell by cell, and the reactions on the way (MOV-3)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from ...components.content.abilities import Ability
from ...components.content.effects import StandUp
from ...components.content.vocabulary import MODES, Mode, Trigger
from ...components.creature import Creature, Movement, Position
from ...components.events import Moved, Stopped
from ...components.record import Cell
from ...components.steps import Offer, Walk
from ..abilities.targeting import can_pick
from ..changes import commit, notes_for
from ..rules import Rules
from ..stats import speeds
from ..statuses.bearing import without_flag
from ..turns.offers import answers, offer
from ..vision.noticing import give_away, notice
from ..world import World
from .geometry import STRAIGHT, distance
from .paths import Path, allowances, lets_pass, why_still


def relocate(
    world: World, entity: int, start: Cell, end: Cell, how: Literal[Mode, "pushed", "teleport"]
) -> None:
    del world.occupants[start]
    world.occupants[end] = entity
    world.set(entity, Position(*end))
    world.optics.move(entity, *end)
    notice(world, entity, start)
    if world.journal:
        world.tell(Moved(entity, end, how))


def walk(world: World, step: Walk) -> None:
    mover = world.creature(step.actor)
    if mover.at != step.start or not mover.conscious or why_still(mover):
        return
    side, mode = mover.serves, step.mode
    left = allowances(world.rules, mover)[MODES.index(mode)]
    threats = _threats(world, mover, len(step.path))
    at, path, provoked, spent = step.start, step.path, step.provoked, 0
    blocked: Cell | None = None
    reacting: list[Creature] = []
    trigger: Trigger = "enemy-leaves-reach"

    while path and not reacting:
        length, cost, blocked = _stride(world, mover, at, path, mode)
        if blocked or spent + cost > left:
            break
        to = path[length - 1][:2]
        if threats and not provoked:
            trigger = "enemy-leaves-reach"
            if reacting := _reacting(world, threats, mover.id, trigger, inside=at, outside=to):
                provoked = True
                break
        seen = world.optics.watchers
        relocate(world, mover.id, at, to, mode)
        if threats:
            trigger = "enemy-enters-reach"
            reacting = _reacting(world, threats, mover.id, trigger, inside=to, outside=at)
        at, path, provoked, spent = to, path[length:], False, spent + cost
        if path and seen is not world.optics.watchers and _sighted_enemy(world, side, seen):
            world.tell(Stopped(mover.id, "enemy-in-view"), [side])
            path = ()

    _spend(world, mover, mode, spent, blocked)
    if blocked:
        if occupant := world.occupant(blocked):
            give_away(world, occupant, side)
        world.tell(Stopped(mover.id, "way-blocked"), [side])
    if reacting and path:
        world.schedule(Walk(mover.id, mode, at, path, provoked))
    for enemy in reversed(reacting):
        offer(world, enemy, trigger, at=at)


def _stride(
    world: World, mover: Creature, at: Cell, path: Path, mode: Mode
) -> tuple[int, int, Cell | None]:
    """The length and cost of the way to the next free cell, or the cell that blocks it.

    Passing through others is one stride, so that nothing can stop a mover in an occupied cell.
    """
    total = 0
    for length, (x, y, cost) in enumerate(path, start=1):
        cell, total = (x, y), total + cost
        if not world.terrain.permits(at, cell, mode):
            return 0, 0, cell
        if cell not in world.occupants:
            return length, total, None
        if not lets_pass(world.creature(world.occupants[cell]), mover):
            return 0, 0, cell
        at = cell
    return 0, 0, at


def _threats(world: World, mover: Creature, steps: int) -> list[tuple[Creature, Ability]]:
    """The enemies' reactions to movement that a move of this length could come within range of."""
    threats, side, at = [], mover.allegiance.serves, mover.at
    for enemy in world.creatures():
        if enemy.allegiance.serves != side and enemy.health.state == "conscious":
            gap = distance(enemy.at, at) - steps
            for ability in world.rules.repertoire(enemy.profile).on_movement:
                if gap <= ability.range:
                    threats.append((enemy, ability))
    return threats


def crosses_reach(
    rules: Rules, enemy: Creature, ability: Ability, inside: Cell, outside: Cell
) -> bool:
    near = distance(enemy.at, inside, rules.diagonal)
    return near <= ability.range < distance(enemy.at, outside, rules.diagonal)


def _reacting(
    world: World,
    threats: list[tuple[Creature, Ability]],
    mover: int,
    trigger: Trigger,
    inside: Cell,
    outside: Cell,
) -> list[Creature]:
    found = {
        enemy.id: enemy
        for enemy, ability in threats
        if ability.trigger == trigger
        and crosses_reach(world.rules, enemy, ability, inside, outside)
        and world.sees(enemy.serves, mover)
        and can_pick(enemy, world.creature(mover))
    }
    return list(found.values())


def provoked_along(
    rules: Rules, mover: Creature, path: Path, others: Sequence[Creature]
) -> list[tuple[Cell, Creature]]:
    """The known enemies that could react to a move, each with the cell where it would."""
    occupied = {other.at for other in others}
    stops = [mover.at, *(cell[:2] for cell in path if cell[:2] not in occupied)]
    found = []
    for start, end in pairwise(stops):
        for enemy in others:
            if enemy.serves != mover.serves and enemy.conscious and can_pick(enemy, mover):
                asked = Offer(enemy.id, ("enemy-leaves-reach", "enemy-enters-reach"))
                for ability in answers(rules, enemy, asked):
                    leaving = ability.trigger == "enemy-leaves-reach"
                    inside, outside = (start, end) if leaving else (end, start)
                    if crosses_reach(rules, enemy, ability, inside, outside):
                        found.append((inside, enemy))
    return found


def _sighted_enemy(world: World, side: str, before: list[int]) -> bool:
    bit = 1 << world.side_index(side)
    return any(
        not before[entity] & bit and world.creature(entity).conscious
        for entity in world.knowledge(side).seen
    )


def _spend(world: World, mover: Creature, mode: Mode, cost: int, blocked: Cell | None) -> None:
    spent = list(mover.movement.spent)
    spent[MODES.index(mode)] += cost
    bumped = (*mover.movement.blocked, blocked) if blocked else mover.movement.blocked
    world.set(mover.id, Movement((spent[0], spent[1], spent[2]), bumped))
    if cost:
        own = speeds(mover)
        ran = spent[MODES.index(mode)] // STRAIGHT > own[MODES.index(mode)]
        ran = ran or sum(spent) // STRAIGHT > max(own)
        world.set(mover.id, world.rules.budget.after_moving(mover.actions, ran))


def stand_up(world: World, user: Creature, _: StandUp, __: Ability, ___: Cell) -> None:
    """MOV-4: it costs half one's speed."""
    own = speeds(user)
    fastest = own.index(max(own))
    _spend(world, user, MODES[fastest], own[fastest] // 2 * STRAIGHT, None)
    notes = notes_for(world)
    commit(world, without_flag(world.rules, world.creature(user.id), "prone", notes), notes)
