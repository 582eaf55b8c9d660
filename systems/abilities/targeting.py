"""Where an ability can be aimed, judged from what the user's side knows and nothing else."""

from collections import defaultdict
from collections.abc import Sequence

from ...components.actions import Use
from ...components.content.abilities import Ability
from ...components.content.effects import HandleLight, Heal
from ...components.content.vocabulary import Target
from ...components.creature import Creature
from ...components.knowledge import Outlook
from ...components.record import Cell
from ..combat.damage import can_be_healed
from ..movement.geometry import distance
from ..movement.terrain import Terrain
from ..rules import Rules
from ..vision.kernels import cells_in_range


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
    """What one creature could aim at, by kind of target, gathered once for all of its abilities."""

    __slots__ = ("_at", "_cells", "_fallen", "_rules", "_terrain", "_uses", "by_kind")

    def __init__(self, rules: Rules, terrain: Terrain, outlook: Outlook, actor: Creature) -> None:
        x, y = self._at = actor.at.x, actor.at.y
        self._rules, self._terrain = rules, terrain
        self._fallen: dict[Cell, Creature] = {}
        self._uses: dict[str, list[Use]] = {}
        self._cells: dict[int, list[int]] = {}
        self.by_kind: defaultdict[Target, list[Cell]] = defaultdict(list)
        far = rules.repertoire(actor.profile).attack_range
        occupied = self._add_creatures(outlook, actor, far)
        for memory in outlook.memories:
            at = memory.at
            if -far <= at[0] - x <= far and -far <= at[1] - y <= far and at not in occupied:
                awake = memory.creature is None or memory.creature.conscious
                if awake and at not in self.by_kind["enemy"] and not terrain[at].opaque:
                    self.by_kind["enemy"].append(at)
        for lamp in outlook.lamps:
            at = lamp.at
            if -2 < at[0] - x < 2 and -2 < at[1] - y < 2:
                portable = rules.lights[lamp.light.kind].portable
                if portable and at not in self.by_kind["ground-light"]:
                    self.by_kind["ground-light"].append(at)
        for at in terrain.fixtures_beside((x, y)):
            self._add_fixture(at, occupied)

    def _add_creatures(self, outlook: Outlook, actor: Creature, far: int) -> list[Cell]:
        """Gives the cells of all of them."""
        by_kind, side, occupied = self.by_kind, outlook.side, []
        x, y = self._at
        for other in outlook.creatures:
            at, bond = other.at, other.allegiance
            occupied.append(at)
            awake, allied = other.health.state == "conscious", bond.serves == side
            if bond.needs_command and bond.master == actor.id and allied and awake:
                by_kind["minion"] += [] if other.actions.commanded else [at]
            if "hidden" in other.statuses.flags:
                if not can_pick(actor, other):
                    continue
                if not allied:
                    by_kind["hidden-enemy"].append(at)
            if allied:
                by_kind["ally"].append(at)
            if not awake:
                self._fallen[at] = other
                continue
            dx, dy = at.x - x, at.y - y
            if not allied and -far <= dx <= far and -far <= dy <= far:
                by_kind["enemy"].append(at)
            if -2 < dx < 2 and -2 < dy < 2 and (dx or dy):
                by_kind["listener"].append(at)
        return occupied

    def _add_fixture(self, at: Cell, occupied: Sequence[Cell]) -> None:
        tile, beyond = self._terrain[at], (2 * at[0] - self._at[0], 2 * at[1] - self._at[1])
        if at in occupied:
            return
        if tile.operated_by == "hand":
            self.by_kind["fixture"].append(at)
        elif tile.operated_by == "whisper":
            self.by_kind["listener"].append(at)
        if tile.pushable and beyond not in occupied and self._terrain.crate_can_slide(at, beyond):
            self.by_kind["crate"].append(at)

    def uses(self, ability: Ability) -> list[Use]:
        """An action for each target that is in an ability's range and line."""
        found = self._uses.get(ability.name)
        if found is None:
            x, reach, found = self._at[0], ability.range, []
            for at in self.by_kind.get(ability.target, ()):
                if (
                    -reach <= at[0] - x <= reach
                    and in_reach(self._rules, self._terrain, self._at, at, reach)
                    and (at not in self._fallen or self._suits_fallen(ability, at))
                ):
                    found.append(Use(ability.name, (at[0], at[1])))
            self._uses[ability.name] = found
        return found

    def open_cells(self, ability: Ability) -> list[int]:
        """For an ability aimed at any cell: their flat indices, since there are many."""
        (x, y), terrain, cells = self._at, self._terrain, self._cells.get(ability.range)
        if cells is None:
            found = cells_in_range(terrain.clear, x, y, ability.range, self._rules.diagonal)
            cells = self._cells[ability.range] = found.tolist()
        directed = ability.area and ability.area.shape != "burst"
        if directed or HandleLight in map(type, ability.effects):
            cells = cells.copy()
            cells.remove(y * terrain.width + x)
        return cells

    def _suits_fallen(self, ability: Ability, at: Cell) -> bool:
        return ability.target != "ally" or receptive(self._rules, self._fallen[at], ability)
