"""The observers that keep a world's caches true: who is where, the map, and the sight table."""

from operator import attrgetter

from ...components.content.vocabulary import LEVELS
from ...components.creature import (
    Allegiance,
    Carrying,
    Creature,
    Health,
    Light,
    Master,
    Position,
    Profile,
    Senses,
    Statuses,
)
from ...components.events import Stirred
from ...components.fight import Board, Glow, Outcome, Sky, TurnOrder
from ...components.goals import Script
from ...components.knowledge import Knowledge
from ...components.record import NOBODY
from ..board.terrain import grid_of, terrain_of
from ..rules.rulebook import Rules
from ..rules.stats import darkvision
from ..rules.stealth import sight_range
from ..vision.kernels import AWAKE, HIDDEN, INVISIBLE, KEEN, NONE, ONLY_IN_DIM
from ..vision.optics import Optics
from .hooks import Mechanic, follow_the_shown
from .records import numbering
from .store import FIGHT, World

mechanic = Mechanic("caches")

_STIRRED = Stirred(NOBODY)
_from_aura = attrgetter("aura")
_NO_EYES = (NONE, NONE, 0)
_NO_LIGHT = (NONE, 0, 0, 0, 0, 0)
_NOTHING = (NONE, NONE, *_NO_EYES, 0, *_NO_LIGHT)


def fill_caches(world: World) -> None:
    """Build every cache of a world that was made from bare components."""
    world.terrain = terrain_of(world.rules.tileset, world.get(FIGHT, Board))
    world.known = {side: world.get(entity, Knowledge) for side, entity in world.sides.items()}
    world.ids = {side: numbering(known.met) for side, known in world.known.items()}
    world.light_averse, world.longest_reaction, world.contested = (), 0, None
    world.auras, world.longest_watch, world.sustained, world.emptied = (), 0, {}, frozenset()
    follow_the_shown(world)
    _follow_the_fight(world)
    _follow_turns(world, FIGHT, None)
    world.occupants, world.props = {c.at: c.id for c in world.creatures() if c.on_map}, {}
    for entity, at in world.query(Position):
        _follow_sources(world, entity, None)
        if world.is_creature(entity):
            _list_the_few(world, entity, None)
        else:
            world.props[at] = (*world.props.get(at, ()), entity)
            if len(world.components_of(entity)) == 1:
                world.emptied |= {entity}
    rows = [_NOTHING, *(row_of(world, entity) for entity in world.entities())]
    world.optics = Optics(grid_of(world.terrain, "clear"), *_sky(world), rows)
    _follow_beliefs(world)


@mechanic.observe(Position)
def _follow_moves(world: World, entity: int, old: Position | None) -> None:
    if world.is_creature(entity):
        if old and world.occupants.get(old) == entity:
            del world.occupants[old]
        if (creature := world.creature(entity)).on_map:
            world.occupants[creature.at] = entity
        return
    props, at = dict(world.props), world.get(entity, Position)
    if old:
        props[old] = tuple(other for other in props[old] if other != entity)
        if not props[old]:
            del props[old]
    props[at] = tuple(sorted((*props.get(at, ()), entity)))
    world.props = props


@mechanic.observe(Health)
def _follow_states(world: World, entity: int, old: Health | None) -> None:
    creature = world.creature(entity)
    if old and old.state != creature.health.state:
        world.contested = None
        _follow_moves(world, entity, creature.at)


@mechanic.observe(Allegiance, Master)
def _follow_sides(world: World, *_: object) -> None:
    world.contested = None


@mechanic.observe(Statuses, Senses, Profile)
def _list_the_few(world: World, entity: int, _: object) -> None:
    """Track light-averse creatures, auras and reaction ranges, so rules need not scan everyone."""
    creature = world.creature(entity)
    averse = is_light_averse(creature) or creature.senses.glare > 0
    if averse != (entity in world.light_averse):
        world.light_averse = tuple(sorted({*world.light_averse} ^ {entity}))
    repertoire = world.rules.repertoire(creature.profile)
    in_aura = "aura" in repertoire.passives or any(map(_from_aura, creature.statuses.active))
    if in_aura != (entity in world.auras):
        world.auras = tuple(sorted({*world.auras} ^ {entity}))
    for ability in repertoire.on_movement:
        world.longest_reaction = max(world.longest_reaction, ability.range)
    for ability in repertoire.by_trigger.get("enemy-appears", ()):
        world.longest_watch = max(world.longest_watch, ability.range)


@mechanic.observe(Light, Statuses, Master)
def _follow_sources(world: World, entity: int, _: object) -> None:
    if world.is_creature(entity):
        creature = world.creature(entity)
        sources = [status.source for status in creature.statuses.active if status.sustained]
        sources += [creature.master.id] if creature.master and creature.master.sustained else []
    else:
        sources = [light.source] if (light := world.find(entity, Light)) and light.source else []
    for source in sources:
        if entity not in (kept := world.sustained.get(source, frozenset())):
            world.sustained = {**world.sustained, source: kept | {entity}}


@mechanic.observe(Outcome, Script)
def _follow_the_fight(world: World, *_: object) -> None:
    world.is_over, script = world.find(FIGHT, Outcome) is not None, world.find(FIGHT, Script)
    whens = [cue.event.when for cue in script.cues] if script else []
    world.scripted = any(not (when.round or when.after) for when in whens)


@mechanic.observe(Position, Health, Allegiance, Statuses, Carrying, Board, Knowledge)
def _stir(world: World, *_: object) -> None:
    if (world.auras or world.scripted) and _STIRRED not in world.announced:
        world.announce(_STIRRED)


@mechanic.observe(TurnOrder)
def _follow_turns(world: World, entity: int, _: object) -> None:
    world.active = world.get(entity, TurnOrder).active


@mechanic.observe(Board, Sky, Glow)
def _follow_the_map(world: World, _: int, old: object) -> None:
    if type(old) is Board:
        world.terrain = terrain_of(world.rules.tileset, world.get(FIGHT, Board))
        _follow_beliefs(world)
    world.optics.set_space(grid_of(world.terrain, "clear"), *_sky(world))


@mechanic.observe(Knowledge)
def _follow_knowledge(world: World, entity: int, old: Knowledge) -> None:
    known = world.known[old.side] = world.get(entity, Knowledge)
    if old.met is not known.met:
        world.ids = {**world.ids, old.side: numbering(known.met)}
    if old.outdated != known.outdated:
        _follow_beliefs(world)


def _follow_beliefs(world: World) -> None:
    world.believed, tiles = {}, []
    for index, side in enumerate(world.sides):
        if outdated := world.known[side].outdated:
            world.believed[side] = world.terrain.changed(dict(outdated))
            tiles += [(x, y, index) for (x, y), _ in outdated]
    world.optics.set_outdated(tiles)


def _sky(world: World) -> tuple[int, Glow]:
    return world.get(FIGHT, Sky).now.ambient, world.find(FIGHT, Glow) or Glow()


def is_light_averse(creature: Creature) -> bool:
    return "light-sensitive" in creature.flags or "light-blind" in creature.flags


def row_of(world: World, entity: int) -> tuple[int, ...]:
    if not world.is_creature(entity):
        at = world.find(entity, Position)
        if at is None:
            return _NOTHING
        return (*at, *_NO_EYES, *_shine(world.rules, world.find(entity, Light) or Light(), 0))
    creature = world.creature(entity)
    if not creature.on_map:
        return _NOTHING
    flags = creature.statuses.flags
    traits = HIDDEN * ("hidden" in flags) | INVISIBLE * ("invisible" in flags)
    traits |= KEEN * ("keen" in flags) | AWAKE * creature.conscious
    eyes = (world.side_index(creature.serves), sight_range(creature), darkvision(creature))
    return (*creature.at, *eyes, *_shine(world.rules, creature.light, traits))


def _shine(rules: Rules, light: Light, traits: int) -> tuple[int, ...]:
    if not light.lit:
        return (traits, *_NO_LIGHT)
    kind = rules.lights[light.kind]
    radius, dim = kind.focused if light.aim and kind.focused else (kind.radius, kind.dim_radius)
    traits |= ONLY_IN_DIM * kind.only_in_dim
    aim = light.aim or (0, 0)
    return (traits, max(radius, dim), radius, LEVELS.index(kind.level), kind.tier, *aim)
