"""Whether the sides of a scenario can get at each other."""

from collections.abc import Sequence
from itertools import combinations

from ...components.content.objectives import Protect
from ...components.content.scenario import MAX_SIDES, Scenario
from ...engine.content.faults import SCENARIO, Faults
from ...engine.rules import Mask, Terrain, field_of_view
from .ground import Ground, Mover, widened


def check_reach(scenario: Scenario, terrain: Terrain, ground: Ground, faults: Faults) -> list[str]:
    """Sides that cannot meet are a fault, or a note if shots or objectives can decide the fight."""
    sides = ground.sides
    if len(sides) not in range(2, MAX_SIDES + 1):
        return []
    roamed = {side: ground.roamed(members) for side, members in sides.items()}
    near = {side: widened(cells) for side, cells in roamed.items()}
    notes = []
    for a, b in combinations(sides, 2):
        if (near[a] & roamed[b]).any():
            continue
        apart = f"the sides {a!r} and {b!r} cannot reach each other"
        if any(_can_shoot(sides[x], roamed[x], sides[y], terrain) for x, y in ((a, b), (b, a))):
            notes.append(f"{apart} on foot, though one can strike from afar")
        elif any(not isinstance(one, Protect) for one in scenario.objectives):
            notes.append(f"{apart}, so it is left to the objectives")
        else:
            first, second = list(sides[a][0].at), list(sides[b][0].at)
            faults.add(SCENARIO / "map", f"{apart}; no way leads from {first} to {second}")
    return notes


def _can_shoot(
    shooters: Sequence[Mover], ground: Mask, targets: Sequence[Mover], terrain: Terrain
) -> bool:
    longest = max(shooter.range for shooter in shooters)
    return any((field_of_view(terrain.clear, t.at, longest) & ground).any() for t in targets)
