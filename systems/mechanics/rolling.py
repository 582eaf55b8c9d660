"""Rolling a fight's dice: plain rolls, tables, and the d20 checks that are not attacks."""

from collections.abc import Sequence

from msgspec import Struct

from ...components.content.rulebook import Row, Table
from ...components.content.vocabulary import Trigger
from ...components.creature import Creature, Luck
from ...components.events import Rolled, Term
from ...components.fight import Dice
from ...components.steps import AnyStep, Roll
from ..rules.dice import derive_seed, parse, split_mix
from ..rules.hitting import kept
from ..rules.luck import bad_luck, row_for
from ..rules.stats import total
from ..world.store import World
from .offers import offer


class Check(Struct, frozen=True):
    dice: tuple[int, ...]
    added: int

    def total(self, advantage: int = 0) -> int:
        return kept(self.dice, advantage) + self.added


def deal_dice(world: World, seed: int) -> None:
    """Seed the dice by side and place within it, so an added enemy changes nobody else's rolls."""
    members = {side: [entity] for side, entity in world.sides.items()}
    for creature in world.creatures():
        members[creature.side].append(creature.id)
    for side, entities in members.items():
        for place, entity in enumerate(entities):
            world.set(entity, Dice(derive_seed(seed, side, place)))


def roll(world: World, owner: int, sides: int, count: int = 1) -> tuple[int, ...]:
    dice = world.get(owner, Dice)
    world.set(owner, Dice(dice.key, dice.rolled + count))
    return tuple([split_mix(dice.key, dice.rolled + n) % sides + 1 for n in range(count)])


def roll_formula(world: World, owner: int, expression: str) -> tuple[int, tuple[int, ...]]:
    """The total, and the dice that it came from."""
    count, sides, bonus = parse(expression)
    dice = roll(world, owner, sides, count) if count else ()
    return max(0, sum(dice) + bonus), dice


def spend_bad_luck(world: World, creature: Creature) -> list[Term]:
    if penalty := bad_luck(creature):
        world.set(creature.id, Luck(creature.luck.points - 1))
    return penalty


def roll_table(world: World, roller: int, table: Table, shifts: list[Term]) -> Row:
    dice = roll(world, roller, 100)
    row = row_for(table, dice[0] + total(shifts))
    shown = tuple(shift for shift in shifts if shift[1])
    # The result may name creatures that nobody has seen, so only effects are described.
    result = row.text if not row.creatures else ""
    witnesses = [world.creature(roller).serves] if not row.effects else None
    world.emit(Rolled(roller, table.name, 100, dice, dice[0], shown, result=result), witnesses)
    return row


def call_for(world: World, step: AnyStep, *triggers: Trigger) -> None:
    """Put a d20 roll on the agenda, preceded by an offer to add to it (LCK-2)."""
    world.schedule(step)
    offer(world, world.creature(step.actor), "d20-roll", *triggers)


def roll_check(
    world: World,
    step: Roll,
    purpose: str,
    modifiers: Sequence[Term],
    needed: tuple[Term, ...] = (),
    advantage: int | None = 0,
) -> Check:
    """Roll a d20 check, which only the roller's side witnesses.

    Pass None for `advantage` if it differs from foe to foe: both dice are then shown.
    """
    roller = world.creature(step.actor)
    parts = [term for term in modifiers if term[1]]
    parts += [(boost.source, boost.amount) for boost in step.boosts]
    parts += spend_bad_luck(world, roller)
    check = Check(roll(world, roller.id, 20, 2), total(parts))
    met = check.total(advantage or 0) >= total(needed)
    result = "" if not needed else "success" if met else "failure"
    shown = check.dice[:1] if advantage == 0 else check.dice
    natural = kept(check.dice, advantage or 0)
    event = Rolled(roller.id, purpose, 20, shown, natural, tuple(parts), needed, result)
    world.emit(event, [roller.serves])
    return check
