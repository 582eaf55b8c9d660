"""Luck on d20 and percentile rolls (LCK-2, LCK-3, LCK-5)."""

from ..components.content.rulebook import Row, Table
from ..components.creature import Creature, Luck
from ..components.events import Rolled, Term
from .dice import roll
from .stats import attribute, total
from .world import World


def bad_luck(creature: Creature) -> list[Term]:
    """What the game adds to its next d20 roll, for as long as a negative pool lasts."""
    luck = attribute(creature, "luck")
    return [("bad luck", luck)] if luck < 0 and creature.luck.points else []


def spend_bad_luck(world: World, creature: Creature) -> list[Term]:
    if penalty := bad_luck(creature):
        world.set(creature.id, Luck(creature.luck.points - 1))
    return penalty


def shifted_chance(owner: Creature, percent: int) -> int:
    """A chance in the owner's favour, moved by its luck. Luck makes no chance where none is."""
    return min(100, max(0, percent + attribute(owner, "luck"))) if percent > 0 else 0


def row_for(table: Table, result: int) -> Row:
    return next((row for row in table.rows if result <= row.up_to), table.rows[-1])


def roll_table(world: World, roller: int, table: Table, shifts: list[Term]) -> Row:
    dice = roll(world, roller, 100)
    row = row_for(table, dice[0] + total(shifts))
    shown = tuple(shift for shift in shifts if shift[1])
    # The result may name creatures that nobody has seen, so only effects are described.
    result = row.text if not row.creatures else ""
    witnesses = [world.creature(roller).serves] if not row.effects else None
    world.tell(Rolled(roller, table.name, 100, dice, dice[0], shown, result=result), witnesses)
    return row
