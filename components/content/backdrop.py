"""How a map looks in its own pictures. No rule reads it, and no view holds it."""

from typing import Annotated

from msgspec import Meta

from ..record import Record

MAX_LAYERS = 256
MAX_LAYER_CELLS = 16 << 20
"""The most cells in all of a map's layers together."""

FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
TILE_NUMBER = (1 << 28) - 1
"""A layer's cell is a tile's number, or 0, with the flips in its top bits."""

MAX_DECALS, MAX_PIXELS, MAX_REACH = 1 << 15, 1 << 16, 1 << 20

DIGEST = r"\A[0-9a-f]{64}\Z"
"""The pattern of a picture's SHA-256, by which it is known."""

Pixels = Annotated[int, Meta(ge=0, le=MAX_PIXELS)]
Opacity = Annotated[int, Meta(ge=0, le=255)]
Cells = Annotated[float, Meta(ge=-MAX_REACH, le=MAX_REACH)]


class Picture(Record, frozen=True):
    digest: Annotated[str, Meta(pattern=DIGEST)]
    see_through: tuple[int, int, int] | None = None


class Sprite(Record, frozen=True):
    picture: int
    box: tuple[Pixels, Pixels, Pixels, Pixels]
    """Left, top, width and height."""


class Decal(Record, frozen=True, omit_defaults=True):
    """A sprite free of the grid: an image layer, a tile object, or a tile that overhangs."""

    sprite: int
    layer: Annotated[int, Meta(ge=0, lt=MAX_LAYERS)]
    """The decal lies over this layer's tiles, and shares the layer's opacity."""
    corner: tuple[Cells, Cells]
    """Where the sprite's top left corner is."""
    across: tuple[Cells, Cells]
    down: tuple[Cells, Cells]
    """`across` and `down` are the sprite's top and left edges, as vectors from `corner`. They say
    how it is stretched, turned and flipped."""
    opacity: Opacity = 255
    repeat: tuple[bool, bool] = (False, False)
    """Whether the sprite repeats endlessly, across and down."""


class Backdrop(Record, frozen=True):
    pictures: tuple[Picture, ...]
    sprites: dict[int, Sprite]
    """By tile number."""
    opacities: Annotated[tuple[Opacity, ...], Meta(max_length=MAX_LAYERS)]
    """The opacity of each layer, lowest first."""
    planes: bytes
    """Little-endian 32-bit grids, packed by zlib. The first holds each cell's starting tile symbol,
    the second how many layers lie beneath the layer that set that symbol, and the rest are the
    layers."""
    decals: Annotated[tuple[Decal, ...], Meta(max_length=MAX_DECALS)] = ()
    """In drawing order, lowest first."""
