"""What a map's layers, tiles and objects stand for."""

from difflib import get_close_matches
from functools import cache

from .....components.content.backdrop import TILE_NUMBER
from .....systems.board.terrain import Tileset
from ....errors import ContentError, unknown
from ...files import canonical
from ..options import TiledOptions, listed
from .document import Document, Leaf
from .frame import Frame
from .records import Classed, Object

THINGS = CREATURE, LIGHT, TRAP, PRIZE, ZONE = "creature", "light", "trap", "prize", "zone"
TELLTALES = {"side": CREATURE, "operates": "lever"}
_SYNONYMS = {"collision": "wall", "collide": "wall", "solid": "wall", "obstacle": "wall"}


class Meanings:
    """A meaning is the name of one of Gloam's tiles, one of the THINGS, or "" for none."""

    def __init__(
        self, document: Document, frame: Frame, options: TiledOptions, tileset: Tileset
    ) -> None:
        self._document, self._frame, self._tiles = document, frame, tileset.by_name
        words = _SYNONYMS | {name: name for name in (*self._tiles, *THINGS)}
        self._words = {f"{word}s": name for word, name in words.items()} | words
        self._wall_layers = self._layers_named(options.walls) if options.walls else None
        self._wall_tiles = [self._numbers(text) for text in listed(options.wall_tiles)]
        self.foreign = options.foreign
        self.things = set(THINGS) - self._tiles.keys()
        """The THINGS in use. A scenario's own tile takes precedence, even if it is named `trap`."""
        self._of_tile = cache(self._of_number)
        self._alike = cache(lambda word: get_close_matches(word, words, n=1, cutoff=0.8))

    def of_painted(self, leaf: Leaf, gid: int) -> str:
        number = gid & TILE_NUMBER
        if meaning := self._of_tile(number) or self._of_layer(leaf):
            return meaning
        return "wall" if self._wall_layers is None and self._frame.is_solid(number) else ""

    def of_object(self, leaf: Leaf, thing: Object) -> str:
        if thing.text is not None:
            return ""
        return self._stated(thing) or self.of_painted(leaf, thing.gid)

    def check_not_overlooked(self, thing: Object) -> None:
        """Refuse an object that reads as decoration, but was probably meant to have a meaning."""
        if meant := self._alike(canonical(thing.class_)[:40]):
            raise ContentError(unknown("class", thing.class_, meant))
        for name in thing.properties:
            if wanted := TELLTALES.get(name):
                raise ContentError(f"it has the property `{name}`, so give it the class `{wanted}`")

    def _of_layer(self, leaf: Leaf) -> str:
        """A layer's own meaning, or else that of the nearest enclosing group that has one."""
        for layer in leaf.lineage:
            if canonical(layer.name) in (self._wall_layers or ()):
                return "wall"
            meaning = self._stated(layer) or self._words.get(canonical(layer.name), "")
            # Cells are floor to begin with, so a layer of floor must not rub out those below.
            if meaning == "floor" or (meaning == "wall" and self._wall_layers is not None):
                return ""
            if meaning:
                return meaning
        return ""

    def _of_number(self, number: int) -> str:
        if any(number in numbers for numbers in self._wall_tiles):
            return "wall"
        try:
            return self._stated(self._document.tile(number))
        except ContentError as error:
            sheet = self._document.sheet(number)
            raise ContentError(f"{sheet.file}: tile {number - sheet.first}: {error}") from None

    def _stated(self, part: Classed) -> str:
        if isinstance(named := part.properties.get("tile"), str):
            if canonical(named) in self._tiles:
                return canonical(named)
            if not self.foreign:
                raise ContentError(unknown("tile", named, self._tiles))
        if meaning := self._words.get(canonical(part.class_)):
            return meaning
        # Before Tiled 0.16, every property was text.
        ticked = (
            name for name, value in part.properties.items() if value is True or value == "true"
        )
        return "wall" if any(self._words.get(name) == "wall" for name in ticked) else ""

    def _layers_named(self, text: str) -> list[str]:
        leaves = self._document.leaves
        names = {canonical(layer.name): layer.name for leaf in leaves for layer in leaf.lineage}
        if canonical(text) == "none":
            return []
        wanted = [text] if canonical(text) in names else listed(text)
        for name in wanted:
            if canonical(name) not in names:
                raise ContentError(unknown("layer", name, names.values()))
        return [canonical(name) for name in wanted]

    def _numbers(self, text: str) -> range:
        """The tile numbers for `7`, `10-14` or `rocks/3`, which use the ids that Tiled shows."""
        name, _, ids = text.rpartition("/")
        names = [sheet.tileset.name for sheet in self._document.sheets]
        named = zip(names, self._document.sheets, strict=True)
        sheet = next((one for own, one in named if canonical(name) in ("", canonical(own))), None)
        if not sheet:
            raise ContentError(unknown("tileset", name, names))
        first, _, last = (part.strip() for part in ids.partition("-"))
        if not (first.isdecimal() and (last or first).isdecimal()):
            raise ContentError(f"write wall-tiles as 7+10-14+rocks/3, not as {text!r}")
        later = [
            one.first - sheet.first for one in self._document.sheets if one.first > sheet.first
        ]
        if not int(first) <= int(last or first) < (count := min([sheet.count, *later])):
            raise ContentError(
                f"the ids of {sheet.tileset.name!r} are 0-{count - 1}, and not {ids}"
            )
        return range(sheet.first + int(first), sheet.first + int(last or first) + 1)
