"""The d20 rolls that are not attacks: initiative, saves and skill checks."""

from collections.abc import Sequence

from msgspec import Struct

from ..components.content.vocabulary import Trigger
from ..components.events import Rolled, Term
from ..components.steps import AnyStep, Roll
from .combat.hitting import kept
from .dice import roll
from .luck import spend_bad_luck
from .stats import total
from .turns.offers import offer
from .world import World


class Check(Struct, frozen=True):
    dice: tuple[int, ...]
    added: int

    def total(self, edge: int = 0) -> int:
        return kept(self.dice, edge) + self.added


def call_for(world: World, step: AnyStep, *triggers: Trigger) -> None:
    """Put a d20 roll on the agenda, and before it the chance to add to it (LCK-2)."""
    world.schedule(step)
    offer(world, world.creature(step.actor), "d20-roll", *triggers)


def roll_check(
    world: World,
    step: Roll,
    purpose: str,
    modifiers: Sequence[Term],
    needed: tuple[Term, ...] = (),
    edge: int | None = 0,
) -> Check:
    """Roll, for the roller's side alone to see. An `edge` of None may differ from foe to foe."""
    roller = world.creature(step.actor)
    parts = [term for term in modifiers if term[1]]
    parts += [(boost.source, boost.amount) for boost in step.boosts]
    parts += spend_bad_luck(world, roller)
    check = Check(roll(world, roller.id, 20, 2), total(parts))
    if world.journal:
        met = check.total(edge or 0) >= total(needed)
        result = "" if not needed else "success" if met else "failure"
        shown = check.dice[:1] if edge == 0 else check.dice
        natural = kept(check.dice, edge or 0)
        event = Rolled(roller.id, purpose, 20, shown, natural, tuple(parts), needed, result)
        world.tell(event, [roller.serves])
    return check
