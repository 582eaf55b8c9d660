"""What statuses do as turns and rounds begin and end (STA-1, STA-3, DEB-9, HRM-3)."""

from msgspec.structs import replace

from ...components.creature import Creature, Status
from ...components.record import NOBODY
from ...components.steps import StatusSave
from ..rules.effects import Cause, afflict, tick
from ..rules.rulebook import Rules
from ..rules.statuses import is_own_turn, over_time, save_terms, with_statuses, without
from ..world.hooks import Mechanic
from ..world.store import Processor, World
from .creatures import commit, end_statuses
from .effects import apply_effects
from .rolling import call_for, roll_check

mechanic = Mechanic("statuses")


class TickStatuses(Processor):
    def process(self, world: World) -> None:
        rules, entity = world.rules, world.active
        if not world.creature(entity).statuses.active:
            return
        if not world.creature(entity).actions.commanded:  # else the command already did this
            end_statuses(world, entity, lambda _, kind: kind.until == "turn-starts")
        doubling = _doubling(rules, world.creature(entity))
        for status in world.creature(entity).statuses.active:
            bearer, kind = world.creature(entity), rules.statuses[status.kind]
            if not bearer.conscious:
                return
            if not (kind.over_time or kind.each_turn):
                continue
            doubled_by, notes = doubling.get(status.kind, ""), []
            bearer = tick(rules, bearer, kind, status, notes, True, doubled_by)
            bearer = without(rules, bearer, lambda s, _, ends=doubled_by: s.kind == ends, notes)
            commit(world, bearer, notes)
            if kind.spreads:
                _spread(world, bearer, status)
            if kind.each_turn:
                _take_effect(world, bearer, status)


def _take_effect(world: World, bearer: Creature, status: Status) -> None:
    # A status gained as the turn starts counts this turn, so `active=NOBODY` keeps it from being
    # marked as fresh.
    effects = world.rules.statuses[status.kind].each_turn
    apply_effects(world, bearer.id, effects, Cause(status.kind, active=NOBODY))


def _doubling(rules: Rules, bearer: Creature) -> dict[str, str]:
    """For each status whose damage is doubled in this turn, the status that doubles it."""
    doubling, active = {}, bearer.statuses.active
    for status in active:
        if prey := [other for other in active if other.kind in rules.statuses[status.kind].doubles]:
            lowest = min(prey, key=lambda other: over_time(rules.statuses[other.kind], other))
            doubling[lowest.kind] = status.kind
    return doubling


def _spread(world: World, bearer: Creature, status: Status) -> None:
    caught = Status(status.kind, max(1, status.turns - 1), status.potency, label=status.label)
    for other in world.near(bearer.at, 1):
        if (
            other.id != bearer.id
            and other.conscious
            and world.terrain.touching(bearer.at, other.at)
        ):
            notes, own_turn = [], is_own_turn(other, world.active)
            commit(world, afflict(world.rules, other, caught, notes, own_turn), notes)


class SaveAgainstStatuses(Processor):
    def process(self, world: World) -> None:
        for status in (
            reversed(world.creature(world.active).statuses.active) if world.active else ()
        ):
            if world.rules.statuses[status.kind].save:
                call_for(world, StatusSave(world.active, status.kind))


@mechanic.handle(StatusSave)
def _save(world: World, step: StatusSave) -> None:
    bearer, save = world.creature(step.actor), world.rules.statuses[step.status].save
    if save and any(status.kind == step.status for status in bearer.statuses.active):
        purpose, needed = f"shaking off {step.status.replace('-', ' ')}", save.difficulty
        check = roll_check(
            world, step, purpose, save_terms(bearer, save), (("difficulty", needed),)
        )
        if check.total() >= needed:
            end_statuses(world, bearer.id, lambda s, _: s.kind == step.status, own_turn=True)


class AgeStatuses(Processor):
    def process(self, world: World) -> None:
        if not world.active:
            return
        rules, bearer = world.rules, world.creature(world.active)
        statuses, notes = bearer.statuses, []
        if statuses.immunities or any(status.turns for status in statuses.active):
            immunities = tuple(_aged(i) for i in statuses.immunities if not _runs_out(i))
            bearer = replace(bearer, statuses=replace(statuses, immunities=immunities))
            bearer = without(rules, bearer, lambda status, _: _runs_out(status), notes)
            commit(world, with_statuses(rules, bearer, map(_aged, bearer.statuses.active)), notes)


def _runs_out(status: Status) -> bool:
    return status.turns == 1 and not status.fresh


def _aged(status: Status) -> Status:
    counts = status.turns > 0 and not status.fresh
    return replace(status, turns=status.turns - counts, fresh=False)


class EndRoundStatuses(Processor):
    def process(self, world: World) -> None:
        for creature in world.creatures():
            end_statuses(world, creature.id, lambda _, kind: kind.until == "round-ends")
