"""Making, handling and putting out lights."""

from typing import Any

from msgspec.structs import replace

from ...components.content.effects import Conjure, HandleLight
from ...components.creature import Creature, Light, Position
from ...components.fuel import Fuel
from ...components.knowledge import Lamp
from ...components.record import NOBODY, Cell
from ..world.hooks import Mechanic
from ..world.perception import know_lamps, known_lamp, lamps_at
from ..world.store import World
from .context import Context

mechanic = Mechanic("lights")


def lamps_of(world: World) -> list[tuple[int, Light]]:
    """The lights that nobody carries."""
    return [
        (entity, light) for entity, light in world.query(Light) if not world.is_creature(entity)
    ]


def true_lamps(world: World) -> list[Lamp]:
    return [Lamp(world.get(entity, Position)[:2], light) for entity, light in lamps_of(world)]


def place_prop(world: World, at: Cell, *components: Any) -> int:
    """Put a prop in a cell. An emptied prop is reused once no side remembers a lamp at its cell."""
    world.emptied = frozenset(e for e in world.emptied if len(world.components_of(e)) == 1)
    spare = next((e for e in sorted(world.emptied) if not _is_remembered(world, e)), None)
    if spare is None:
        return world.create(Position(*at), *components)
    world.write(spare, {type(c): c for c in (Position(*at), *components)})
    return spare


def _is_remembered(world: World, prop: int) -> bool:
    at = world.get(prop, Position)
    return any(lamps_at(known.lamps, at) for known in world.known.values())


def put_down(world: World, bearer: Creature, at: Cell) -> None:
    # Place the lamp first, so that there is no dark moment in which sides lose sight of things.
    place_prop(world, at, bearer.light, *filter(None, [world.find(bearer.id, Fuel)]))
    world.remove(bearer.id, Light)


def forget_lamps(world: World, side: str, gone: list[Lamp]) -> None:
    """Make a side forget the lamps that it can tell are gone without looking."""
    for lamp in gone:
        there = lamps_at(world.known[side].lamps, lamp.at)
        know_lamps(world, side, lamp.at, [other for other in there if other != lamp])


@mechanic.handle(Conjure)
def _conjure(context: Context, effect: Conjure) -> None:
    world, user, ability, at = context
    until = world.round + effect.rounds - 1 if effect.rounds else 0
    source = user.id if "concentration" in ability.tags else NOBODY
    light = Light(effect.light, True, None, until, source)
    place_prop(world, at, light)
    # The caster's side knows of the lamp, even if it is a darkness that they cannot see into.
    lamp = known_lamp(at, light, world.ids[user.serves])
    if lamp not in (there := lamps_at(world.known[user.serves].lamps, at)):
        know_lamps(world, user.serves, at, (*there, lamp))


@mechanic.handle(HandleLight)
def _handle_light(context: Context, effect: HandleLight) -> None:
    world, user, _, at = context
    carried = user.light
    if effect.how in ("take", "toggle"):
        for entity in world.props.get(at, ()):
            light = world.find(entity, Light)
            kind = light and world.rules.lights[light.kind]
            if light and kind and (kind.portable or (kind.tended and effect.how == "toggle")):
                if effect.how == "toggle":
                    world.set(entity, replace(light, lit=not light.lit))
                elif not carried.kind:
                    world.set(user.id, Light(light.kind, light.lit, light.aim))
                    if fuel := world.find(entity, Fuel):
                        world.set(user.id, fuel)
                    world.remove(entity, Light)
                return
    elif not carried.kind:
        return
    elif effect.how == "place":
        put_down(world, user, at)
    elif effect.how in ("kindle", "douse"):
        world.set(user.id, replace(carried, lit=effect.how == "kindle"))
    else:
        aimed = effect.how == "focus" and at != user.at
        aim = (at[0] - user.at.x, at[1] - user.at.y) if aimed else None
        world.set(user.id, replace(carried, aim=aim))
