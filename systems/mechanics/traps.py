"""Laying, finding and springing traps (TRP-1 to TRP-3)."""

from ...components.content.effects import LayTrap
from ...components.creature import Position
from ...components.events import Entered, Searched, TrapChanged
from ...components.knowledge import KnownTo
from ...components.steps import Walk
from ...components.trap import Trap
from ..board.geometry import within_radius
from ..rules.effects import Cause
from ..world.hooks import Mechanic
from ..world.perception import reveal_position
from ..world.store import World
from .context import Context
from .effects import apply_effects
from .lights import place_prop

FINDING_RADIUS = 6

mechanic = Mechanic("traps")


@mechanic.handle(LayTrap)
def _lay(context: Context, effect: LayTrap) -> None:
    world, user, _, at = context
    known = KnownTo(
        tuple(side for side in world.sides if world.sees(side, user.id) or side == user.serves)
    )
    trap = Trap(effect.trap, user.serves)
    same = [entity for entity in world.props.get(at, ()) if world.find(entity, Trap) == trap]
    if same:
        _tell(world, same[0], known.sides)
    else:
        place_prop(world, at, trap, known)


def _tell(world: World, entity: int, sides: tuple[str, ...]) -> None:
    knowing = {*world.get(entity, KnownTo).sides, *sides}
    world.set(entity, KnownTo(tuple(side for side in world.sides if side in knowing)))


@mechanic.on(Searched)
def _find(world: World, event: Searched) -> None:
    seeker = world.creature(event.creature)
    side, traps = seeker.serves, world.query(Position, Trap, KnownTo)
    for entity, at, trap, known in sorted(traps, key=lambda one: (one[1], one[2].kind)):
        near = within_radius(seeker.at, at, FINDING_RADIUS) and side not in known.sides
        found = near and event.total >= world.rules.traps[trap.kind].difficulty
        if found and world.optics.eye_sees(seeker.id, at):
            _tell(world, entity, (side,))
            world.emit(TrapChanged(seeker.id, trap.kind, (at.x, at.y), "found"), [side])


@mechanic.on(Entered)
def _spring(world: World, event: Entered) -> None:
    for entity in () if event.flying else world.props.get(event.at, ()):
        victim, trap = world.creature(event.creature), world.find(entity, Trap)
        if not trap or trap.side == victim.serves or not victim.conscious:
            continue
        # Sides that know of the trap hear it spring. Its absence would tell them as much anyway.
        knowing = world.get(entity, KnownTo).sides
        sides = [side for side in world.sides if side in knowing or world.sees(side, victim.id)]
        for side in sides:
            reveal_position(world, victim, side)
        world.emit(TrapChanged(victim.id, trap.kind, event.at, "sprung"), sides)
        world.write(entity, {Trap: None, KnownTo: None})
        world.steps = tuple(s for s in world.steps if type(s) is not Walk or s.actor != victim.id)
        effects = world.rules.traps[trap.kind].effects
        apply_effects(world, victim.id, effects, Cause(trap.kind, world.active))
