"""Which passive abilities work, and on whom (PAS-1 to PAS-4)."""

from collections.abc import Iterable

from ...components.content.abilities import Ability
from ...components.content.vocabulary import Passive
from ...components.creature import Creature
from ..board.terrain import Terrain
from .legality import hindrance
from .rulebook import Rules
from .targeting import in_reach, is_walled_off, reached


def passives_of(rules: Rules, owner: Creature, when: Passive) -> list[Ability]:
    """The passives for `when` that their owner can use now. An unconscious owner has none."""
    held = rules.repertoire(owner.profile).passives.get(when, ())
    return [ability for ability in held if owner.conscious and not hindrance(rules, owner, ability)]


def reached_by_passive(
    rules: Rules,
    terrain: Terrain,
    creatures: Iterable[Creature],
    owner: Creature,
    ability: Ability,
    enemy: Creature | None = None,
) -> list[Creature] | None:
    """The creatures that a passive affects.

    None if it targets the `enemy` that triggered it, and that enemy is out of reach.
    """
    at, area = owner.at, ability.area
    if ability.target == "enemy":
        if not enemy or not in_reach(rules, terrain, at, enemy.at, ability.range):
            return None
        if is_walled_off(terrain, ability, at, enemy.at):
            return None
        at = enemy.at
    if not area and ability.target in ("self", "enemy"):
        return [enemy if enemy and ability.target == "enemy" else owner]
    # A passive whose area affects everyone spares its owner.
    spares = area is not None and area.affects == "all"
    found = reached(rules, terrain, creatures, owner, ability, at)
    return [other for other in found if not (spares and other.id == owner.id)]
