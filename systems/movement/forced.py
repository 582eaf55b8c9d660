"""Being pushed, pulled or set down somewhere (MOV-4)."""

from ...components.content.abilities import Ability
from ...components.content.effects import Teleport
from ...components.content.vocabulary import Mode
from ...components.creature import Creature
from ...components.record import Cell
from ..world import World
from .geometry import beyond, distance, ray
from .walking import relocate

_SEARCH_DISTANCE = 3


def footing(creature: Creature) -> Mode:
    return "fly" if creature.profile.speed.fly else "walk"


def push(world: World, target: Creature, source: Cell, cells: int) -> None:
    """Move a creature straight away from a cell, or toward it, until something is in the way."""
    if "steadfast" in target.flags or not target.on_map:
        return
    at: Cell = (target.at.x, target.at.y)
    if cells > 0:
        way = ray(at, beyond(source, at), cells)
    else:
        way = ray(at, source, min(-cells, distance(at, source)))
    for cell in way:
        if cell in world.occupants or not world.terrain.permits(at, cell, footing(target)):
            return
        relocate(world, target.id, at, [cell], "pushed")
        at = cell


def room_near(world: World, cell: Cell, creature: Creature) -> Cell | None:
    """The nearest free cell, in line from this one, where a creature can stand."""
    terrain, mode = world.terrain, footing(creature)
    free = [
        near
        for near in terrain.around(cell, _SEARCH_DISTANCE)
        if near not in world.occupants
        and terrain.permits(near, near, mode)
        and terrain.has_line(cell, near)
    ]
    return min(free, key=lambda at: (at[0] - cell[0]) ** 2 + (at[1] - cell[1]) ** 2, default=None)


def teleport(world: World, user: Creature, _: Teleport, __: Ability, at: Cell) -> None:
    if at != user.at and (landing := room_near(world, at, user)):
        relocate(world, user.id, user.at, [landing], "teleport")
