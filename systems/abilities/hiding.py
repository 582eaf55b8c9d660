"""Hiding and searching (HID-1 to HID-5)."""

from ...components.content.abilities import Ability
from ...components.content.effects import Hide, Inflict, Search
from ...components.content.vocabulary import BRIGHT
from ...components.creature import Creature
from ...components.events import StatusChanged
from ...components.record import Cell
from ...components.steps import SearchCheck, StealthCheck
from ..changes import commit, notes_for
from ..checks import call_for, roll_check
from ..combat.hitting import TOTAL_CONCEALMENT, concealment, has_low_cover
from ..combat.touches import Cause
from ..movement.geometry import adjacent, within_radius
from ..stats import attribute
from ..statuses.bearing import without_flag
from ..vision.noticing import give_away
from ..vision.things import sight_range
from ..world import Processor, World
from .applying import apply_touches

BASE_DIFFICULTY = 10
SEARCH_RADIUS = 12
_HIDDEN = Inflict("hidden")


def _watches(world: World, viewer: Creature, other: Creature) -> bool:
    reach = sight_range(viewer)
    in_range = reach > 0 and within_radius(viewer.at, other.at, reach)
    return (
        viewer.serves != other.serves and in_range and world.terrain.has_line(viewer.at, other.at)
    )


def _watchers(world: World, creature: Creature) -> list[Creature]:
    """The enemies that it must hide from. There is no hiding from the keen, nor need to."""
    enemies = world.conscious()
    return [e for e in enemies if "keen" not in e.flags and _watches(world, e, creature)]


def _can_lie_low(world: World, creature: Creature) -> bool:
    if any(e.serves != creature.serves and adjacent(e.at, creature.at) for e in world.conscious()):
        return False
    if "invisible" in creature.flags:
        return True
    level = world.optics.level_at(creature.at)
    return all(
        concealment(enemy, creature, level)
        or (level < BRIGHT and has_low_cover(world.terrain, enemy.at, creature.at))
        for enemy in _watchers(world, creature)
    )


def hide(world: World, user: Creature, _: Hide, __: Ability, ___: Cell) -> None:
    if world.rules.ruleset.hiding == "check":
        call_for(world, StealthCheck(user.id), "skill-roll")
    else:
        _slip_away(world, user, unnoticed=True)


def check_stealth(world: World, step: StealthCheck) -> None:
    sneak = world.creature(step.actor)
    dexterity, edge = [("dexterity", attribute(sneak, "dexterity"))], "stealthy" in sneak.flags
    result = roll_check(world, step, "stealth", dexterity, edge=edge).total(edge)
    perceptions = [attribute(enemy, "perception") for enemy in _watchers(world, sneak)]
    _slip_away(world, sneak, all(result >= BASE_DIFFICULTY + p for p in perceptions))


def _slip_away(world: World, sneak: Creature, unnoticed: bool) -> None:
    if unnoticed and _can_lie_low(world, sneak):
        apply_touches(world, sneak.id, [_HIDDEN], Cause("hide", world.active))
    else:
        world.tell(StatusChanged(sneak.id, _HIDDEN.status, "resisted"), [sneak.serves])


def search(world: World, user: Creature, _: Search, __: Ability, ___: Cell) -> None:
    call_for(world, SearchCheck(user.id), "skill-roll")


def check_search(world: World, step: SearchCheck) -> None:
    seeker = world.creature(step.actor)
    perception = [("perception", attribute(seeker, "perception"))]
    check = roll_check(world, step, "search", perception, edge=None)
    for other in world.conscious():
        near = within_radius(seeker.at, other.at, SEARCH_RADIUS)
        if "hidden" in other.flags and near and _watches(world, seeker, other):
            dark = concealment(seeker, other, world.optics.level_at(other.at)) == TOTAL_CONCEALMENT
            if check.total(-dark) >= BASE_DIFFICULTY + attribute(other, "dexterity"):
                reveal(world, other.id)
                give_away(world, world.creature(other.id), seeker.serves)


def reveal(world: World, entity: int) -> None:
    notes = notes_for(world)
    commit(world, without_flag(world.rules, world.creature(entity), "hidden", notes), notes)


class ExposeTheHidden(Processor):
    def process(self, world: World) -> None:
        for creature in world.creatures():
            if "hidden" in creature.statuses.flags and not _can_lie_low(world, creature):
                reveal(world, creature.id)
