"""Changing a creature's cell: by a walk, a push, a pull or a teleport (MOV-4)."""

from collections.abc import Sequence
from typing import Literal

from ...components.content.effects import Teleport
from ...components.content.vocabulary import MODES, Mode
from ...components.creature import Creature, Position
from ...components.events import Entered, Moved
from ...components.record import Cell
from ..rules.paths import footing, pushed_along
from ..world.hooks import Mechanic
from ..world.store import World
from .context import Context

_SEARCH_DISTANCE = 3


mechanic = Mechanic("relocation")


def relocate(
    world: World, entity: int, stops: Sequence[Cell], how: Literal[Mode, "pushed", "teleport"]
) -> int:
    """Move a creature along `stops`, and return the number of cells that it entered.

    It stops early when what a side sees changes, at a prop, or if each step must be seen singly.
    """
    is_heard = world.sink or Moved in world.hooks.listeners or how not in MODES
    if is_heard or world.light_averse or world.auras or world.scripted:
        stops = stops[:1]
    elif not world.props.keys().isdisjoint(stops):
        stops = stops[: 1 + [stop in world.props for stop in stops].index(True)]
    entered = world.optics.glide(entity, stops)
    world.set(entity, Position(*(at := stops[entered - 1])))
    if is_heard:
        world.emit(Moved(entity, at, how))
    if at in world.props:
        mode = how if how in MODES else footing(world.creature(entity))
        world.announce(Entered(entity, at, flying=mode == "fly"))
    return entered


def push(world: World, target: Creature, source: Cell, cells: int) -> None:
    for cell in pushed_along(world.terrain, world.occupants, target, source, cells):
        relocate(world, target.id, [cell], "pushed")


def room_near(world: World, cell: Cell, creature: Creature) -> Cell | None:
    """The nearest free cell with a line to `cell` where a creature can stand, or None."""
    terrain, mode = world.terrain, footing(creature)
    free = [
        near
        for near in terrain.around(cell, _SEARCH_DISTANCE)
        if near not in world.occupants
        and terrain.permits(near, near, mode)
        and terrain.has_line(cell, near)
    ]
    return min(free, key=lambda at: (at[0] - cell[0]) ** 2 + (at[1] - cell[1]) ** 2, default=None)


@mechanic.handle(Teleport)
def _teleport(context: Context, _: Teleport) -> None:
    world, user, at = context.world, context.user, context.at
    if at != user.at and (landing := room_near(world, at, user)):
        relocate(world, user.id, [landing], "teleport")
