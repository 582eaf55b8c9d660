"""Caverns, smoothed out of noise."""

from ..grid import FLOOR, WALL
from .site import CHASM, LOW_WALL, MIRE, RUBBLE, WATER, Site, sum_around


def cave(site: Site) -> None:
    """Dark caverns with pools and stalagmites, a torchlit middle, and glowstones elsewhere."""
    rock = site.patches(46)
    for _ in range(3):
        rock[[0, -1], :] = rock[:, [0, -1]] = True
        rock = sum_around(rock) >= 5
    site.grid[1:-1, 1:-1][~rock[1:-1, 1:-1]] = FLOOR
    pools = site.patches(9, smoothing=4)
    site.cover(pools, WATER)
    site.cover((sum_around(pools) > 1) & site.patches(50), MIRE)
    site.cover(site.patches(2, smoothing=2), CHASM)

    start, end = site.camps
    for waypoint in (site.middle, (start[0] + 2, end[1]), (end[0] - 2, start[1])):
        for x, y in (*site.wander(start, waypoint), *site.wander(waypoint, end)):
            for cell in ((x, y), (x + 1, y), (x, y + 1)):
                site.clear(cell)

    roomy = sum_around(site.grid == FLOOR) == 9
    site.cover(roomy & site.patches(5), WALL)
    site.cover(roomy & site.patches(9), LOW_WALL)
    site.cover(site.patches(7, smoothing=1), RUBBLE)
    site.clear_camps(1)
    site.light(site.middle, "torch")
    for spot in site.spots(200):
        site.light(spot, "glowstone")
