"""What happens once, before the first round (RND-1, RND-6, LCK-6)."""

from ...components.content.effects import Inflict
from ...components.fight import Dice, Plot
from ...components.record import NOBODY
from ...components.steps import EncounterRoll
from ..abilities.applying import apply_touches
from ..changes import enter_map
from ..combat.touches import Cause
from ..dice import derive_seed
from ..luck import roll_table
from ..movement.forced import room_near
from ..turns.offers import offer
from ..world import FIGHT, Processor, World


class MeetWanderers(Processor):
    def process(self, world: World) -> None:
        if wanderers := world.get(FIGHT, Plot).wanderers:
            party = [creature for creature in world.creatures() if creature.side == wanderers.party]
            world.schedule(EncounterRoll(party[0].id))
            for member in reversed(party):
                offer(world, member, "encounter")


def roll_encounter(world: World, step: EncounterRoll) -> None:
    wanderers = world.get(FIGHT, Plot).wanderers
    if wanderers is None:  # a sampled world does not know the table
        return
    shifts = [(boost.source, boost.amount) for boost in step.boosts]
    row = roll_table(world, step.actor, wanderers.table, shifts)
    kinds = {creature.kind: creature for creature in wanderers.creatures}
    for number, kind in enumerate(row.creatures):
        if cell := room_near(world, wanderers.at, kinds[kind]):
            dice = Dice(derive_seed(world.get(step.actor, Dice).key, "wanderer", number))
            enter_map(world, kinds[kind], cell, dice)


class SpringAmbush(Processor):
    def process(self, world: World) -> None:
        ambushed = world.get(FIGHT, Plot).ambushed
        for creature in world.creatures():
            if creature.side in ambushed:
                apply_touches(world, creature.id, [Inflict("ambushed")], Cause("ambush", NOBODY))
