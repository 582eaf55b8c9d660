"""Open country."""

from ..grid import FLOOR, WALL
from .site import CRATE, LOW_WALL, MIRE, RUBBLE, SHELTER, THORNS, WATER, Site, sum_around


def field(site: Site) -> None:
    """Open ground at dusk, with a stream to ford, ruins, boulders, hedges and low walls."""
    site.grid[:] = FLOOR
    site.cover(site.patches(5, smoothing=1), WALL)
    site.cover(site.patches(3, smoothing=1), THORNS)
    site.cover(site.patches(4, smoothing=1), RUBBLE)
    for x, y in site.spots(90):
        length = site.between(1, 3)
        site.fill((x, y), site.pick(((x + length, y), (x, y + length), (x, y + length))), LOW_WALL)
    for spot in site.spots(300):
        _ruin(site, *spot)
    _stream(site)
    site.clear_camps(2)
    site.light((site.middle[0] - 2, site.middle[1]), "torch")
    for spot in site.spots(300):
        site.light(spot, "lamp")


def _ruin(site: Site, x: int, y: int) -> None:
    """A hut with some of its walls fallen."""
    site.fill((x - 2, y - 2), (x + 2, y + 2), WALL)
    site.fill((x - 1, y - 1), (x + 1, y + 1), SHELTER)
    site.put((x + site.pick((-1, 1)), y + site.pick((-1, 1))), CRATE)
    for across, down in ((-2, 0), (2, 0), (0, -2), (0, 2)):
        site.put((x + across, y + down), site.pick((FLOOR, FLOOR, RUBBLE)))
        aside = site.pick((-1, 1))
        site.put((x + (across or aside), y + (down or aside)), site.pick((LOW_WALL, RUBBLE, WALL)))


def _stream(site: Site) -> None:
    """Lay a stream that winds from the middle to the top and bottom edges, between the camps."""
    for rows in (range(site.middle[1], -1, -1), range(site.middle[1], site.height)):
        x = site.middle[0]
        for step, y in enumerate(rows):
            bend = max(-3, min(3, x - site.middle[0] + site.between(-1, 1) * (step > 1)))
            x = site.middle[0] + bend
            site.fill((x - 1, y), (x, y), FLOOR if step < 2 else MIRE if step % 6 < 2 else WATER)
        if site.mirror:
            break
    site.cover((sum_around(site.grid == WATER) > 1) & site.patches(30), MIRE)
