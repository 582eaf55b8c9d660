"""A scenario's events: waiting for each, and making it happen (EVT-1 to EVT-4)."""

from msgspec.structs import replace

from ...components.content.vocabulary import LEVELS
from ...components.creature import Creature
from ...components.events import Said, Stirred
from ...components.fight import Dice, Sky
from ...components.goals import Cue, Script
from ...components.knowledge import Role
from ...components.record import NOBODY
from ..rules.dice import derive_seed
from ..rules.effects import Cause
from ..rules.objectives import is_down, named
from ..world.hooks import Mechanic
from ..world.store import FIGHT, Processor, World
from .creatures import commit, enter_map, join_order
from .effects import apply_effects
from .environment import change_sky
from .lights import place_prop
from .tiles import change_tiles

mechanic = Mechanic("script")


class RunScript(Processor):
    def process(self, world: World) -> None:
        _run(world)


@mechanic.on(Stirred)
def _run(world: World, _: object = None) -> None:
    """Run the scenario's events that are due.

    An event may trigger an earlier one, so the search restarts after each. The loop ends because
    each event happens only once.
    """
    while (script := world.find(FIGHT, Script)) and world.round and not world.is_over:
        ready = ((n, _subject(world, cue)) for n, cue in enumerate(script.cues))
        place, subject = next(((n, s) for n, s in ready if s is not None), (0, None))
        if subject is None:
            return
        cue, rest = script.cues[place], script.cues[:place] + script.cues[place + 1 :]
        waiting = [
            replace(other, due=world.round + other.event.when.rounds, subject=subject)
            if cue.event.name and other.event.when.after == cue.event.name
            else other
            for other in rest
        ]
        world.set(FIGHT, Script(tuple(waiting)))
        _happen(world, cue, subject)


def call_off_newcomers(world: World, sides: set[str]) -> None:
    if script := world.find(FIGHT, Script):
        cues = [
            replace(cue, newcomers=tuple(one for one in cue.newcomers if one[0].side not in sides))
            for cue in script.cues
        ]
        world.set(FIGHT, Script(tuple(cues)))


def _subject(world: World, cue: Cue) -> int | None:
    """The creature that triggers an event now, or None if the event is not due.

    A timed event has the subject of the event that it follows, or else NOBODY.
    """
    when = cue.event.when
    if when.round or when.after:
        return cue.subject if 0 < cue.due <= world.round else None
    name = when.who or when.falls or when.seen
    among = filter(None, [named(world.creatures(), name)]) if name else world.creatures()
    return next(
        (c.id for c in among if when.side in ("", c.side) and _sets_off(world, cue, c)), None
    )


def _sets_off(world: World, cue: Cue, creature: Creature) -> bool:
    when, health = cue.event.when, creature.health
    if when.falls:
        return is_down(creature)
    if when.below:
        return 100 * health.current < when.below * health.maximum
    if when.seen:
        return any(world.sees(side, creature.id) for side in world.sides if side != creature.serves)
    if when.taken:
        return when.taken in creature.prizes
    return creature.conscious and creature.at in dict(cue.zones)[when.enters]


def _happen(world: World, cue: Cue, subject: int) -> None:
    event, zones, tiles = cue.event, dict(cue.zones), world.rules.tileset.by_name
    if event.say:
        world.emit(Said(NOBODY if event.aloud else subject, event.say))
    for change in event.tiles:
        cells = [change.at] if change.at else zones[change.zone].cells()
        change_tiles(world, dict.fromkeys(cells, tiles[change.tile].symbol))
    _change_the_sky(world, cue)
    for at, light in cue.lamps:
        place_prop(world, at, light)
    if event.zone:
        affected = [c.id for c in world.creatures() if c.on_map and c.at in zones[event.zone]]
    else:
        one = named(world.creatures(), event.who) if event.who else None
        affected = [one.id] if one else [subject] * bool(subject and not event.who)
    for entity in affected:
        if cue.becomes and world.creature(entity).on_map:
            _transform(world, world.creature(entity), cue.becomes)
        apply_effects(world, entity, event.effects, Cause(event.name or "the scene", world.active))
    for number, (newcomer, temperament) in enumerate(cue.newcomers):
        side = world.sides[newcomer.side]
        key = derive_seed(world.get(side, Dice).key, world.round, *newcomer.at, number)
        if entity := enter_map(world, newcomer, newcomer.at, key):
            join_order(world, [entity])
            if temperament:
                known = world.known[newcomer.side]
                role = Role(world.ids[known.side][entity], temperament, newcomer.at[:2])
                world.set(side, replace(known, roles=(*known.roles, role)))


def _change_the_sky(world: World, cue: Cue) -> None:
    event, sky = cue.event, world.get(FIGHT, Sky)
    now = replace(
        sky.now,
        ambient=LEVELS.index(event.ambient) if event.ambient else sky.now.ambient,
        sun=sky.now.sun if event.sun is None else event.sun,
        weather=sky.now.weather if event.weather is None else cue.weather,
    )
    if now != sky.now:
        change_sky(world, replace(sky, now=now))


def _transform(world: World, creature: Creature, kind: Creature) -> None:
    """Turn a creature into another kind. Its name, side, initiative, light and prizes stay."""
    world.emit(Said(creature.id, f"{creature.name} takes another shape: {kind.name.lower()}."))
    identity = replace(creature.identity, kind=kind.kind, look=kind.identity.look)
    after = replace(creature, identity=identity, concentration=None, ritual=None, prepared=None)
    parts = ("profile", "health", "armor", "senses", "energy", "luck", "statuses", "death_saves")
    commit(world, replace(after, kit=kind.kit, **{part: getattr(kind, part) for part in parts}))
