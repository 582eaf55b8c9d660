"""The start phase: the sky, the weather, the ground and the sun (RND-3, LIT-12)."""

from msgspec.structs import replace

from ...components.content.effects import Damage
from ...components.content.vocabulary import DAYLIGHT
from ...components.creature import Light, Position
from ...components.events import RoundBegan, SkyChanged
from ...components.fight import Clock, Glow, Sky
from ...components.record import NOBODY, Cell
from ..rules.effects import Cause
from ..world.store import FIGHT, Processor, World
from .effects import apply_effects
from .lights import forget_lamps, lamps_of

_SUNBURN = Damage("5", "armor-ignoring")


class BeginRound(Processor):
    def process(self, world: World) -> None:
        clock = world.get(FIGHT, Clock)
        world.set(FIGHT, replace(clock, round=clock.round + 1))
        world.emit(RoundBegan(NOBODY, clock.round + 1))


class ChangeSky(Processor):
    def process(self, world: World) -> None:
        sky = world.get(FIGHT, Sky)
        if sky.forecast and sky.forecast[0][0] <= world.round:
            change_sky(world, Sky(sky.forecast[0][1], sky.forecast[1:]))


def change_sky(world: World, sky: Sky) -> None:
    world.set(FIGHT, sky)
    weather = sky.now.weather.name if sky.now.weather else ""
    world.emit(SkyChanged(NOBODY, sky.now.ambient, sky.now.sun, weather))


class ApplyWeather(Processor):
    def process(self, world: World) -> None:
        weather = world.get(FIGHT, Sky).now.weather
        if weather is None:
            return
        for creature in world.conscious():
            if not world.terrain[creature.at].sheltered:
                apply_effects(world, creature.id, weather.effects, Cause(weather.name, NOBODY))
        if weather.douses:
            lights = world.query(Position, Light)
            for entity, at, light in sorted(lights, key=lambda one: not world.is_creature(one[0])):
                gone = world.is_creature(entity) and not world.creature(entity).on_map
                if not gone and _burns_in_the_open(world, at, light):
                    world.set(entity, replace(light, lit=False))


def _burns_in_the_open(world: World, at: Cell, light: Light) -> bool:
    return (
        light.lit and world.rules.lights[light.kind].open_flame and not world.terrain[at].sheltered
    )


class ApplyHazards(Processor):
    def process(self, world: World) -> None:
        for creature in world.conscious():
            tile = world.terrain[creature.at]
            if tile.hazard and not creature.profile.speed.fly:
                apply_effects(world, creature.id, tile.hazard, Cause(tile.name, NOBODY))


class ApplySunlight(Processor):
    def process(self, world: World) -> None:
        if not world.get(FIGHT, Sky).now.sun:
            return
        for creature in world.conscious():
            if (
                "sun-vulnerable" in creature.flags
                and not world.terrain[creature.at].sheltered
                and world.optics.level_at(creature.at, with_lights=False) >= DAYLIGHT
            ):
                apply_effects(world, creature.id, [_SUNBURN], Cause("sunlight", NOBODY))


class FadeLights(Processor):
    """Remove expired lights in the end phase, and with them a sampled world's guessed `Glow`."""

    def process(self, world: World) -> None:
        now = world.round
        for entity, light in lamps_of(world):
            if 0 < light.until <= now:
                world.remove(entity, Light)
        for side, known in world.known.items():
            forget_lamps(world, side, [lamp for lamp in known.lamps if 0 < lamp.light.until <= now])
        if now:
            world.remove(FIGHT, Glow)
