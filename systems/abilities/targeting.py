"""Where an ability can be aimed, judged from what the user's side knows and nothing else."""

from collections.abc import Callable
from typing import NamedTuple

from ...components.content.abilities import Ability
from ...components.content.effects import HandleLight, Heal
from ...components.content.vocabulary import Target
from ...components.creature import Creature
from ...components.knowledge import Outlook
from ...components.record import Cell
from ..combat.damage import can_be_healed
from ..movement.geometry import adjacent, distance
from ..movement.terrain import Terrain
from ..rules import Rules
from ..vision.kernels import cells_in_range


class Standpoint(NamedTuple):
    """A creature, and what its side knows."""

    rules: Rules
    terrain: Terrain
    outlook: Outlook
    actor: Creature


def can_pick(user: Creature, other: Creature) -> bool:
    """Nobody can single out a Hidden creature, not even its allies (HID-3, HID-5)."""
    return "hidden" not in other.statuses.flags or "keen" in user.flags or other.id == user.id


def receptive(rules: Rules, creature: Creature, ability: Ability) -> bool:
    """Only healing does anything to the fallen (DMG-7)."""
    if creature.health.state == "conscious":
        return True
    return can_be_healed(rules, creature) and any(type(e) is Heal for e in ability.effects)


def in_reach(rules: Rules, terrain: Terrain, start: Cell, end: Cell, reach: int) -> bool:
    return distance(start, end, rules.diagonal) <= reach and terrain.has_line(start, end)


def open_cells(view: Standpoint, ability: Ability) -> list[int]:
    """For an ability aimed at any cell: their flat indices, since there are many."""
    x, y = view.actor.at
    cells = cells_in_range(view.terrain.clear, x, y, ability.range, view.rules.diagonal).tolist()
    directed = ability.area and ability.area.shape != "burst"
    if directed or any(type(effect) is HandleLight for effect in ability.effects):
        cells.remove(y * view.terrain.width + x)
    return cells


def _enemies(view: Standpoint, ability: Ability) -> list[Cell]:
    rules, terrain, outlook, actor = view
    at, side, reach = actor.at, outlook.side, ability.range
    cells: list[Cell] = [
        other.at
        for other in outlook.creatures
        if other.allegiance.serves != side
        and other.health.state == "conscious"
        and in_reach(rules, terrain, at, other.at, reach)
        and can_pick(actor, other)
    ]
    for memory in outlook.memories:
        if (
            in_reach(rules, terrain, at, memory.at, reach)
            and (memory.creature is None or memory.creature.conscious)
            and memory.at not in cells
            and all(other.at != memory.at for other in outlook.creatures)
            and not terrain[memory.at].opaque
        ):
            cells.append(memory.at)
    return cells


def _creatures(suits: Callable[[Standpoint, Ability, Creature], bool]) -> "Finder":
    def find(view: Standpoint, ability: Ability) -> list[Cell]:
        rules, terrain, outlook, actor = view
        return [
            other.at
            for other in outlook.creatures
            if suits(view, ability, other)
            and in_reach(rules, terrain, actor.at, other.at, ability.range)
        ]

    return find


def _is_ally(view: Standpoint, ability: Ability, other: Creature) -> bool:
    return (
        other.allegiance.serves == view.outlook.side
        and receptive(view.rules, other, ability)
        and can_pick(view.actor, other)
    )


def _is_hidden_enemy(view: Standpoint, _: Ability, other: Creature) -> bool:
    return "hidden" in other.flags and other.serves != view.outlook.side


def _awaits_command(view: Standpoint, _: Ability, other: Creature) -> bool:
    bond = other.allegiance
    return (
        bond.master == view.actor.id
        and bond.needs_command
        and bond.serves == view.outlook.side
        and other.conscious
        and not other.actions.commanded
    )


def _fixtures(view: Standpoint, _: Ability) -> list[Cell]:
    terrain = view.terrain
    return [
        at
        for at in terrain.fixtures_beside(view.actor.at)
        if terrain[at].operated_by == "hand" and all(c.at != at for c in view.outlook.creatures)
    ]


def _crates(view: Standpoint, _: Ability) -> list[Cell]:
    (x, y), terrain = view.actor.at, view.terrain
    return [
        at
        for at in terrain.fixtures_beside(view.actor.at)
        if terrain.crate_can_slide(at, beyond := (2 * at[0] - x, 2 * at[1] - y))
        and all(other.at not in (at, beyond) for other in view.outlook.creatures)
    ]


def _ground_lights(view: Standpoint, _: Ability) -> list[Cell]:
    at, kinds = view.actor.at, view.rules.lights
    near = [lamp for lamp in view.outlook.lamps if adjacent(at, lamp.at)]
    return list({lamp.at: None for lamp in near if kinds[lamp.light.kind].portable})


def _listeners(view: Standpoint, _: Ability) -> list[Cell]:
    actor, terrain = view.actor, view.terrain
    cells: list[Cell] = [
        other.at
        for other in view.outlook.creatures
        if adjacent(actor.at, other.at)
        and other is not actor
        and other.conscious
        and can_pick(actor, other)
    ]
    fixtures = terrain.fixtures_beside(actor.at)
    return cells + [at for at in fixtures if terrain[at].operated_by == "whisper"]


Finder = Callable[[Standpoint, Ability], list[Cell]]
FINDERS: dict[Target, Finder] = {
    "enemy": _enemies,
    "ally": _creatures(_is_ally),
    "hidden-enemy": _creatures(_is_hidden_enemy),
    "minion": _creatures(_awaits_command),
    "fixture": _fixtures,
    "crate": _crates,
    "ground-light": _ground_lights,
    "listener": _listeners,
}
