"""Turning components into the rows that the kernels read."""

from ...components.content.vocabulary import LEVELS, Flag
from ...components.creature import Creature, Identity, Light, Position
from ...components.fight import Glow, Sky
from ..rules import Rules
from ..stats import darkvision
from ..world import FIGHT, World
from .kernels import AWAKE, HIDDEN, INVISIBLE, KEEN, NONE, ONLY_IN_DIM, UNLIMITED
from .optics import Optics

_OF_SIGHT: frozenset[Flag] = frozenset(
    ("blind", "near-sighted", "keen", "hidden", "invisible", "light-sensitive", "light-blind")
)
_NO_EYES = (NONE, NONE, 0)
_NO_LIGHT = (NONE, 0, 0, 0, 0, 0)
_NOTHING = (NONE, NONE, *_NO_EYES, 0, *_NO_LIGHT)


def derive_optics(world: World) -> None:
    """Fill the caches of a world that was made from bare components."""
    rows = [_NOTHING, *(row_of(world, entity) for entity in world.entities())]
    world.optics = Optics(world.terrain.clear, *_sky(world), rows)
    for creature in world.creatures():
        keep_track_of(world, creature)
    derive_beliefs(world)


def keep_track_of(world: World, creature: Creature) -> None:
    """List it among the few that rules would otherwise look through everyone to find."""
    averse = is_light_averse(creature) or creature.senses.glare > 0
    if averse != (creature.id in world.light_averse):
        world.light_averse = tuple(sorted({*world.light_averse} ^ {creature.id}))
    for ability in world.rules.repertoire(creature.profile).on_movement:
        world.longest_reaction = max(world.longest_reaction, ability.range)


def derive_beliefs(world: World) -> None:
    """Call after the tiles that any side has wrong have changed."""
    world.believed, tiles = {}, []
    for index, side in enumerate(world.sides):
        if outdated := world.knowledge(side).outdated:
            world.believed[side] = world.terrain.changed(dict(outdated))
            tiles += [(x, y, index) for (x, y), _ in outdated]
    world.optics.set_outdated(tiles)


def restage(world: World) -> None:
    """Call after the terrain or the sky has changed."""
    world.optics.set_stage(world.terrain.clear, *_sky(world))


def _sky(world: World) -> tuple[int, Glow]:
    return world.get(FIGHT, Sky).now.ambient, world.get(FIGHT, Glow)


def changes_sight(before: Creature, after: Creature) -> bool:
    """Whether a change of statuses bears on how a creature sees or is seen."""
    return (
        not _OF_SIGHT.isdisjoint(set(before.flags) ^ set(after.flags))
        or before.serves != after.serves
        or darkvision(before) != darkvision(after)
    )


def is_light_averse(creature: Creature) -> bool:
    return "light-sensitive" in creature.flags or "light-blind" in creature.flags


def row_of(world: World, entity: int) -> tuple[int, ...]:
    if world.find(entity, Identity) is None:
        at = world.find(entity, Position)
        if at is None:
            return _NOTHING
        return (*at, *_NO_EYES, *_shine(world.rules, world.get(entity, Light), 0))
    creature = world.creature(entity)
    if not creature.on_map:
        return _NOTHING
    flags = creature.flags
    traits = HIDDEN * ("hidden" in flags) | INVISIBLE * ("invisible" in flags)
    traits |= KEEN * ("keen" in flags) | AWAKE * creature.conscious
    eyes = (world.side_index(creature.serves), sight_range(creature), darkvision(creature))
    return (*creature.at, *eyes, *_shine(world.rules, creature.light, traits))


def sight_range(creature: Creature) -> int:
    if not creature.conscious or "blind" in creature.flags:
        return NONE
    return 1 if "near-sighted" in creature.flags else UNLIMITED


def _shine(rules: Rules, light: Light, traits: int) -> tuple[int, ...]:
    if not light.lit:
        return (traits, *_NO_LIGHT)
    kind = rules.lights[light.kind]
    radius, dim = kind.focused if light.aim and kind.focused else (kind.radius, kind.dim_radius)
    traits |= ONLY_IN_DIM * kind.only_in_dim
    aim = light.aim or (0, 0)
    return (traits, max(radius, dim), radius, LEVELS.index(kind.level), kind.tier, *aim)
