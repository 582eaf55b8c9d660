"""When to bring a stowed item into use."""

from ..engine import Creature, Use, View
from ..engine.rules import brought_out, distance, equipping, mean_damage, outfitted


def change_of_gear(view: View, actor: Creature) -> Use | None:
    """The action that equips a stowed item, if one is worth equipping.

    A weapon is worth it if it hits harder at the current range. Any other item is worth it if no
    enemy is in sight and it displaces nothing.
    """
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
    """The creature's best weapon damage on the nearest enemy, and whether it has any weapon."""
    gap = min((distance(creature.at, enemy.at) for enemy in view.enemies), default=None)
    weapons = [ability for ability in creature.profile.abilities if "weapon" in ability.tags]
    blows = [mean_damage(weapon) for weapon in weapons if gap is not None and gap <= weapon.range]
    return max(blows, default=0), bool(weapons)
