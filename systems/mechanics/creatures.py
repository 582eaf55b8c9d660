"""Writing a changed creature back into the world, and bringing one on to the map or off it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...components.content.scenario import MAX_CREATURES
from ...components.content.statuses import StatusKind
from ...components.content.vocabulary import Flag
from ...components.creature import Creature, Health, Position, State, Status
from ...components.events import AnyEvent, Appeared, Damaged, Fell
from ...components.fight import Dice, TurnOrder
from ...components.record import NOBODY, Cell
from ..rules.statuses import with_statuses, without
from ..world.records import differences, scatter
from ..world.store import FIGHT, World
from .lights import put_down
from .relocation import room_near


def commit(world: World, after: Creature, notes: Sequence[AnyEvent] = (), by: int = NOBODY) -> None:
    """Write a creature that a pure rule has changed, and emit the events that the rule noted."""
    before = world.creature(after.id)
    changes = {} if after is before else differences(before, with_allegiance(world, after))
    world.write(after.id, changes, notes, by)
    if Health in changes and before.conscious and after.health.state == "unconscious":
        dealer = next((note.by for note in reversed(notes) if type(note) is Damaged), NOBODY)
        world.announce(Fell(after.id, dealer, before))


def end_statuses(
    world: World, entity: int, ends: Callable[[Status, StatusKind], bool], own_turn: bool = False
) -> None:
    if (creature := world.creature(entity)).statuses.active:
        notes: list[AnyEvent] = []
        if (rest := without(world.rules, creature, ends, notes, own_turn)) is not creature:
            commit(world, rest, notes)


def drop_flag(world: World, entity: int, flag: Flag) -> None:
    """End the statuses that give a creature this flag."""
    end_statuses(world, entity, lambda _, kind: flag in kind.flags)


def with_allegiance(world: World, creature: Creature) -> Creature:
    """The creature, set to serve the side that its charmer or summoner serves, if any (CND-2)."""
    leader = leader_of(world, creature)
    if leader is None:
        serves = creature.side
    else:  # a sampled world may not know who the leader is
        serves = world.creature(leader).serves if leader else creature.serves
    if serves == creature.serves:
        return creature
    return replace(creature, allegiance=replace(creature.allegiance, serves=serves))


def leader_of(world: World, creature: Creature) -> int | None:
    for status in creature.statuses.active if "charmed" in creature.flags else ():
        if "charmed" in world.rules.statuses[status.kind].flags:
            return status.source
    return creature.master.id if creature.master and creature.summoned else None


def has_fallen(world: World, entity: int, old: Health | None) -> bool:
    """In an observer of `Health`: whether the creature was conscious before the write, not now."""
    return old is not None and old.state == "conscious" and not world.creature(entity).conscious


def leave_map(world: World, entity: int, state: State) -> None:
    creature = world.creature(entity)
    if creature.light.kind and state == "dead":
        put_down(world, creature, creature.at)
        creature = world.creature(entity)
    gone = replace(creature, health=replace(creature.health, state=state))
    commit(world, with_statuses(world.rules, gone, (), ()))


def enter_map(world: World, creature: Creature, near: Cell, key: int) -> int | None:
    """Put a newcomer in the nearest free cell, and return its id or None. `key` seeds its dice."""
    # Summons that summon would otherwise multiply without end.
    if len(world.occupants) >= MAX_CREATURES or not (at := room_near(world, near, creature)):
        return None
    entity = world.create(*scatter(replace(creature, at=Position(*at))), Dice(key))
    world.emit(Appeared(entity))
    return entity


def join_order(world: World, newcomers: Sequence[int], leader: int = NOBODY) -> None:
    """Add newcomers to the turn order, right after their leader or, without one, at the end.

    They act in this round only if the leader's turn is under way or still to come.
    """
    turns = world.get(FIGHT, TurnOrder)
    after = turns.order.index(leader) + 1 if leader in turns.order else len(turns.order)
    order = (*turns.order[:after], *newcomers, *turns.order[after:])
    in_time = leader and leader in (turns.active, *turns.waiting)
    to_come = {*turns.waiting, *(newcomers if in_time else ())}
    world.set(FIGHT, TurnOrder(order, tuple(e for e in order if e in to_come), turns.active))
