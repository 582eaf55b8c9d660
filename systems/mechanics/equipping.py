"""Drawing a weapon, reading a book, drinking an elixir and taking out a focus (ITM-8)."""

from ...components.content.effects import Equip, Inflict
from ..rules.effects import Cause
from ..rules.outfit import brought_out, outfitted
from ..rules.statuses import with_statuses
from ..world.hooks import Mechanic
from .context import Context
from .creatures import commit, end_statuses
from .effects import apply_effects

mechanic = Mechanic("equipping")


@mechanic.handle(Equip)
def _equip(context: Context, effect: Equip) -> None:
    world, user, ability, _ = context
    item = user.kit and next((one for one in user.kit.stowed if one.name == effect.item), None)
    if not (user.kit and item):
        return
    kit, displaced = brought_out(user.kit, item)
    after = outfitted(user, kit)
    commit(world, with_statuses(world.rules, after, after.statuses.active))
    end_statuses(world, user.id, lambda status, _: status.kind in [i.status for i in displaced])
    # A weapon gives no status here, since it could be drawn again and again to renew it.
    if item.status and item.slot != "weapon" and item.name in after.profile.items:
        apply_effects(world, user.id, [Inflict(item.status)], Cause(ability.name, world.active))
