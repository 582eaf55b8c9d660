"""Making, handling and putting out lights."""

from collections.abc import Callable

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import Conjure, HandleLight
from ...components.creature import Creature, Light, Position
from ...components.knowledge import Lamp
from ...components.record import NOBODY, Cell
from ..world import World
from .noticing import in_order, known_lamp, numbering, refresh, show_lamp


def all_lamps(world: World) -> list[tuple[int, Cell, Light]]:
    return sorted(
        (entity, at, light)
        for at, there in world.lamps.items()
        for entity in there
        if (light := world.get(entity, Light)).kind
    )


def set_light(world: World, entity: int, light: Light) -> None:
    world.set(entity, light)
    if entity not in world.creature_ids:
        # Those who saw a torch go out know of it, though they no longer see its cell.
        show_lamp(world, entity)
    refresh(world, entity)


def place_lamp(world: World, at: Cell, light: Light) -> None:
    lamps = dict(world.lamps)
    if spare := _spare_lamp(world):
        entity, was_at = spare
        lamps[was_at] = tuple(other for other in lamps[was_at] if other != entity)
        world.set(entity, Position(*at))
        world.set(entity, light)
    else:
        entity = world.create(Position(*at), light)
    lamps[at] = tuple(sorted((*lamps.get(at, ()), entity)))
    world.lamps = {cell: there for cell, there in lamps.items() if there}
    refresh(world, entity)
    show_lamp(world, entity)


def _spare_lamp(world: World) -> tuple[int, Cell] | None:
    """An empty lamp stays where it is until every side that knew of it has seen that it is gone."""
    remembered = {lamp.at for side in world.sides for lamp in world.knowledge(side).lamps}
    spare = [
        (entity, at)
        for at, there in world.lamps.items()
        if at not in remembered
        for entity in there
        if not world.get(entity, Light).kind
    ]
    return min(spare, default=None)


def put_down(world: World, bearer: Creature, at: Cell) -> None:
    # The lamp comes first, so that there is no dark moment in which sides lose sight of things.
    place_lamp(world, at, bearer.light)
    set_light(world, bearer.id, Light())


def remove_lamps(world: World, gone: Callable[[Light], bool]) -> None:
    for entity, _, light in all_lamps(world):
        if gone(light):
            set_light(world, entity, Light())


def forget_lamps(world: World, side: str, gone: Callable[[Light], bool]) -> None:
    """Have a side drop the lamps that it can tell are gone without looking."""
    known = world.knowledge(side)
    left = tuple(lamp for lamp in known.lamps if not gone(lamp.light))
    if len(left) < len(known.lamps):
        world.set(world.sides[side], replace(known, lamps=left))


def conjure(world: World, user: Creature, effect: Conjure, ability: Ability, at: Cell) -> None:
    until = world.round + effect.rounds - 1 if effect.rounds else 0
    source = user.id if "concentration" in ability.tags else NOBODY
    light = Light(effect.light, True, None, until, source)
    place_lamp(world, at, light)
    # Its maker knows of a darkness that it cannot see into.
    known = world.knowledge(user.serves)
    lamp: Lamp = known_lamp(at, light, numbering(known.met))
    if lamp not in known.lamps:
        world.set(world.sides[user.serves], replace(known, lamps=in_order((*known.lamps, lamp))))


def handle_light(world: World, user: Creature, effect: HandleLight, _: Ability, at: Cell) -> None:
    carried = user.light
    if effect.how in ("take", "toggle"):
        for entity in world.lamps.get(at, ()):
            light = world.get(entity, Light)
            if light.kind and world.rules.lights[light.kind].portable:
                if effect.how == "toggle":
                    set_light(world, entity, replace(light, lit=not light.lit))
                elif not carried.kind:
                    set_light(world, user.id, Light(light.kind, light.lit, light.aim))
                    set_light(world, entity, Light())
                return
    elif not carried.kind:
        return
    elif effect.how == "place":
        put_down(world, user, at)
    elif effect.how in ("kindle", "douse"):
        set_light(world, user.id, replace(carried, lit=effect.how == "kindle"))
    else:
        aimed = effect.how == "focus" and at != user.at
        aim = (at[0] - user.at.x, at[1] - user.at.y) if aimed else None
        set_light(world, user.id, replace(carried, aim=aim))
