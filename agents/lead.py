"""How far a side is ahead, by a formula. It shapes rewards, and judges the champion's plans."""

from ..components.content.objectives import Protect
from ..engine import Encounter


def lead(fight: Encounter, side: str) -> float:
    """A side's share of its health less its enemies', plus half its lead in objectives."""
    left, full, progress = [0, 0], [0, 0], [0.0, 0.0]
    for creature in fight.creatures:
        if not creature.summoned:
            rival = creature.side != side
            left[rival] += creature.health.current * creature.conscious
            full[rival] += creature.health.starting
    for one in fight.view(side).objectives:
        if not isinstance(one.objective, Protect):
            rival = one.side != side
            progress[rival] = max(progress[rival], one.done / max(1, one.needed))
    ours, theirs = (have / max(1, had) for have, had in zip(left, full, strict=True))
    return ours - theirs + (progress[0] - progress[1]) / 2
