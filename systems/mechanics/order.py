"""Who goes first (ORD-1 to ORD-4, LCK-9)."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from ...components.creature import Creature, Identity, Initiative, Master, RollOffs
from ...components.events import Rolled, Term
from ...components.fight import TurnOrder
from ...components.record import NOBODY
from ...components.steps import InitiativeRoll, Ranking, RollOff
from ..rules.stats import attribute, terms, total
from ..world.hooks import Mechanic
from ..world.store import FIGHT, Processor, World
from .rolling import call_for, roll, roll_check

mechanic = Mechanic("order")


class RollForOrder(Processor):
    def process(self, world: World) -> None:
        if world.rules.ruleset.order == "initiative":
            for entity, _ in reversed(world.query(Identity)):
                call_for(world, InitiativeRoll(entity))
        else:
            _roll_for_sides(world)


def _modifiers(creature: Creature) -> list[Term]:
    return [("dexterity", attribute(creature, "dexterity")), *terms(creature, "initiative")]


@mechanic.handle(InitiativeRoll)
def roll_initiative(world: World, step: InitiativeRoll) -> None:
    check = roll_check(world, step, "initiative", _modifiers(world.creature(step.actor)))
    world.set(step.actor, Initiative(check.total()))


def _roll_for_sides(world: World) -> None:
    rolls: dict[str, tuple[int, ...]] = {}
    for side, entity in world.sides.items():
        rolls[side] = roll(world, entity, 10, 2)
    while len(set(totals := [sum(dice) for dice in rolls.values()])) < len(rolls):
        for side in [side for side, dice in rolls.items() if totals.count(sum(dice)) > 1]:
            rolls[side] = roll(world, world.sides[side], 10, 2)
    for side, dice in rolls.items():
        world.emit(Rolled(NOBODY, "side order", 10, dice, sum(dice), result=side))
    for creature in world.creatures():
        world.set(creature.id, Initiative(None, sum(rolls[creature.side])))


class SettleInitiative(Processor):
    def process(self, world: World) -> None:
        if world.rules.ruleset.order != "initiative":
            return
        for creature in world.creatures():
            if creature.initiative.value is None:  # a creature that a sampled world made up
                roll_initiative(world, InitiativeRoll(creature.id))
        _rank(world)


@mechanic.handle(Ranking)
def _rank(world: World, _: object = None) -> None:
    """Set the turn order by initiative, highest first. Tied creatures roll off until none tie."""

    def score(creature: Creature) -> tuple[int, ...]:
        return *_standing(creature), *(world.find(creature.id, RollOffs) or RollOffs()).totals

    ranked = sorted(world.creatures(), key=score, reverse=True)
    groups = [list(group) for _, group in groupby(ranked, score)]
    if ties := [group for group in groups if len(group) > 1]:
        world.schedule(Ranking(NOBODY))
        for tied in ties:
            _break_tie(world, tied)
        return
    for entity, _rolls in list(world.query(RollOffs)):
        world.remove(entity, RollOffs)
    _set_order(world, [creature.id for creature in ranked])


def _break_tie(world: World, tied: Sequence[Creature]) -> None:
    for creature in reversed(tied):
        # Luck applies only against a rival in sight: an offer or a lost point would betray others.
        rivals = (c for c in tied if c.id != creature.id and world.sees(creature.serves, c.id))
        if world.rules.ruleset.luck_on_rerolls and creature.luck.points and any(rivals):
            call_for(world, RollOff(creature.id))
        else:
            _note_roll_off(world, creature.id, roll(world, creature.id, 20)[0])


@mechanic.handle(RollOff)
def _roll_off(world: World, step: RollOff) -> None:
    _note_roll_off(world, step.actor, roll_check(world, step, "roll-off", ()).total())


def _note_roll_off(world: World, entity: int, result: int) -> None:
    world.set(entity, RollOffs((*(world.find(entity, RollOffs) or RollOffs()).totals, result)))


def _standing(creature: Creature) -> tuple[int, ...]:
    return (
        creature.initiative.value or 0,
        creature.identity.player,
        total(_modifiers(creature)),
        attribute(creature, "dexterity"),
        attribute(creature, "perception"),
    )


class SortBySpeed(Processor):
    def process(self, world: World) -> None:
        if world.rules.ruleset.order != "speed":
            return
        ranks = []
        for creature in world.creatures():
            speed = max(creature.statuses.speeds)
            if speed != creature.initiative.value:
                world.set(creature.id, replace(creature.initiative, value=speed))
            ranks.append((-speed, -creature.initiative.side_roll, creature.id))
        _set_order(world, [entity for *_, entity in sorted(ranks)])


def _set_order(world: World, order: list[int]) -> None:
    """Set the turn order.

    A follower comes right after the master that commands it, so that its statuses tick after it has
    acted.
    """
    for follower, master in reversed(world.query(Master)):
        if master.needs_command and master.id in order:
            order.remove(follower)
            order.insert(order.index(master.id) + 1, follower)
    world.set(FIGHT, TurnOrder(tuple(order)))
