"""Inferring unseen doors and light sources from what a side sees."""

import numpy as np

from ...components.content.vocabulary import DARKNESS, UNSEEN
from ...components.fight import Glow
from ...components.knowledge import Observation
from ...components.record import Cell
from ...systems.board.terrain import Terrain
from ...systems.rules.stealth import sight_range
from ...systems.vision.kernels import Levels, Mask, cast
from ...systems.world.store import FIGHT, World


def cells_in_line(clear: Mask, known: Observation) -> Mask:
    """The cells that any of the side's creatures has a line to, whatever the light."""
    seen = np.zeros(clear.shape, np.bool_)
    for eye in known.creatures:
        if eye.serves == known.side and (reach := sight_range(eye)) > 0:
            cast(clear, eye.at.x, eye.at.y, reach, seen)
    return seen


def doors_to_open(
    terrain: Terrain, known: Observation, light: Levels
) -> tuple[dict[Cell, str], Mask]:
    """The unseen doors that must be open, since the side sees past them; and its cells in line."""
    shown = (light != UNSEEN) & terrain.clear

    def lines(opened: dict[Cell, str]) -> Mask:
        return cells_in_line(terrain.changed(opened).clear if opened else terrain.clear, known)

    in_line = lines({})
    if not (shown & ~in_line).any():
        return {}, in_line
    tiles = terrain.tileset.by_name
    shut = [(x, y) for y, x in np.argwhere(~terrain.clear & (light == UNSEEN)).tolist()]
    opened = {at: tiles[terrain[at].becomes].symbol for at in shut if terrain[at].becomes}
    for door in list(opened):
        fewer = {at: symbol for at, symbol in opened.items() if at != door}
        if not (shown & ~lines(fewer)).any():
            opened = fewer
    return opened, lines(opened)


def match_light(world: World, side: str, light: Levels) -> None:
    """Set a `Glow` on the cells where the view's light differs from what known sources give."""
    guess = world.optics.seen_by(world.side_index(side))
    wrong = (guess != light) & world.terrain.clear
    if wrong.any():
        brighter, darker = [], []
        for cell in np.flatnonzero(wrong).tolist():
            y, x = divmod(cell, light.shape[1])
            level = DARKNESS if light[y, x] == UNSEEN else int(light[y, x])
            (brighter if level > guess[y, x] else darker).append((x, y, level))
        world.set(FIGHT, Glow(tuple(brighter), tuple(darker)))
