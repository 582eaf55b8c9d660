"""Maps made from a seed. All their ground is connected, and a mirrored one is fair."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np

from .....components.content.objectives import Zone
from .....components.content.rulebook import Tile
from .....components.content.scenario import Scenario
from .....components.content.vocabulary import Level
from .....components.record import Cell
from .....systems.board.terrain import Tileset
from .....systems.rules.dice import derive_seed
from .....systems.vision.kernels import Mask
from ....errors import ContentError
from ...files import canonical
from ...library import shipped_library
from ..grid import FLOOR, text_of, walkable
from ..options import GeneratorOptions
from ..parties import FROM_A_POOL, Parties, muster, parties_in, places_near, pool_in
from .cave import cave
from .dungeon import dungeon
from .field import field
from .site import Site

BUILDERS: dict[str, Callable[[Site], None]] = {"dungeon": dungeon, "cave": cave, "field": field}
_AMBIENT: dict[str, Level] = {"dungeon": "darkness", "cave": "darkness", "field": "dim"}
_SPREAD = 4
"""With `seed=random`, a party is scattered over this many times as many cells as it has members."""


def generate(
    names: Sequence[str],
    options: GeneratorOptions,
    kinds: Collection[str] | None,
    *,
    drawn: bool = False,
) -> Scenario:
    """Generate a map with one of the named generators. If `kinds` is None, no parties are placed.

    `drawn` means that the map comes from a fight's seed. That seed is a secret, so it is left out
    of the map's name.
    """
    name = names[derive_seed("generator", options.seed) % len(names)]
    tileset = Tileset(shipped_library().every(Tile))
    site = Site(*options.dimensions, options.mirror, derive_seed(name, options.seed))
    parties = None if kinds is None else _parties(site, options, kinds)
    BUILDERS[name](site)
    zones = {canonical(options.zone): site.clear_middle()} if options.zone else {}
    site.connect(tileset)
    # The ambient light and the title are not redrawn for each fight, so they must not depend on
    # which generator is picked.
    ambient = options.ambient or _AMBIENT[names[0]]
    title = f"{'Mirrored ' * options.mirror}{' or '.join(names)}"
    places = _places(site, parties, tileset, zones.values(), drawn) if parties else []
    return Scenario(
        name=(title if drawn else f"{title} {options.seed}").capitalize(),
        text=(BUILDERS[name].__doc__ or "") * (len(names) == 1),
        map=text_of(site.grid),
        ambient=ambient,
        mirror=options.mirror,
        round_limit=max(50, (site.width + site.height) // 2),
        lights=site.placed_lights(),
        # On a drawn map torches start unlit, or they would reveal a party across open ground.
        creatures=muster(parties, places, ambient, lit=not drawn) if parties else (),
        zones=zones,
    )


def _parties(site: Site, options: GeneratorOptions, kinds: Collection[str]) -> Parties:
    if options.pool:
        party = site.some(pool_in(options, kinds), FROM_A_POOL)
        return party, party
    parties = parties_in(options, kinds)
    if options.mirror and parties[0] != parties[1]:
        raise ContentError("on a mirrored map both sides are alike, so leave out `foes`")
    return parties


def _places(
    site: Site, parties: Parties, tileset: Tileset, zones: Iterable[Zone], drawn: bool
) -> list[list[Cell]]:
    """Each side's starting cells: nearer to its own camp than to the other, and in no zone."""
    passable, (y, x) = walkable(site.grid, tileset), np.indices(site.grid.shape)
    first, second = ((x - i) ** 2 + (y - j) ** 2 for i, j in site.camps)
    floor = site.grid == FLOOR
    for i, j in (cell for zone in zones for cell in zone.cells()):
        floor[j, i] = False

    def around(camp: Cell, count: int, free: Mask) -> list[Cell]:
        if not drawn:
            return places_near(camp, count, passable, free)
        # The terrain reveals the camps, so scatter the party to keep its exact cells secret.
        room = max(count, min(_SPREAD * count, int(free.sum())))
        return site.some(places_near(camp, room, passable, free), count)

    red = around(site.camps[0], len(parties[0]), floor & (first < second))
    if site.mirror:
        return [red, [site.twin(cell) for cell in red]]
    return [red, around(site.camps[1], len(parties[1]), floor & (second < first))]
