"""A Tiled map as a scenario."""

import zlib
from contextlib import nullcontext, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
from zstandard import ZstdError

from .....components.content.objectives import PlacedPrize
from .....components.content.rulebook import Weather
from .....components.content.scenario import Scenario
from .....components.content.vocabulary import LEVELS
from .....systems.board.terrain import Tileset
from ....errors import ContentError, GloamError, unknown
from ...faults import gathering
from ...files import canonical
from ...library import Library
from ..grid import WALL, text_of
from ..options import TiledOptions, typed
from .authorship import Authorship, is_misspelt
from .backdrop import Collage
from .document import Document
from .frame import Frame
from .ground import Ground
from .meanings import Meanings
from .things import Things

_SETTINGS = ("name", "text", "ambient", "sun", "weather", "round-limit")
# Records are checked as they are read, but a layer may not unpack, or a number may be absurd.
_DAMAGE = (
    *(ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError),
    *(zlib.error, ZstdError),
)


def read_tiled(path: Path, options: TiledOptions, library: Library, tileset: Tileset) -> Scenario:
    try:
        with np.errstate(all="raise", under="ignore"):
            return _scenario(Document(path, not options.foreign), options, library, tileset)
    except GloamError:
        raise
    except _DAMAGE as error:
        raise ContentError(f"the map is damaged: {error!s:.200}") from None


def _scenario(
    document: Document, options: TiledOptions, library: Library, tileset: Tileset
) -> Scenario:
    frame = Frame(document)
    meanings, collage = Meanings(document, frame, options, tileset), Collage(document, frame)
    authorship = Authorship(document, meanings, library)
    with gathering() as faults:
        settings = faults.attempt(_settings, document, authorship.is_ours, options, library)
        things = Things(document, frame, meanings, authorship, faults)
    ground = Ground(frame, meanings, things, collage, tileset)
    for leaf in document.leaves:
        ground.lay(leaf)
    ground.seal()
    if canonical(options.walls) != "none" and not (ground.grid == WALL).any():
        names = (
            ", ".join(dict.fromkeys(repr(leaf.layer.name) for leaf in document.leaves)) or "none"
        )
        raise ContentError(
            f"no walls were found. Its layers are {names}. After the file's name, add "
            ":walls=LAYER, or :wall-tiles=7+10-14 with the tiles' ids, or :walls=none"
        )
    if (unpainted := canonical(options.unpainted or "chasm")) not in tileset.by_name:
        raise ContentError(unknown("tile", options.unpainted, tileset.by_name))
    occupied = [one.at for one in (*things.creatures, *things.traps)] + [*things.prizes.values()]
    if options.unpainted or ground.paint.is_the_ground(ground.grid, occupied):
        bare = ground.paint.bare & (ground.grid != WALL)
        ground.grid[bare] = ord(tileset.by_name[unpainted].symbol)
    if not authorship.is_ours:
        things.keep_within(np.frombuffer(tileset.tables["clear"], bool)[ground.grid])
    return Scenario(
        map=text_of(ground.grid),
        creatures=tuple(things.creatures),
        lights=tuple(things.lights),
        levers=tuple(things.levers),
        traps=tuple(things.traps),
        zones=things.zones,
        prizes=tuple(PlacedPrize(*prize) for prize in things.prizes.items()),
        backdrop=collage.backdrop(ground.grid, ground.depths),
        pictures=dict(collage.files),
        **settings,
    )


def _settings(
    document: Document, ours: bool, options: TiledOptions, library: Library
) -> dict[str, Any]:
    """The scenario's keys from the map's properties.

    On another game's map, properties that Gloam cannot read are ignored.
    """
    settings: dict[str, Any] = {}
    for name, value in document.map.properties.items():
        if name not in _SETTINGS:
            if ours and get_close_matches(name, _SETTINGS, cutoff=0.85):
                raise ContentError(unknown("map property", name, _SETTINGS))
            continue
        slip = name == "round-limit" or (name == "ambient" and is_misspelt(str(value), LEVELS))
        with nullcontext() if ours or (slip and not options.foreign) else suppress(GloamError):
            settings |= typed({name: value}, Scenario, "map property")
    weather = canonical(settings.get("weather", ""))
    return settings | {"weather": weather if ours or weather in library.names(Weather) else ""}
