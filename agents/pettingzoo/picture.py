"""A view as an RGB picture, drawn with numpy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...components.content.rulebook import Tile
from ...components.record import Cell
from ...engine import Creature, View

CELL = 24
Colour = tuple[int, int, int]
Pixels = NDArray[np.float32]

_SIDES: tuple[Colour, ...] = ((214, 72, 62), (70, 130, 230), (80, 175, 90), (190, 110, 220))
_WHITE, _BLACK, _GREY = (245, 240, 225), (14, 12, 18), (120, 120, 128)
_FLAME, _HEALTHY, _WOOD = (255, 205, 90), (110, 220, 110), (160, 108, 56)
# The colour multiplier for each level of light. The last row is for unseen cells (level -1).
_TINTS = np.array(
    [
        (0.34, 0.30, 0.44),
        (0.44, 0.46, 0.60),
        (0.72, 0.68, 0.68),
        (1.05, 0.96, 0.80),
        (1.15, 1.10, 0.98),
        (1.30, 1.26, 1.12),
        (0.22, 0.23, 0.32),
    ],
    np.float32,
)
# Letters of 3 by 5 dots: an octal digit for each row.
_LETTERS = (
    "25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755 "
    "65555 25552 65644 25573 65655 34216 72222 55557 55552 55775 55255 55222 71247"
)
_GLYPHS = dict(zip("abcdefghijklmnopqrstuvwxyz", _LETTERS.split(), strict=True))
_QUESTION = "61202"

_Y, _X = np.mgrid[:CELL, :CELL]
_RADIUS = np.hypot(_X - (CELL - 1) / 2, _Y - (CELL - 1) / 2)


def draw(view: View) -> NDArray[np.uint8]:
    """Draw what the side knows, as `[y, x, colour]`, with cells `CELL` pixels square."""
    terrain = view.terrain
    tiles = {symbol: _tile(tile) for symbol, tile in terrain.tileset.by_symbol.items()}
    cells = np.array([[tiles[symbol] for symbol in row] for row in terrain.board.rows])
    cells *= _TINTS[view.light][:, :, None, None]

    def at(cell: Cell) -> Pixels:
        return cells[cell[1], cell[0]]

    def colour_of(creature: Creature) -> Colour:
        return _SIDES[view.sides.index(creature.serves) % len(_SIDES)]

    for lamp in view.lamps:
        if lamp.light.lit:
            _disc(at(lamp.at), 9, _FLAME, opacity=0.25)
        _disc(at(lamp.at), 4, _FLAME if lamp.light.lit else _GREY)
    for memory in view.memories:
        _disc(at(memory.at), 9.5, colour_of(memory.creature) if memory.creature else _GREY, 0.35)
        _stamp(at(memory.at), _QUESTION, _GREY)
    for creature in view.creatures:
        if creature.on_map:
            _figure(at(creature.at), creature, colour_of(creature), creature is view.actor)
    picture = cells.swapaxes(1, 2).reshape(terrain.height * CELL, terrain.width * CELL, 3)
    return picture.clip(0, 255).astype(np.uint8)


@cache
def _tile(tile: Tile) -> Pixels:
    """A tile is drawn by what it does, so a scenario's own kinds need no art."""
    pixels = np.full((CELL, CELL, 3), (150, 144, 134), np.float32)
    inside = np.maximum(abs(2 * _X - CELL + 1), abs(2 * _Y - CELL + 1)) < CELL - 6
    specks = (_X // 2 * 7 + _Y // 2 * 11) % 13 == 0
    if tile.opaque and tile.operated_by:
        pixels[:] = _WOOD
        pixels[_X % 6 == 0] *= 0.6
    elif tile.opaque:
        pixels[:] = (88, 86, 100)
        pixels[(_Y % 8 == 0) | ((_X + _Y // 8 * 6) % 12 == 0)] *= 0.55
    elif tile.swim:
        pixels[:] = (62, 112, 176)
        pixels[(_Y + _X // 4 % 2) % 8 == 3] *= 1.25
    elif tile.hazard:
        pixels[specks | specks.T] = (60, 120, 50) if tile.cover else (240, 110, 40)
    elif tile.cover:
        pixels[inside] = _WOOD if tile.pushable else (196, 192, 184)
        pixels[inside & (_Y > CELL - 9)] *= 0.6
    elif tile.operated_by:
        pixels[(_X % 6 < 2) if not tile.walk else ~inside] = _WOOD
    elif not tile.walk:
        pixels[:] = _BLACK
    elif tile.walk > 1:
        pixels[specks] *= 0.55
    elif tile.exit:
        pixels[inside] = _HEALTHY
    elif tile.sheltered:
        pixels *= 0.85
    pixels[(_X == 0) | (_Y == 0)] *= 0.86
    return pixels


def _figure(pixels: Pixels, creature: Creature, colour: Colour, acting: bool) -> None:
    glyph = _GLYPHS.get(creature.kind[0], _QUESTION)
    if not creature.conscious:
        _disc(pixels, 8, colour, opacity=0.4)
        _stamp(pixels, glyph, _BLACK)
        return
    _disc(pixels, 11.5, _WHITE if acting else _FLAME if creature.light.lit else _BLACK)
    _disc(pixels, 9.5, colour, opacity=0.6 if "hidden" in creature.flags else 1)
    _stamp(pixels, glyph, _WHITE)
    length = -(-(CELL - 4) * creature.health.current // creature.health.maximum)
    pixels[-4:, 1:-1] = _BLACK
    pixels[-3:-1, 2 : 2 + length] = _HEALTHY


def _disc(pixels: Pixels, radius: float, colour: Colour, opacity: float = 1) -> None:
    cover = opacity * (radius + 0.5 - _RADIUS).clip(0, 1)
    pixels += cover[..., None] * (np.array(colour) - pixels)


def _stamp(pixels: Pixels, glyph: str, colour: Colour) -> None:
    dots = np.array([[int(row) >> shift & 1 for shift in (2, 1, 0)] for row in glyph], bool)
    pixels[7:17, 9:15][dots.repeat(2, 0).repeat(2, 1)] = colour
