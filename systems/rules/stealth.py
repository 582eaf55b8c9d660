"""Who can hide from whom (HID-2)."""

from ...components.content.vocabulary import BRIGHT, DIM
from ...components.creature import Creature
from ..board.geometry import adjacent, within_radius
from ..board.terrain import Terrain
from ..vision.kernels import NONE, UNLIMITED
from .hitting import concealment, has_low_cover

SEARCH_RADIUS = 12


def sight_range(creature: Creature) -> int:
    if not creature.conscious or "blind" in creature.flags:
        return NONE
    return 1 if "near-sighted" in creature.flags else UNLIMITED


def in_sight_range(viewer: Creature, other: Creature) -> bool:
    reach = sight_range(viewer)
    return reach > 0 and within_radius(viewer.at, other.at, reach)


def is_screened(terrain: Terrain, level: int, sneak: Creature, foes: list[Creature]) -> bool:
    """Whether `sneak` has the cover or shadow to hide from the foes with a line to it (HID-2)."""

    def is_screened_from(foe: Creature) -> bool:
        if "invisible" in sneak.flags:
            return True
        if level <= DIM and (concealment(foe, sneak, level) or not in_sight_range(foe, sneak)):
            return True
        return level < BRIGHT and has_low_cover(terrain, foe.at, sneak.at)

    return all(not adjacent(foe.at, sneak.at) and is_screened_from(foe) for foe in foes)
