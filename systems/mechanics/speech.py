"""Shouts, whispers, and pointing out the hidden (ACT-12, ACT-13, HID-6)."""

from msgspec.structs import replace

from ...components.content.effects import Speak
from ...components.creature import Creature, Prepared
from ...components.events import Spoke
from ...components.knowledge import Heard
from ...components.record import Cell
from ..board.geometry import within_radius
from ..world.hooks import Mechanic
from ..world.perception import reveal_position
from ..world.store import Processor, World
from .context import Context
from .offers import offer
from .tiles import operate_tile

SHOUT_RADIUS = 12

mechanic = Mechanic("speech")


@mechanic.handle(Speak)
def _speak(context: Context, effect: Speak) -> None:
    world, speaker, ability, at = context
    whispers = effect.softly or ability.target == "listener"
    if effect.softly and ability.target == "self":
        at = _nearest_ear(world, speaker)
    if whispers:
        listeners = [other for other in world.near(at, 0) if other.conscious]
    else:
        listeners = [
            c
            for c in world.near(speaker.at, SHOUT_RADIUS)
            if c.health.state == "conscious" and within_radius(speaker.at, c.at, SHOUT_RADIUS)
        ]
    hearing = {one.allegiance.serves for one in (speaker, *listeners)}
    sides = [side for side in world.sides if side in hearing]
    for side in sides:
        heard = Heard(reveal_position(world, speaker, side), effect.words, world.round)
        known = world.known[side]
        world.set(world.sides[side], replace(known, heard=(*known.heard, heard)))
    world.emit(Spoke(speaker.id, effect.words), sides)

    if whispers and world.terrain[at].operated_by == "whisper":
        operate_tile(world, at)
    if ability.target == "hidden-enemy" and (pointed := world.occupants.get(at)):
        for listener in [one for one in listeners if one.serves == speaker.serves]:
            told = dict(listener.senses.pointed_out) | {pointed: world.round + 1}
            world.set(listener.id, replace(listener.senses, pointed_out=tuple(told.items())))


def _nearest_ear(world: World, speaker: Creature) -> Cell:
    terrain, at = world.terrain, (speaker.at.x, speaker.at.y)
    allies = [c for c in world.near(at, 1) if c.conscious and c.serves == speaker.serves]
    ears = sorted((ally.at.x, ally.at.y) for ally in allies if ally.id != speaker.id)
    ears += [cell for cell in terrain.around(at, 1) if terrain[cell].operated_by == "whisper"]
    return next((cell for cell in ears if terrain.touching(at, cell)), at)


class SpeakAsTheRoundEnds(Processor):
    def process(self, world: World) -> None:
        for creature in reversed(list(world.creatures_with(Prepared))):
            offer(world, creature, "round-ends")


class ForgetOldWords(Processor):
    """Forget heard words and pointed-out enemies at the end of the round after the speech."""

    def process(self, world: World) -> None:
        now = world.round
        for side, entity in world.sides.items():
            known = world.known[side]
            if known.heard:
                recent = tuple(heard for heard in known.heard if heard.round == now)
                world.set(entity, replace(known, heard=recent))
        for creature in world.creatures():
            if pointed := creature.senses.pointed_out:
                lasting = tuple(entry for entry in pointed if entry[1] > now)
                world.set(creature.id, replace(creature.senses, pointed_out=lasting))
