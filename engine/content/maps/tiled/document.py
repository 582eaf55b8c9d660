"""A Tiled map and the files that it names, read within limits."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.parsers.expat import ExpatError

from .....components.content.backdrop import MAX_LAYER_CELLS, MAX_LAYERS, TILE_NUMBER
from ....errors import ContentError
from ....paths import NAMED_INPUT
from ...pictures import is_local
from ..grid import check_size
from ..reading import MAX_MAP_BYTES, read_map_text
from .cells import Patch, decode
from .records import Layer, Map, Object, Part, Properties, Template, Tile, Tileset, record
from .sheets import MAX_TILE_IDS, Sheet
from .syntax import Node, parse

MAX_MARKUP = 1_000_000
"""Tags, attributes and the like, each of which takes far more memory than its text."""
MAX_OBJECTS = 20_000

_FIRST_SPARE = 1 << 26
"""Where the numbers start for the tilesets that only templates use."""
_SHAPES = {"ellipse", "capsule", "polygon", "polyline", "text"}


class Leaf(NamedTuple):
    """A layer of tiles, of objects or of one image."""

    lineage: tuple[Layer, ...]
    """The layer itself, and then the groups that it is in, innermost first."""
    patches: list[Patch]
    objects: list[Object]

    @property
    def layer(self) -> Layer:
        return self.lineage[0]

    @property
    def offset(self) -> tuple[float, float]:
        """In pixels."""
        return sum(one.offsetx for one in self.lineage), sum(one.offsety for one in self.lineage)

    @property
    def opacity(self) -> float:
        return math.prod(layer.opacity * layer.visible for layer in self.lineage)


class Document:
    def __init__(self, path: Path, needs_tilesets: bool) -> None:
        self._bytes = self._markup = self._cells = self._layers = self._objects = 0
        self.path, self._needs_tilesets = path, needs_tilesets
        self.map = root = self._open(path, Map)
        if not root.orientation:
            raise ContentError("this is not a Tiled map")
        if root.orientation != "orthogonal":
            raise ContentError(
                f"the map is {root.orientation}, and Gloam reads only orthogonal maps"
            )
        if not root.infinite:
            check_size(root.width, root.height)
        if min(root.tilewidth, root.tileheight) < 1:
            raise ContentError("its tiles have no width or no height")
        self.sheets: list[Sheet] = []
        self._external: dict[Path, Sheet] = {}
        for tileset in root.tilesets:
            self._add(tileset, path, tileset.firstgid)
        self.sheet = cache(self._sheet)
        self.leaves = list(self._leaves(root.layers, ()))

    def tile(self, gid: int) -> Tile:
        """What a tile's tileset says of the tile."""
        number = gid & TILE_NUMBER
        return self.sheet(number).tile(number) if number else Tile()

    def inherited(self, leaf: Leaf, thing: Object) -> Properties:
        """The properties that an object inherits. Its tile's override its layer's and groups'."""
        parts = *reversed(leaf.lineage), self.tile(thing.gid)
        return Properties({k: v for part in parts for k, v in part.properties.items()})

    def _sheet(self, number: int) -> Sheet:
        if not (sheets := [sheet for sheet in self.sheets if sheet.first <= number]):
            raise ContentError(f"it uses tile {number}, which is in none of its tilesets")
        return max(sheets, key=lambda sheet: sheet.first)

    def _open(self, path: Path, kind: type[Part]) -> Part:
        """A file counts toward the limits each time that it is used."""
        text = read_map_text(path).strip()
        self._bytes += len(text)
        self._markup += sum(map(text.count, '<={["'))
        _within(self._bytes / (1 << 20), MAX_MAP_BYTES >> 20, "MB in its files")
        _within(self._markup, MAX_MARKUP, "pieces of markup")
        with _reading(path):
            return record(parse(text), kind)

    def _add(self, tileset: Tileset, file: Path, first: int) -> Sheet:
        _within(len(self.sheets) + 1, MAX_LAYERS, "tilesets")
        if source := tileset.source:
            file = file.parent / source
            if is_local(file) and file.exists():
                tileset = self._open(file, Tileset)
            elif self._needs_tilesets:  # the tileset might have said which tiles are walls or doors
                raise ContentError(
                    f"{file}: there is no such file. To do without this tileset, "
                    "add :walls=LAYER after the map's name"
                )
            else:
                tileset = Tileset(name=file.stem)
        self.sheets.append(sheet := Sheet(tileset, file, first))
        if source and is_local(file):
            self._external[file.resolve()] = sheet
        _name_inputs(sheet.pictures())
        return sheet

    def _leaves(self, layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Leaf]:
        for layer in layers:
            self._layers += 1
            self._objects += len(layer.objects)
            _within(self._layers, MAX_LAYERS, "layers")
            _within(self._objects, MAX_OBJECTS, "objects")
            if layer.type == "group":
                yield from self._leaves(layer.layers, (layer, *groups))
                continue
            _name_inputs([self.path.parent / layer.image] if layer.image else [])
            objects = list(map(self._object, layer.objects))
            try:
                yield Leaf((layer, *groups), list(self._patches(layer)), objects)
            except ContentError as error:
                raise ContentError(f"layer {layer.name!r}: {error}") from None

    def _patches(self, layer: Layer) -> Iterator[Patch]:
        for chunk in layer.chunks:
            check_size(chunk.width, chunk.height)
            self._cells += (count := chunk.width * chunk.height)
            _within(self._cells, MAX_LAYER_CELLS, "cells in all its layers")
            numbers = decode(chunk.data, layer.encoding, layer.compression, count)
            yield Patch(chunk.x, chunk.y, numbers.reshape(chunk.height, chunk.width))

    def _object(self, node: Node) -> Object:
        """An object's record, with the values that its template gives it."""
        if "template" in node:
            given = self._template(self.path.parent / node["template"])
            if node.keys() & _SHAPES:
                given = {key: value for key, value in given.items() if key not in _SHAPES}
            unset = {key for key in ("gid", "width", "height") if node.get(key) in (0, "0")}
            own = {key: value for key, value in node.items() if key not in unset}
            properties = given.get("properties", {}) | node.get("properties", {})
            node = given | own | {"properties": properties}
        with _reading(self.path, f"object {node.get('id', 0)}: "):
            return record(node, Object)

    def _template(self, path: Path) -> Node:
        template = self._open(path, Template)
        with _reading(path):
            gid = record(template.object, Object).gid
        if not (gid and (tileset := template.tileset)):
            return template.object
        file, spare = path.parent / tileset.source, _FIRST_SPARE + len(self.sheets) * MAX_TILE_IDS
        sheet = self._external.get(file.resolve()) if is_local(file) else None
        sheet = sheet or self._add(tileset, path, spare)
        return template.object | {"gid": gid + sheet.first - tileset.firstgid}


@contextmanager
def _reading(path: Path, where: str = "") -> Iterator[None]:
    try:
        yield
    except RecursionError:
        why = f"it is damaged, or nested past the limit of {MAX_LAYERS} layers"
        raise ContentError(f"{path}: {why}") from None
    except (AttributeError, ExpatError, LookupError, TypeError, ValueError) as error:
        raise ContentError(
            f"{path}: it is damaged, or not Tiled's: {where}{error!s:.200}"
        ) from None


def _name_inputs(pictures: Iterable[Path]) -> None:
    """Declare the pictures as inputs, so that no command overwrites one, drawn or not."""
    for picture in filter(is_local, pictures):
        sys.audit(NAMED_INPUT, picture)


def _within(count: float, limit: int, what: str) -> None:
    if count > limit:
        raise ContentError(f"the map is over the limit of {limit:,} {what}")
