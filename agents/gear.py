"""When to bring a stowed item into use."""

from ..engine import Creature, Use, View
from ..engine.rules import brought_out, distance, equipping, mean_damage, outfitted


def change_of_gear(view: View, actor: Creature) -> Use | None:
    """A weapon that hits harder at this range or, in a lull, anything that displaces nothing."""
    if not actor.kit:
        return None
    for item in actor.kit.stowed:
        if (use := Use(equipping(item).name)) in view.legal_actions.listed:
            kit, displaced = brought_out(actor.kit, item)
            if item.slot == "weapon":
                gains = _punch(view, outfitted(actor, kit)) > _punch(view, actor)
            else:
                gains = not (view.enemies or displaced)
            if gains:
                return use
    return None


def _punch(view: View, creature: Creature) -> tuple[float, bool]:
    """Its best weapon damage on the nearest enemy, and then whether it is armed at all."""
    gap = min((distance(creature.at, enemy.at) for enemy in view.enemies), default=None)
    weapons = [ability for ability in creature.profile.abilities if "weapon" in ability.tags]
    blows = [mean_damage(weapon) for weapon in weapons if gap is not None and gap <= weapon.range]
    return max(blows, default=0), bool(weapons)
