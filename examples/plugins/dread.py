"""The dark gets to people: gloam --plugin dread.py play haunted.toml"""

from gloam.engine.plugins import Plugin, Processor, Record, affect, effects

plugin = Plugin("dread")
DARKNESS, TOO_LONG = 1, 3


@plugin.component
class Dread(Record, frozen=True):
    rounds: int = 0
    """How many rounds running a creature has ended in the dark."""


@plugin.processor("end", before="death-saves")
class FearTheDark(Processor):
    def process(self, world):
        for creature in world.conscious():
            in_the_dark = world.optics.level_at(creature.at) <= DARKNESS
            if in_the_dark and not creature.senses.darkvision:
                dread = Dread((world.find(creature.id, Dread) or Dread()).rounds + 1)
            else:
                dread = Dread()
            world.set(creature.id, dread)
            if dread.rounds >= TOO_LONG:
                affect(world, creature.id, effects.Damage("1d4", "magical"), cause="dread")


@plugin.effect
def feed_on_wounds(user, target, amount):
    """A point of damage for each `amount` of health that is missing, which heals the user."""
    points = (target.health.maximum - target.health.current) // max(1, amount)
    if points:
        yield effects.Damage(str(points), "magical")
        yield effects.Heal(str(points), on="self")
