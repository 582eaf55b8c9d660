"""Whom an ability can single out, which cells it covers, and whom it reaches."""

from collections.abc import Iterable

from ...components.content.abilities import Ability, Area
from ...components.content.effects import Heal
from ...components.creature import Creature
from ...components.record import Cell
from ..board.geometry import distance, ray, within_radius
from ..board.terrain import Terrain
from .damage import can_be_healed
from .rulebook import Rules


def can_pick(user: Creature, other: Creature) -> bool:
    """Whether `user` can target `other`. Only the keen can pick a Hidden creature (HID-3, HID-5).

    That holds for its allies too, though it can always pick itself.
    """
    return "hidden" not in other.statuses.flags or "keen" in user.flags or other.id == user.id


def receptive(rules: Rules, creature: Creature, ability: Ability) -> bool:
    """Whether an ability can affect a creature. Only healing affects the fallen (DMG-7)."""
    if creature.health.state == "conscious":
        return True
    return can_be_healed(rules, creature) and Heal in map(type, ability.effects)


def in_reach(rules: Rules, terrain: Terrain, start: Cell, end: Cell, reach: int) -> bool:
    gap = distance(start, end, rules.diagonal)
    return gap <= reach and (gap < 2 or terrain.has_line(start, end))


def is_touch(ability: Ability) -> bool:
    """Whether an ability is melee, or has a range of 1 at most and is no projectile or area."""
    tags = ability.tags
    return "melee" in tags or (ability.range <= 1 and not ability.area and "projectile" not in tags)


def is_walled_off(terrain: Terrain, ability: Ability, start: Cell, end: Cell) -> bool:
    """Whether a touch is blocked by two walls meeting at a corner. Sight and shots pass (MOV-1)."""
    return is_touch(ability) and terrain.has_slit_between(start, end)


def in_shape(area: Area, user: Cell, at: Cell, cell: Cell) -> bool:
    """Whether an area would cover a cell on open ground."""
    if area.shape == "line":
        return distance(user, cell) <= area.size and cell in ray(user, at, distance(user, cell))
    if area.shape == "burst":
        return within_radius(at, cell, area.size)
    dx, dy = cell[0] - user[0], cell[1] - user[1]
    aim_x, aim_y = at[0] - user[0], at[1] - user[1]
    ahead, aside = dx * aim_x + dy * aim_y, abs(dx * aim_y - dy * aim_x)
    return ahead >= max(1, aside) and within_radius(user, cell, area.size)


def covers(terrain: Terrain, area: Area, user: Cell, at: Cell, cell: Cell) -> bool:
    origin = at if area.shape == "burst" else user
    inside = in_shape(area, user, at, cell)
    return inside and not terrain[cell].opaque and terrain.has_line(origin, cell)


def area_cells(terrain: Terrain, ability: Ability, user: Cell, at: Cell) -> list[Cell]:
    if not (area := ability.area):
        return [at]
    return [
        cell
        for cell in terrain.around(at if area.shape == "burst" else user, area.size)
        if covers(terrain, area, user, at, cell) and not is_walled_off(terrain, ability, user, cell)
    ]


def farthest_reached(user: Creature, ability: Ability, at: Cell) -> int:
    """A distance from the user beyond which `reached` finds nobody."""
    return max(ability.range, distance(user.at, at)) + (ability.area.size if ability.area else 0)


def reached(
    rules: Rules,
    terrain: Terrain,
    creatures: Iterable[Creature],
    user: Creature,
    ability: Ability,
    at: Cell,
) -> list[Creature]:
    """Those of `creatures` that an ability used at a cell reaches, the farthest first.

    The farthest go first so that those who are pushed have room.
    """
    area = ability.area
    if area is None and ability.target not in ("all-enemies", "all-allies"):
        return [
            c
            for c in creatures
            if c.at == at and receptive(rules, c, ability) and can_pick(user, c)
        ]
    whom = area.affects if area else ability.target.removeprefix("all-")
    pointed_out = {entity for entity, _ in user.senses.pointed_out}
    found = []
    for other in creatures:
        allied = other.serves == user.serves
        if not receptive(rules, other, ability) or whom == ("enemies" if allied else "allies"):
            continue
        if area is None:
            inside = in_reach(rules, terrain, user.at, other.at, ability.range)
        elif other.id == user.id and ability.target == "self" and ability.against:
            inside = False
        else:
            inside = covers(terrain, area, user.at, at, other.at)
            if not (inside or allied) and other.id in pointed_out and "hidden" in other.flags:
                furthest = max(ability.range, area.size)
                inside = in_reach(rules, terrain, user.at, other.at, furthest)
        if inside and not is_walled_off(terrain, ability, user.at, other.at):
            found.append(other)
    return sorted(found, key=lambda other: (-distance(at, other.at), other.at))
