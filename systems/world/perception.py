"""What each side learns as things come into sight and go out of it (LIT-11, LIT-13)."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping
from operator import attrgetter

from msgspec.structs import replace

from ...components.content.vocabulary import DAYLIGHT
from ...components.creature import (
    Allegiance,
    Creature,
    Health,
    Light,
    Position,
    Senses,
    Statuses,
)
from ...components.events import StateChanged
from ...components.fight import Board, Glow, Sky
from ...components.knowledge import Lamp, Memory
from ...components.record import NOBODY, Cell
from ..rules.statuses import with_statuses
from .caches import is_light_averse, row_of
from .hooks import Mechanic
from .records import numbering, renumbered
from .store import World

_place, _number = attrgetter("at"), attrgetter("id")


mechanic = Mechanic("perception")


@mechanic.observe(Health)
def _tell_of_states(world: World, entity: int, old: Health | None) -> None:
    """Emit a change of state before sight is updated, so onlookers see the creature fall or go."""
    if old and old.state != (state := world.creature(entity).health.state):
        world.emit(StateChanged(entity, state))
        _look_again(world, entity, old)


@mechanic.observe(Position)
def _see_moves(world: World, entity: int, old: Position | None) -> None:
    if old and world.is_creature(entity) and (creature := world.creature(entity)).on_map:
        came_from = world.optics.move(entity, creature.at) or old
        if world.optics.news or world.light_averse:
            notice(world, entity, came_from)
    else:
        _look_again(world, entity, old)


@mechanic.observe(Allegiance, Statuses, Senses, Light)
def _look_again(world: World, entity: int, old: object) -> None:
    is_prop = not world.is_creature(entity)
    if is_prop and type(old) is Light:  # whoever saw a torch go out knows so, even in the dark
        _show_lamps(world, entity)
    if world.optics.set_row(entity, row_of(world, entity)) or entity in world.light_averse:
        notice(world)
    if is_prop:
        _show_lamps(world, entity)


@mechanic.observe(Board)
def _miss_changes(world: World, _: int, old: Board) -> None:
    """After the map changes, each side keeps believing an old tile until it sees the new one."""
    rows = world.terrain.board.rows
    changed = [(y, was) for y, was in enumerate(old.rows) if was != rows[y]]
    lost = {(x, y): s for y, was in changed for x, s in enumerate(was) if s != rows[y][x]}
    for side, entity in world.sides.items():
        known = world.known[side]
        wrong = [
            (at, s) for at, s in (lost | dict(known.outdated)).items() if s != rows[at[1]][at[0]]
        ]
        world.set(entity, replace(known, outdated=tuple(sorted(wrong))))
    notice(world)


@mechanic.observe(Sky, Glow)
def _see_the_sky(world: World, _: int, old: object) -> None:
    if old:  # a glow is first set while a sample is still being made to fit its view
        notice(world)


def notice(world: World, mover: int = NOBODY, came_from: Cell = (0, 0)) -> None:
    """Update what every side knows. A mover lost from sight was last seen at `came_from`."""
    if world.noticing:  # re-entered through glare; the outer call picks up the change
        return
    world.noticing = True
    for entity in world.light_averse:
        _feel_glare(world, world.creature(entity))
    world.noticing = False
    if made_out := take_stock(world, mover, came_from):
        _learn_tiles(world, made_out)


def take_stock(
    world: World, mover: int = NOBODY, came_from: Cell = (0, 0)
) -> list[tuple[int, int, int]]:
    """Update the sides' knowledge of creatures and lamps. Returns the changed tiles now seen."""
    optics = world.optics
    before = optics.watchers
    changed, made_out = optics.update_watchers()
    for index, side in enumerate(world.sides) if changed else ():
        gained, lost = [], []
        for entity in changed:
            sees = optics.watchers[entity] >> index & 1
            if sees == before[entity] >> index & 1:
                continue
            if world.is_creature(entity):
                (gained if sees else lost).append(entity)
            elif sees:
                _look_at_lamp(world, side, entity)
        if gained or lost:
            _update(world, side, gained, lost, mover, came_from)
    return made_out


def _feel_glare(world: World, creature: Creature) -> None:
    level = world.optics.level_at(creature.at) if is_light_averse(creature) else 0
    glare = level if level >= DAYLIGHT else 0
    if glare != creature.senses.glare and creature.on_map:
        creature = replace(creature, senses=replace(creature.senses, glare=glare))
        statuses = with_statuses(world.rules, creature, creature.statuses.active).statuses
        world.write(creature.id, {Senses: creature.senses, Statuses: statuses})


def _update(
    world: World, side: str, gained: list[int], lost: list[int], mover: int, came_from: Cell
) -> None:
    known = world.known[side]
    met, ids, newcomers = known.met, world.ids[side], []
    for entity in gained:
        if entity not in ids:
            creature = world.creature(entity)
            # Strangers are numbered by where they stand: the scenario's order is a secret.
            newcomers.append(((-1, -1) if creature.serves == side else creature.at[::-1], entity))
    if newcomers:
        added = tuple(entity for _, entity in sorted(newcomers))
        met, ids = met + added, {**ids, **numbering(added, after=len(met))}
    seen, memories = list(known.seen), list(known.memories)
    for entity in gained:
        place = bisect_left(seen, ids[entity], key=ids.__getitem__)
        if seen[place : place + 1] != [entity]:  # a sampled world already lists it as seen
            seen.insert(place, entity)
            place = bisect_left(memories, ids[entity], key=_number)
            if place < len(memories) and memories[place].id == ids[entity]:
                del memories[place]
    for entity in lost:
        del seen[bisect_left(seen, ids[entity], key=ids.__getitem__)]
        creature = renumbered(world.creature(entity), ids)
        if entity == mover:
            creature = replace(creature, at=Position(*came_from))
        memory = Memory(creature.id, (creature.at.x, creature.at.y), world.round, creature)
        insort(memories, memory, key=_number)
    known = replace(known, met=met, seen=tuple(seen), memories=tuple(memories))
    world.set(world.sides[side], known)


def _look_at_lamp(world: World, side: str, entity: int) -> None:
    """Let a side know what is in a lamp's cell now."""
    at, ids = world.get(entity, Position), world.ids[side]
    lights = [world.find(other, Light) for other in world.props[at]]
    know_lamps(world, side, at, [known_lamp(at, light, ids) for light in lights if light])


def lamps_at(lamps: tuple[Lamp, ...], at: Cell) -> tuple[Lamp, ...]:
    """The lamps in one cell, out of a side's known `lamps`, which are sorted by cell."""
    return lamps[bisect_left(lamps, at, key=_place) : bisect_right(lamps, at, key=_place)]


def know_lamps(world: World, side: str, at: Cell, found: Iterable[Lamp]) -> None:
    """Replace the lamps that a side knows of in a cell with `found`."""
    known = world.known[side]
    there = in_order(found)
    if there != (before := lamps_at(known.lamps, at)):
        first = bisect_left(known.lamps, at, key=_place)
        lamps = known.lamps[:first] + there + known.lamps[first + len(before) :]
        world.set(world.sides[side], replace(known, lamps=lamps))


def known_lamp(at: Cell, light: Light, ids: Mapping[int, int]) -> Lamp:
    if light.source:
        light = replace(light, source=ids.get(light.source, NOBODY))
    return Lamp((at[0], at[1]), light)


def in_order(lamps: Iterable[Lamp]) -> tuple[Lamp, ...]:
    return tuple(sorted(lamps, key=lambda lamp: (lamp.at, lamp.light.kind, lamp.light.lit)))


def _show_lamps(world: World, entity: int) -> None:
    """Tell the sides that see a lamp's cell what is there now."""
    for side in world.sides:
        if world.sees(side, entity):
            _look_at_lamp(world, side, entity)


def _learn_tiles(world: World, made_out: list[tuple[int, int, int]]) -> None:
    for index, (side, entity) in enumerate(world.sides.items()):
        known = world.known[side]
        outdated = tuple(entry for entry in known.outdated if (*entry[0], index) not in made_out)
        world.set(entity, replace(known, outdated=outdated))


def reveal_position(world: World, creature: Creature, side: str) -> int:
    """Tell a side an unseen creature's cell and no more. Returns the side's id for the creature."""
    known, number = world.known[side], world.ids[side].get(creature.id, NOBODY)
    if creature.on_map and not world.sees(side, creature.id):
        met, memories = known.met if number else (*known.met, creature.id), known.memories
        number = number or len(met)
        first, last = (bisect_left(memories, n, key=_number) for n in (number, number + 1))
        last_seen = memories[first].creature if first < last else None
        memory = Memory(number, (creature.at.x, creature.at.y), world.round, last_seen)
        memories = (*memories[:first], memory, *memories[last:])
        world.set(world.sides[side], replace(known, met=met, memories=memories))
    return number
