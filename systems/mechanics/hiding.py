"""Hiding and searching (HID-1 to HID-5)."""

from ...components.content.effects import Hide, Inflict, Search
from ...components.creature import Creature
from ...components.events import Searched, StatusChanged
from ...components.steps import SearchCheck, StealthCheck
from ..board.geometry import within_radius
from ..rules.effects import Cause
from ..rules.hitting import TOTAL_CONCEALMENT, concealment
from ..rules.stats import attribute
from ..rules.stealth import SEARCH_RADIUS, in_sight_range, is_screened
from ..world.hooks import Mechanic
from ..world.perception import reveal_position
from ..world.store import Processor, World
from .context import Context
from .creatures import drop_flag
from .effects import apply_effects
from .rolling import call_for, roll_check

BASE_DIFFICULTY = 10
_HIDDEN = Inflict("hidden")

mechanic = Mechanic("hiding")


def _foes_in_line(world: World, creature: Creature) -> list[Creature]:
    return [world.creature(foe) for foe in world.optics.foes_in_line(creature.id)]


def _watchers(foes: list[Creature], creature: Creature) -> list[Creature]:
    """The foes that a creature's Stealth check must beat.

    Keen foes see it anyway, so are left out.
    """
    return [foe for foe in foes if "keen" not in foe.flags and in_sight_range(foe, creature)]


def _can_lie_low(world: World, sneak: Creature) -> bool:
    foes = _foes_in_line(world, sneak)
    return not foes or is_screened(world.terrain, world.optics.level_at(sneak.at), sneak, foes)


@mechanic.handle(Hide)
def _hide(context: Context, _: Hide) -> None:
    world, user = context.world, context.user
    if world.rules.ruleset.hiding == "check":
        call_for(world, StealthCheck(user.id), "skill-roll")
    else:
        _slip_away(world, user, unnoticed=True)


@mechanic.handle(StealthCheck)
def _check_stealth(world: World, step: StealthCheck) -> None:
    sneak = world.creature(step.actor)
    dexterity, advantage = [("dexterity", attribute(sneak, "dexterity"))], "stealthy" in sneak.flags
    result = roll_check(world, step, "stealth", dexterity, advantage=advantage).total(advantage)
    watchers = _watchers(_foes_in_line(world, sneak), sneak)
    perceptions = [attribute(watcher, "perception") for watcher in watchers]
    _slip_away(world, sneak, all(result >= BASE_DIFFICULTY + p for p in perceptions))


def _slip_away(world: World, sneak: Creature, unnoticed: bool) -> None:
    if unnoticed and _can_lie_low(world, sneak):
        apply_effects(world, sneak.id, [_HIDDEN], Cause("hide", world.active))
    else:
        world.emit(StatusChanged(sneak.id, _HIDDEN.status, "resisted"), [sneak.serves])


@mechanic.handle(Search)
def _search(context: Context, _: Search) -> None:
    call_for(context.world, SearchCheck(context.user.id), "skill-roll")


@mechanic.handle(SearchCheck)
def _check_search(world: World, step: SearchCheck) -> None:
    seeker = world.creature(step.actor)
    perception = [("perception", attribute(seeker, "perception"))]
    check = roll_check(world, step, "search", perception, advantage=None)
    for other in _foes_in_line(world, seeker):
        near = "hidden" in other.flags and within_radius(seeker.at, other.at, SEARCH_RADIUS)
        if near and in_sight_range(seeker, other):
            dark = concealment(seeker, other, world.optics.level_at(other.at)) == TOTAL_CONCEALMENT
            if check.total(-dark) >= BASE_DIFFICULTY + attribute(other, "dexterity"):
                drop_flag(world, other.id, "hidden")
                reveal_position(world, world.creature(other.id), seeker.serves)
    world.announce(Searched(seeker.id, check.total()))


class ExposeTheHidden(Processor):
    def process(self, world: World) -> None:
        for entity in world.optics.vet_the_hidden(lambda e: _can_lie_low(world, world.creature(e))):
            drop_flag(world, entity, "hidden")
