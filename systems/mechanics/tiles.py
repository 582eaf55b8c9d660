"""Doors, levers, crates and other changes to the map (ACT-4, ACT-16)."""

from collections.abc import Mapping

from ...components.content.effects import Operate, Reshape, ShiftCrate
from ...components.creature import Creature
from ...components.events import Said
from ...components.record import NOBODY, Cell
from ...components.steps import ForceCheck
from ..board.geometry import beyond
from ..board.terrain import FLOOR
from ..rules.stats import attribute
from ..rules.targeting import area_cells
from ..world.hooks import Mechanic
from ..world.store import FIGHT, World
from .context import Context
from .rolling import call_for, roll_check

FORCING = 15

mechanic = Mechanic("tiles")


def change_tiles(world: World, symbols: Mapping[Cell, str]) -> None:
    """Change tiles, except where an occupied cell would become impassable."""
    tiles = world.rules.tileset.by_symbol
    free = {at: s for at, s in symbols.items() if tiles[s].walk or at not in world.occupants}
    world.set(FIGHT, world.terrain.changed(free).board)


def operate_tile(world: World, at: Cell) -> None:
    terrain, tiles = world.terrain, world.rules.tileset.by_name
    linked = [cell for lever in terrain.board.levers if lever.at == at for cell in lever.operates]
    changing = [cell for cell in (at, *linked) if terrain[cell].becomes]
    change_tiles(world, {cell: tiles[terrain[cell].becomes].symbol for cell in changing})


@mechanic.handle(Operate)
def _operate(context: Context, _: Operate) -> None:
    world, user, _ability, at = context
    if _holders_against(world, user, at):
        call_for(world, ForceCheck(user.id, at), "skill-roll")
    elif world.terrain[at].operated_by == "hand":
        operate_tile(world, at)


def _holders_against(world: World, opener: Creature, at: Cell) -> list[Creature]:
    foes = [c for c in world.near(at, 1) if c.serves != opener.serves and c.conscious]
    holders = [c for c in foes if "holding-door" in c.flags and "no-actions" not in c.flags]
    return holders if world.terrain.is_closed_door(at) else []


@mechanic.handle(ForceCheck)
def _force(world: World, step: ForceCheck) -> None:
    # The holder's Strength does not count, since the roll would betray an unseen creature.
    strength = [("strength", attribute(world.creature(step.actor), "strength"))]
    check = roll_check(world, step, "forcing a held door", strength, (("held", FORCING),))
    if check.total() >= FORCING and world.terrain.is_closed_door(step.at):
        holders = _holders_against(world, world.creature(step.actor), step.at)
        world.emit(Said(NOBODY, "The door is forced open."), sorted({c.serves for c in holders}))
        operate_tile(world, step.at)


@mechanic.handle(ShiftCrate)
def _shift_crate(context: Context, _: ShiftCrate) -> None:
    world, at, to = context.world, context.at, beyond(context.user.at, context.at)
    if world.terrain.crate_can_slide(at, to) and world.occupants.keys().isdisjoint((at, to)):
        change_tiles(world, {at: FLOOR, to: world.terrain[at].symbol})


@mechanic.handle(Reshape)
def _reshape(context: Context, effect: Reshape) -> None:
    world, user, ability, at = context
    cells, tile = area_cells(world.terrain, ability, user.at, at), effect.tile
    bare = [cell for cell in cells if world.terrain[cell].symbol == FLOOR]
    change_tiles(world, dict.fromkeys(bare, world.rules.tileset.by_name[tile].symbol))
