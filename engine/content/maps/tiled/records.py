"""The parts of Tiled's format that Gloam reads, by the names in its JSON.

Tiled leaves out whatever is at its default, and its older versions leave out more. So, as in its
own reader, nearly everything here is optional.
"""

from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, convert, field

from ...files import canonical
from .syntax import Node

Part = TypeVar("Part")
Whole = Annotated[int, Meta(ge=0, lt=1 << 32)]


class Properties(dict[str, Any]):
    """Custom properties, by their canonical names."""


class Point(Struct, frozen=True):
    x: float = 0
    y: float = 0


class Classed(Struct, kw_only=True):
    name: str = ""
    class_: str = field(name="class", default="")
    properties: Properties = field(default_factory=Properties)


class Pictured(Classed, kw_only=True):
    image: str = ""
    imagewidth: Whole = 0
    imageheight: Whole = 0
    transparentcolor: str = ""


class Object(Classed, kw_only=True, eq=False):
    id: int = 0
    gid: Whole = 0
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    opacity: float = 1
    visible: bool = True
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] = []
    polyline: list[Point] = []
    text: Any = None


class Chunk(Struct):
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    data: str | list[Whole] = ""


class Layer(Pictured, kw_only=True):
    type: str = ""
    offsetx: float = 0
    offsety: float = 0
    opacity: float = 1
    visible: bool = True
    layers: "list[Layer]" = []
    objects: list[Node] = []
    """Left as raw nodes, because an object is complete only once its template is applied."""
    draworder: str = "topdown"
    repeatx: bool = False
    repeaty: bool = False
    encoding: str = ""
    compression: str = ""
    chunks: list[Chunk] = []


class Collision(Struct):
    objects: list[Object] = []


class Tile(Pictured, kw_only=True):
    id: Whole = 0
    x: Whole = 0
    y: Whole = 0
    width: Whole = 0
    height: Whole = 0
    objectgroup: Collision | None = None


class Tileset(Pictured, kw_only=True):
    firstgid: Whole = 1
    source: str = ""
    tilewidth: Whole = 0
    tileheight: Whole = 0
    tilecount: Whole = 0
    margin: Whole = 0
    spacing: Whole = 0
    tileoffset: Point = Point()
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] = []


class Template(Struct):
    object: Node
    tileset: Tileset | None = None


class Map(Classed, kw_only=True):
    orientation: str = ""
    renderorder: str = "right-down"
    infinite: bool = False
    width: int = 0
    height: int = 0
    tilewidth: int = 0
    tileheight: int = 0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def record(node: Node, kind: type[Part]) -> Part:
    return convert(node, kind, strict=False, dec_hook=_properties)


def _properties(_: type, values: object) -> Properties:
    given = convert(values, dict[str, Any])
    return Properties({canonical(name): value for name, value in given.items()})
