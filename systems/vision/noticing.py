"""What each side learns as things come into sight and go out of it (LIT-11, LIT-13)."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from ...components.content.vocabulary import DAYLIGHT
from ...components.creature import Creature, Identity, Light, Position
from ...components.knowledge import Lamp, Memory
from ...components.record import NOBODY, Cell
from ..statuses.bearing import bearing
from ..world import World
from .things import derive_beliefs, is_light_averse, keep_track_of, row_of

_place, _number = attrgetter("at"), attrgetter("id")


@lru_cache(maxsize=256)
def numbering(met: tuple[int, ...]) -> Mapping[int, int]:
    """From the world's ids to a side's own."""
    return {entity: number for number, entity in enumerate(met, start=1)}


def renumbered(creature: Creature, ids: Mapping[int, int]) -> Creature:
    """The creature with every id in it translated. One without a translation becomes NOBODY."""
    known = replace(creature, id=ids[creature.id])
    if master := creature.allegiance.master:
        known = replace(known, allegiance=replace(known.allegiance, master=ids.get(master, NOBODY)))
    if pointed := creature.senses.pointed_out:
        pointed = tuple((ids[entity], until) for entity, until in pointed if entity in ids)
        known = replace(known, senses=replace(known.senses, pointed_out=pointed))
    for status in creature.statuses.active:
        if status.source:
            active = [replace(s, source=ids.get(s.source, NOBODY)) for s in known.statuses.active]
            return replace(known, statuses=replace(known.statuses, active=tuple(active)))
    return known


def refresh(world: World, entity: int) -> None:
    """Call after anything has changed how an entity sees, is seen or shines."""
    world.optics.set_row(entity, row_of(world, entity))
    if world.find(entity, Identity):
        keep_track_of(world, world.creature(entity))
    notice(world)


def notice(world: World, mover: int = NOBODY, came_from: Cell = (0, 0), news: int = 0) -> None:
    """Update what every side knows. A mover lost from sight was last seen at `came_from`."""
    for entity in world.light_averse:
        _feel_glare(world, world.creature(entity))
    if made_out := take_stock(world, mover, came_from, news):
        _learn_tiles(world, made_out)


def take_stock(
    world: World, mover: int = NOBODY, came_from: Cell = (0, 0), news: int = 0
) -> list[tuple[int, int, int]]:
    """The part of `notice` that is about creatures and lamps. Gives the tiles left to do."""
    optics = world.optics
    before = optics.watchers
    changed, made_out = optics.update_watchers(news)
    for index, side in enumerate(world.sides) if changed else ():
        gained, lost = [], []
        for entity in changed:
            sees = optics.watchers[entity] >> index & 1
            if sees == before[entity] >> index & 1:
                continue
            if world.find(entity, Identity):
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
        world.set(creature.id, creature.senses)
        world.set(creature.id, bearing(world.rules, creature, creature.statuses.active).statuses)
        world.optics.set_row(creature.id, row_of(world, creature.id))


def _update(
    world: World, side: str, gained: list[int], lost: list[int], mover: int, came_from: Cell
) -> None:
    known = world.knowledge(side)
    met, newcomers = known.met, []
    for entity in gained:
        if entity not in met:
            creature = world.creature(entity)
            # Strangers are numbered by where they stand: the scenario's order is a secret.
            newcomers.append(((-1, -1) if creature.serves == side else creature.at[::-1], entity))
    if newcomers:
        met += tuple(entity for _, entity in sorted(newcomers))
    ids = numbering(met)
    seen, memories = list(known.seen), list(known.memories)
    for entity in gained:
        if entity not in seen:  # a sample starts with it so
            insort(seen, entity, key=ids.__getitem__)
            place = bisect_left(memories, ids[entity], key=_number)
            if place < len(memories) and memories[place].id == ids[entity]:
                del memories[place]
    for entity in lost:
        seen.remove(entity)
        creature = renumbered(world.creature(entity), ids)
        if entity == mover:
            creature = replace(creature, at=Position(*came_from))
        memory = Memory(creature.id, (creature.at.x, creature.at.y), world.round, creature)
        insort(memories, memory, key=_number)
    known = replace(known, met=met, seen=tuple(seen), memories=tuple(memories))
    world.set(world.sides[side], known)


def _look_at_lamp(world: World, side: str, entity: int) -> None:
    """Let a side know what is in a lamp's cell now."""
    known, at = world.knowledge(side), world.get(entity, Position)
    lamps, ids = known.lamps, numbering(known.met)
    lights = [world.get(other, Light) for other in world.lamps[at]]
    there = in_order([known_lamp(at, light, ids) for light in lights if light.kind])
    first, last = bisect_left(lamps, at, key=_place), bisect_right(lamps, at, key=_place)
    if there != lamps[first:last]:
        world.set(world.sides[side], replace(known, lamps=lamps[:first] + there + lamps[last:]))


def known_lamp(at: Cell, light: Light, ids: Mapping[int, int]) -> Lamp:
    if light.source:
        light = replace(light, source=ids.get(light.source, NOBODY))
    return Lamp((at[0], at[1]), light)


def in_order(lamps: Iterable[Lamp]) -> tuple[Lamp, ...]:
    return tuple(sorted(lamps, key=lambda lamp: (lamp.at, lamp.light.kind, lamp.light.lit)))


def show_lamp(world: World, entity: int) -> None:
    """Tell the sides that see a lamp's cell what is there now."""
    for side in world.sides:
        if world.sees(side, entity):
            _look_at_lamp(world, side, entity)


def _learn_tiles(world: World, made_out: list[tuple[int, int, int]]) -> None:
    for index, (side, entity) in enumerate(world.sides.items()):
        known = world.knowledge(side)
        outdated = tuple(entry for entry in known.outdated if (*entry[0], index) not in made_out)
        world.set(entity, replace(known, outdated=outdated))
    derive_beliefs(world)


def give_away(world: World, creature: Creature, side: str) -> int:
    """Let a side know where a creature is, without showing it. Gives the side's id for it."""
    known = world.knowledge(side)
    if not creature.on_map:
        return numbering(known.met).get(creature.id, NOBODY)
    met = known.met if creature.id in known.met else (*known.met, creature.id)
    number = numbering(met)[creature.id]
    if not world.sees(side, creature.id):
        memories = {memory.id: memory for memory in known.memories}
        last_seen = memories[number].creature if number in memories else None
        memories[number] = Memory(number, (creature.at.x, creature.at.y), world.round, last_seen)
        ordered = tuple(memories[key] for key in sorted(memories))
        world.set(world.sides[side], replace(known, met=met, memories=ordered))
    return number
