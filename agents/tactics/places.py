"""What it is worth just to be in a cell: for auras, for traps, and to plug-ins."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ...components.creature import Creature, Position
from ...engine import Move
from ...engine.rules import passives_of, with_statuses
from .worth import Appraiser

Cells = NDArray[np.int64]
Worths = NDArray[np.float64]


def plugin_worths(judge: Appraiser, cells: Cells) -> Worths:
    """What plug-ins say each cell is worth to the actor, relative to `cells[0]`."""
    view, actor = judge.view, judge.actor
    places = (divmod(cell, view.terrain.width) for cell in cells.tolist())
    worths = np.array([view.worth(replace(actor, at=Position(x, y))) for y, x in places], float)
    return (worths - worths[0]) * judge.stake(actor)


def aura_worths(judge: Appraiser, cells: Cells) -> Worths:
    """Each cell's worth from auras: others' on the actor, and the actor's on others.

    Walls are ignored.
    """
    rules, actor, everyone = judge.view.rules, judge.actor, (*judge.allies, *judge.foes)
    worths = np.zeros(len(cells))
    for owner in everyone:
        for aura in passives_of(rules, owner, "aura"):
            ys, xs = np.divmod(cells, judge.view.terrain.width)
            size = aura.area.size if aura.area else aura.range
            whom = aura.area.affects if aura.area else aura.target.removeprefix("all-")
            for other in everyone if owner is actor else (actor,):
                spared = whom == ("enemies" if other.serves == owner.serves else "allies")
                if other is not owner and not spared:
                    x, y = other.at if owner is actor else owner.at
                    inside = (xs - x) ** 2 + (ys - y) ** 2 <= size * size + size
                    harm = judge.harm(owner, aura, _out_of_auras(judge, other))
                    worths += inside * judge.for_own_side(other, harm)
    return worths


def _out_of_auras(judge: Appraiser, creature: Creature) -> Creature:
    own = [status for status in creature.statuses.active if not status.aura]
    return with_statuses(judge.view.rules, creature, own)


def trap_worths(judge: Appraiser, moves: list[Move]) -> Worths:
    """The worth (0 or less) of the traps sprung by staying still, and then by each move."""
    view, actor = judge.view, judge.actor
    harms = {trap.kind: judge.trap_harm(trap.kind, actor) for _, trap in view.traps}
    sprung = [sum(harms[trap.kind] for _, trap in view.springs(move)[:1]) for move in moves]
    return -judge.weights.friendly_fire * np.array([0.0, *sprung])
