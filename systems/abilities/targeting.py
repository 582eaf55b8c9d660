"""Where an ability can be aimed, judged from what the user's side knows and nothing else."""

from bisect import bisect
from collections.abc import Callable, Sequence

from ...components.actions import Use
from ...components.content.abilities import Ability
from ...components.content.effects import HandleLight, Heal
from ...components.content.vocabulary import Target
from ...components.creature import Creature
from ...components.knowledge import Lamp, Outlook
from ...components.record import Cell
from ..combat.damage import can_be_healed
from ..movement.geometry import beyond, distance, neighbourhood
from ..movement.terrain import Terrain
from ..rules import Rules
from ..vision.kernels import cells_in_range

_CROWD = 16
"""Among more creatures or lamps than this, it pays to pick out the near ones first."""


def can_pick(user: Creature, other: Creature) -> bool:
    """Nobody can single out a Hidden creature, not even its allies (HID-3, HID-5)."""
    return "hidden" not in other.statuses.flags or "keen" in user.flags or other.id == user.id


def receptive(rules: Rules, creature: Creature, ability: Ability) -> bool:
    """Only healing does anything to the fallen (DMG-7)."""
    if creature.health.state == "conscious":
        return True
    return can_be_healed(rules, creature) and Heal in map(type, ability.effects)


def in_reach(rules: Rules, terrain: Terrain, start: Cell, end: Cell, reach: int) -> bool:
    gap = distance(start, end, rules.diagonal)
    return gap <= reach and (gap < 2 or terrain.has_line(start, end))


class Targets:
    """What one creature can aim at from where it stands. Each answer is worked out once."""

    __slots__ = (
        "_candidates",
        "_cells",
        "actor",
        "beside",
        "lacks",
        "longest_range",
        "near",
        "outlook",
        "rules",
        "terrain",
    )

    def __init__(self, rules: Rules, terrain: Terrain, outlook: Outlook, actor: Creature) -> None:
        self.rules, self.terrain, self.outlook, self.actor = rules, terrain, outlook, actor
        self.beside = neighbourhood(actor.at)
        self.longest_range = far = rules.repertoire(actor.profile).longest_range
        self.near: Sequence[Creature] = outlook.creatures
        """All those in range, and perhaps others."""
        if len(self.near) > _CROWD:
            (x, y), far = actor.at, far + 1  # a crate slides one cell past the range
            left, right, top, bottom = x - far, x + far, y - far, y + far
            self.near = [
                c for c in self.near if left <= c.at.x <= right and top <= c.at.y <= bottom
            ]
        self._candidates: dict[Target, list[tuple[int, Cell]]] = {}
        self.lacks: set[Target] = {"cell"}
        """Kinds of target for which `uses` is known to have nothing."""
        if not terrain.fixtures_among(self.beside):
            self.lacks.update(("fixture", "crate"))
        self._cells: dict[int, list[int]] = {}

    def uses(self, kind: Target, abilities: Sequence[Ability]) -> list[Use]:
        """For abilities with one kind of target: an action for each target in range and line."""
        candidates = self._candidates.get(kind)
        if candidates is None:
            if not (cells := _FINDERS[kind](self)):
                self.lacks.add(kind)
                return []
            candidates = self._candidates[kind] = self._in_line(cells)
        found = []
        for ability in abilities:
            for gap, cell in candidates:
                if gap <= ability.range and (kind != "ally" or self._can_help(cell, ability)):
                    found.append(Use(ability.name, cell))
        return found

    def _in_line(self, cells: list[Cell]) -> list[tuple[int, Cell]]:
        """Each with its distance."""
        found, at = [], self.actor.at
        for x, y in cells:
            gap = distance(at, (x, y), self.rules.diagonal)
            if gap < 2 or (gap <= self.longest_range and self.terrain.has_line(at, (x, y))):
                found.append((gap, (x, y)))
        return found

    def _can_help(self, cell: Cell, ability: Ability) -> bool:
        for ally in self.near:
            if ally.health.state != "conscious" and ally.at == cell:
                return receptive(self.rules, ally, ability)
        return True

    def open_cells(self, ability: Ability) -> list[int]:
        """For an ability aimed at any cell: their flat indices, since there are many."""
        (x, y), terrain, cells = self.actor.at, self.terrain, self._cells.get(ability.range)
        if cells is None:
            found = cells_in_range(terrain.clear, x, y, ability.range, self.rules.diagonal)
            cells = self._cells[ability.range] = found.tolist()
        directed = ability.area and ability.area.shape != "burst"
        if directed or HandleLight in map(type, ability.effects):
            cells = cells.copy()
            cells.remove(y * terrain.width + x)
        return cells

    def is_free(self, cell: Cell) -> bool:
        return cell not in [other.at for other in self.near]


def _enemies(targets: Targets) -> list[Cell]:
    """Those in sight, and the cells where others are remembered (LIT-13)."""
    actor, side, found = targets.actor, targets.outlook.side, []
    for other in targets.near:
        if other.allegiance.serves != side and other.conscious and can_pick(actor, other):
            found.append(other.at)
    far, x, y = targets.longest_range, actor.at.x, actor.at.y
    for memory in targets.outlook.memories:
        at = memory.at
        in_range = -far <= at[0] - x <= far and -far <= at[1] - y <= far and at not in found
        if in_range and memory.conscious and targets.is_free(at) and not targets.terrain[at].opaque:
            found.append(at)
    return found


def _allies(targets: Targets) -> list[Cell]:
    side, creatures = targets.outlook.side, targets.near
    return [c.at for c in creatures if c.allegiance.serves == side and can_pick(targets.actor, c)]


def _hidden_enemies(targets: Targets) -> list[Cell]:
    side = targets.outlook.side
    return [c.at for c in targets.near if "hidden" in c.flags and c.serves != side]


def _minions(targets: Targets) -> list[Cell]:
    found = []
    for other in targets.near:
        if other.allegiance.needs_command and other.allegiance.master == targets.actor.id:
            ready = other.conscious and not other.actions.commanded
            found += [other.at] if ready and other.serves == targets.outlook.side else []
    return found


def _listeners(targets: Targets) -> list[Cell]:
    actor, found = targets.actor, []
    for other in targets.near:
        near = other.at in targets.beside and other is not actor
        if near and other.conscious and can_pick(actor, other):
            found.append(other.at)
    return found + targets.terrain.fixtures_among(targets.beside, "whisper")


def _fixtures(targets: Targets) -> list[Cell]:
    found = targets.terrain.fixtures_among(targets.beside, "hand")
    return found and list(filter(targets.is_free, found))


def _crates(targets: Targets) -> list[Cell]:
    found = []
    for at in targets.terrain.fixtures_among(targets.beside, "push"):
        to = beyond(targets.actor.at, at)
        if targets.terrain.crate_can_slide(at, to) and targets.is_free(at) and targets.is_free(to):
            found.append(at)
    return found


def _column(lamp: Lamp) -> int:
    return lamp.at[0]


def _ground_lights(targets: Targets) -> list[Cell]:
    found, lamps, x = [], targets.outlook.lamps, targets.actor.at.x
    if len(lamps) > _CROWD:  # they are in the order of their cells
        lamps = lamps[bisect(lamps, x - 2, key=_column) : bisect(lamps, x + 1, key=_column)]
    for lamp in lamps:
        if lamp.at in targets.beside and targets.rules.lights[lamp.light.kind].portable:
            found += [] if lamp.at in found else [lamp.at]
    return found


_FINDERS: dict[Target, Callable[[Targets], list[Cell]]] = {
    "enemy": _enemies,
    "ally": _allies,
    "hidden-enemy": _hidden_enemies,
    "minion": _minions,
    "listener": _listeners,
    "fixture": _fixtures,
    "crate": _crates,
    "ground-light": _ground_lights,
}
