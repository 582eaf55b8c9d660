"""Auras: statuses that last while near a creature, and effects on starting a turn there (PAS-4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.effects import Inflict
from ...components.creature import Creature, Status
from ...components.events import AnyEvent, RoundBegan, Stirred, TurnBegan
from ...components.record import NOBODY
from ..rules.effects import Cause, effects_on, status_from
from ..rules.passives import passives_of, reached_by_passive
from ..rules.statuses import add_status, admits, without
from ..rules.targeting import farthest_reached
from ..world.hooks import Mechanic
from ..world.store import World
from .creatures import commit
from .effects import apply_effects

mechanic = Mechanic("auras")


def _covered(world: World) -> Iterator[tuple[Creature, Ability, Creature]]:
    """Yield `(owner, aura, creature)` for each creature inside each aura."""
    for owner in map(world.creature, world.auras):
        for aura in passives_of(world.rules, owner, "aura"):
            near = world.near(owner.at, farthest_reached(owner, aura, owner.at))
            for other in reached_by_passive(world.rules, world.terrain, near, owner, aura) or ():
                yield owner, aura, other


def _is_held(world: World, effect: object) -> bool:
    """Whether an effect is a status that an aura keeps up on the creatures inside it.

    A status that something else can end does not count, since it would come straight back.
    """
    if not isinstance(effect, Inflict):
        return False
    kind = world.rules.statuses[effect.status]
    fleeting = kind.spent_by or kind.absorbs or kind.save or kind.doubles
    return not (fleeting or {"hidden", "charmed", "prone", "guarding"}.intersection(kind.flags))


@mechanic.on(Stirred, RoundBegan)
def hold_auras(world: World, _: object = None) -> None:
    rules = world.rules
    due: dict[int, dict[str, Status]] = {entity: {} for entity in world.auras}
    for owner, aura, other in _covered(world):
        for effect in aura.effects:
            if isinstance(effect, Inflict) and _is_held(world, effect):
                status = status_from(rules, effect, Cause(aura.name, NOBODY, owner, aura))
                held = replace(status, turns=0, aura=True)
                due.setdefault(other.id, {}).setdefault(status.kind, held)
    for entity, statuses in sorted(due.items()):
        _hold(world, world.creature(entity), statuses)


def _hold(world: World, bearer: Creature, due: dict[str, Status]) -> None:
    rules, notes = world.rules, list[AnyEvent]()
    bearer = without(rules, bearer, lambda status, _: status.aura and status.kind not in due, notes)
    borne = {status.kind for status in bearer.statuses.active}
    for name, status in due.items():
        if bearer.conscious and name not in borne and admits(bearer, rules.statuses[name]):
            bearer = add_status(rules, bearer, status, notes)
    commit(world, bearer, notes)


@mechanic.on(TurnBegan)
def _affect_whoever_starts(world: World, event: TurnBegan) -> None:
    for owner, aura, other in list(_covered(world)) if world.auras else ():
        if other.id == event.creature:
            effects = [one for one in effects_on(aura, "target") if not _is_held(world, one)]
            apply_effects(world, other.id, effects, Cause(aura.name, NOBODY, owner, aura))
