"""What each side learns as things come into sight and go out of it (LIT-11, LIT-13)."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from ...components.content.vocabulary import DAYLIGHT
from ...components.creature import Creature, Identity, Light, Position
from ...components.knowledge import Knowledge, Lamp, Memory
from ...components.record import NOBODY, Cell
from ..statuses.bearing import bearing
from ..world import World
from .things import derive_belief, is_light_averse, row_of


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
    if (active := creature.statuses.active) and any(status.source for status in active):
        active = tuple(replace(s, source=ids.get(s.source, NOBODY)) for s in active)
        known = replace(known, statuses=replace(known.statuses, active=active))
    return known


def refresh(world: World, entity: int) -> None:
    """Call after anything has changed how an entity sees, is seen or shines."""
    world.optics.set_row(entity, row_of(world, entity))
    if world.find(entity, Identity):
        averse = set(world.light_averse) - {entity}
        creature = world.creature(entity)
        if is_light_averse(creature) or creature.senses.glare:
            averse.add(entity)
        world.light_averse = tuple(sorted(averse))
    notice(world)


def notice(world: World, mover: int = NOBODY, came_from: Cell = (0, 0)) -> None:
    """Update what every side knows. A mover lost from sight was last seen at `came_from`."""
    for entity in world.light_averse:
        _feel_glare(world, world.creature(entity))
    take_stock(world, mover, came_from)
    if world.believed:
        for side in list(world.believed):
            _check_tiles(world, side)


def take_stock(world: World, mover: int = NOBODY, came_from: Cell = (0, 0)) -> None:
    """The part of `notice` that is about creatures and lamps."""
    optics = world.optics
    before = optics.watchers
    optics.notice()
    if (after := optics.watchers) is not before:
        changed = [entity for entity, bits in enumerate(after) if bits != before[entity]]
        for index, side in enumerate(world.sides):
            gained = [e for e in changed if (after[e] & ~before[e]) >> index & 1]
            lost = [e for e in changed if (before[e] & ~after[e]) >> index & 1]
            if gained or lost:
                _update(world, side, gained, lost, mover, came_from)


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
    met, lamps = known.met, known.lamps
    newcomers = []
    for entity in gained:
        if world.find(entity, Identity) is None:
            lamps = _with_lamps_at(world, lamps, world.get(entity, Position), numbering(met))
        elif entity not in met:
            creature = world.creature(entity)
            # Strangers are numbered by where they stand: the scenario's order is a secret.
            newcomers.append(((-1, -1) if creature.serves == side else creature.at[::-1], entity))
    if newcomers:
        met += tuple(entity for _, entity in sorted(newcomers))
    ids = numbering(met)
    memories = [memory for memory in known.memories if met[memory.id - 1] not in gained]
    for entity in lost:
        if entity in ids:
            creature = renumbered(world.creature(entity), ids)
            if entity == mover:
                creature = replace(creature, at=Position(*came_from))
            memories.append(
                Memory(creature.id, (creature.at.x, creature.at.y), world.round, creature)
            )
    memories.sort(key=lambda memory: memory.id)
    seen = tuple([entity for entity in met if world.sees(side, entity)])
    known = Knowledge(side, met, seen, tuple(memories), lamps, known.heard, known.outdated)
    world.set(world.sides[side], known)


def _with_lamps_at(
    world: World, lamps: tuple[Lamp, ...], at: Cell, ids: Mapping[int, int]
) -> tuple[Lamp, ...]:
    there = [known_lamp(at, world.get(entity, Light), ids) for entity in world.lamps[at]]
    return in_order([lamp for lamp in lamps if lamp.at != at] + [x for x in there if x.light.kind])


def known_lamp(at: Cell, light: Light, ids: Mapping[int, int]) -> Lamp:
    if light.source:
        light = replace(light, source=ids.get(light.source, NOBODY))
    return Lamp((at[0], at[1]), light)


def in_order(lamps: Iterable[Lamp]) -> tuple[Lamp, ...]:
    return tuple(sorted(lamps, key=lambda lamp: (lamp.at, lamp.light.kind, lamp.light.lit)))


def show_lamp(world: World, entity: int) -> None:
    """Tell the sides that see a lamp's cell what is there now."""
    for side, side_entity in world.sides.items():
        if world.sees(side, entity):
            known = world.knowledge(side)
            at = world.get(entity, Position)
            lamps = _with_lamps_at(world, known.lamps, at, numbering(known.met))
            world.set(side_entity, replace(known, lamps=lamps))


def _check_tiles(world: World, side: str) -> None:
    known, index = world.knowledge(side), world.side_index(side)
    unseen = [entry for entry in known.outdated if not world.optics.sees_tile(index, entry[0])]
    if len(unseen) < len(known.outdated):
        world.set(world.sides[side], replace(known, outdated=tuple(unseen)))
        derive_belief(world, side)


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
