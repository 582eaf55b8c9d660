"""Lights that burn down (LIT-14)."""

from ...components.creature import Light
from ...components.fuel import Fuel
from ..world.hooks import Mechanic
from ..world.store import Processor, World

mechanic = Mechanic("fuel")


@mechanic.observe(Light)
def _go_with_the_light(world: World, entity: int, old: Light | None) -> None:
    light = world.find(entity, Light)
    if old and not (light and light.kind == old.kind):
        world.remove(entity, Fuel)


class FillLights(Processor):
    """Give fuel to lights that have none yet. It runs each round, as new lights may appear."""

    def process(self, world: World) -> None:
        for entity, light in world.query(Light):
            rounds = light.kind and world.rules.lights[light.kind].fuel
            if rounds and not world.find(entity, Fuel):
                world.set(entity, Fuel(rounds))


class BurnFuel(Processor):
    def process(self, world: World) -> None:
        for entity, light, fuel in world.query(Light, Fuel):
            if light.lit and fuel.rounds > 1:
                world.set(entity, Fuel(fuel.rounds - 1))
            elif light.lit:
                world.remove(entity, Light)
