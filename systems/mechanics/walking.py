"""Moving cell by cell, and the reactions on the way (MOV-3)."""

from collections.abc import Sequence

from ...components.content.effects import StandUp
from ...components.content.vocabulary import MODES, Mode, Trigger
from ...components.creature import Creature, Movement
from ...components.events import Stopped
from ...components.record import Cell
from ...components.steps import Walk
from ..board.geometry import STRAIGHT, adjacent, distance
from ..board.kernels import NO_LIMIT
from ..rules.legality import reacts_to_step
from ..rules.paths import allowances, cost_of_standing, lets_pass, why_still
from ..world.hooks import Mechanic
from ..world.perception import reveal_position
from ..world.store import World
from .context import Context
from .creatures import drop_flag
from .offers import offer
from .overwatch import concealment_from, lying_in_wait
from .relocation import relocate

mechanic = Mechanic("walking")


@mechanic.handle(Walk)
def _walk(world: World, step: Walk) -> None:
    mover = world.creature(step.actor)
    if not step.just_planned and (
        mover.at != step.start or not mover.conscious or why_still(mover)
    ):
        return
    side, mode, optics = mover.allegiance.serves, step.mode, world.optics
    stops, progress, blocked = _strides(world, mover, step)
    known_map, unwatched = world.terrain_known_to(side), 1 << world.side_index(side)
    at, done, provoked, paused = step.start, 0, step.provoked, False
    reacting: list[Creature] = []
    trigger: Trigger = "enemy-leaves-reach"
    waiting, alerted = lying_in_wait(world, mover, len(step.path)), list[int]()

    while done < len(stops) and not paused:
        # Only enemies that see the mover can react, and `relocate` stops when those change.
        seen, ahead = world.known[side].seen, stops[done:]
        watched = optics.watchers[mover.id] != unwatched
        if threatened := watched and _threatened(world, mover, at, ahead):
            trigger, ahead = "enemy-leaves-reach", ahead[:1]
            if not provoked and (reacting := _reacting(world, mover, trigger, (at, ahead[0]))):
                provoked = paused = True
                break
        before = {e: concealment_from(world, e, mover.id) for e in waiting}
        entered = relocate(world, mover.id, ahead[:1] if waiting else ahead, mode)
        alerted = [e for e in waiting if concealment_from(world, e, mover.id) < before[e]]
        came_from = ahead[entered - 2] if entered > 1 else at
        at, done, provoked = ahead[entered - 1], done + entered, False
        if (threatened or not watched) and optics.watchers[mover.id] != unwatched:
            trigger = "enemy-enters-reach"
            reacting = _reacting(world, mover, trigger, (came_from, at))
        paused = bool(reacting or alerted or world.announced)
        paused = paused or world.terrain_known_to(side) is not known_map
        goes_on = done < len(stops) or blocked
        if goes_on and _sighted_enemy(world, side, seen):
            world.emit(Stopped(mover.id, "enemy-in-view"), [side])
            stops, blocked = stops[:done], None

    length, cost = progress[done]
    if paused and (done < len(stops) or blocked):
        world.schedule(Walk(mover.id, mode, at, step.path[length:], provoked))
        blocked = None
    _spend(world, mover, mode, cost, blocked)
    if blocked:
        if (occupant := world.occupant(blocked)) and adjacent(at, blocked):
            reveal_position(world, occupant, side)
        world.emit(Stopped(mover.id, "way-blocked"), [side])
    for enemy in reversed(reacting):
        offer(world, enemy, trigger, at=at)
    for waiter in reversed(alerted):
        offer(world, world.creature(waiter), "enemy-appears", at=at)


def _strides(
    world: World, mover: Creature, step: Walk
) -> tuple[list[Cell], list[tuple[int, int]], Cell | None]:
    """Check a walk's path, and return `(stops, progress, blocked)`.

    `stops` are the free cells, so that nothing can stop a mover in an occupied one. `progress[n]`
    is the path's length and cost after n stops. `blocked` is the cell that bars the way, if any.

    A path that was just planned is not checked against the terrain until it passes through another
    creature: the mover sees each next tile, and the walk pauses if one is not as planned.
    """
    trusted, occupants = step.just_planned, world.occupants
    left = NO_LIMIT if trusted else allowances(world.rules, mover)[MODES.index(step.mode)]
    stops, progress, at, spent = [], [(0, 0)], step.start, 0
    for length, (x, y, cost) in enumerate(step.path, start=1):
        cell, spent = (x, y), spent + cost
        if spent > left:  # a reaction has slowed the mover
            return stops, progress, None
        if not trusted and not world.terrain.permits(at, cell, step.mode):
            return stops, progress, cell
        if cell not in occupants:
            stops.append(cell)
            progress.append((length, spent))
        elif lets_pass(world.creature(occupants[cell]), mover):
            trusted = False
        else:
            return stops, progress, cell
        at = cell
    return stops, progress, at if at in occupants else None


def _threatened(world: World, mover: Creature, at: Cell, ahead: list[Cell]) -> bool:
    """Whether the path ahead may come within range of any enemy's reaction to movement."""
    xs, ys = zip(*ahead, strict=True)
    farthest = max(max(xs) - at[0], at[0] - min(xs), max(ys) - at[1], at[1] - min(ys))
    for enemy in world.foes_near(mover, at, farthest + world.longest_reaction):
        for ability in world.rules.repertoire(enemy.profile).on_movement:
            if distance(enemy.at, at) - farthest <= ability.range:
                return True
    return False


def _reacting(
    world: World, mover: Creature, trigger: Trigger, step: Sequence[Cell]
) -> list[Creature]:
    inside = step[trigger == "enemy-enters-reach"]
    return [
        enemy
        for enemy in world.foes_near(mover, inside, world.longest_reaction)
        if world.sees(enemy.serves, mover.id)
        and reacts_to_step(world.rules, world.terrain, enemy, mover, trigger, step)
    ]


def _sighted_enemy(world: World, side: str, before: tuple[int, ...]) -> bool:
    seen = world.known[side].seen
    return seen is not before and any(world.creature(e).conscious for e in {*seen} - {*before})


def _spend(world: World, mover: Creature, mode: Mode, cost: int, blocked: Cell | None) -> None:
    spent, speeds, place = list(mover.movement.spent), mover.statuses.speeds, MODES.index(mode)
    spent[place] += cost
    bumped = (*mover.movement.blocked, blocked) if blocked else mover.movement.blocked
    world.set(mover.id, Movement((spent[0], spent[1], spent[2]), bumped))
    if cost:
        ran = spent[place] // STRAIGHT > speeds[place] or sum(spent) // STRAIGHT > max(speeds)
        if (left := world.rules.budget.after_moving(mover.actions, ran)) is not mover.actions:
            world.set(mover.id, left)


@mechanic.handle(StandUp)
def _stand_up(context: Context, _: StandUp) -> None:
    world, user = context.world, context.user
    _spend(world, user, *cost_of_standing(user), None)
    drop_flag(world, user.id, "prone")
