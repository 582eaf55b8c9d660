"""A d100 table, and a roll that comes to rest on one of its rows."""

from pygame import Rect

from ....components.content.effects import Inflict
from ....components.content.kinds import Kind
from ....components.content.rulebook import Row, Table
from ....components.content.statuses import StatusKind
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ....engine.rules import row_for
from ...gauntlet.run import Roll
from ...gauntlet.setting import Setting
from ..ui import text, theme
from ..ui.art import box
from ..ui.grid import Tile, draw_tiles
from ..ui.scale import px
from ..ui.sheet import Sheet, heading, note
from ..ui.theme import Color
from ..ui.widgets import Ui
from .page import cut_top, inside
from .wording import item_tiles

ROLLING = 1.1
"""The seconds for which the die tumbles."""
_ROOMY = 400


def draw_table(
    ui: Ui, rect: Rect, setting: Setting, table: Table, roll: Roll | None, clock: float
) -> None:
    surface, room = ui.surface, inside(ui, rect)
    head, settled = cut_top(room, px(40), 4), clock >= ROLLING
    text.write(surface, title(table.name), size=text.LARGE, bold=True, midleft=head.midleft)
    result = roll and (roll.total if settled else _tumbling(roll.die, clock))
    if roll:
        color = theme.GOLD if settled else theme.MUTED
        x = text.write(surface, str(result), color, text.HUGE, True, midright=head.midright).left
        luck = f" {roll.total - roll.die:+} luck".replace("+", "+ ") * bool(roll.shifts)
        sums, y = f"d100: {roll.die}{luck} =" if settled else "", head.centery + px(4)
        text.write(surface, sums, theme.MUTED, midright=(x - px(8), y))
    pitch, least = room.height // len(table.rows), 1
    for row in table.rows:
        line, lit = cut_top(room, pitch, 0), result is not None and row is row_for(table, result)
        if lit:
            box(surface, line, theme.EMBER if settled else theme.RAISED, theme.GOLD)
        color = theme.GOLD if lit else theme.FAINT if roll and settled else theme.TEXT
        _draw_row(ui, line, f"{least}–{row.up_to}", row, _tiles(row, setting), color)
        least = row.up_to + 1


def _draw_row(ui: Ui, line: Rect, span: str, row: Row, tiles: list[Tile], color: Color) -> None:
    """A narrow row has smaller tiles and smaller words, which may take two lines."""
    narrow, y = line.width < px(_ROOMY), line.centery
    x, size = line.x + px(54 if narrow else 66), min(px(22 if narrow else 36), line.h - px(4))
    text.write(ui.surface, span, theme.MUTED, text.SMALL, midright=(x - px(10), y))
    wide = len(tiles) * (size + px(4))
    draw_tiles(ui, Rect(line.right - wide, y - size // 2, wide, size), tiles, 36)
    type_size, width = text.SMALL if narrow else text.BODY, line.right - wide - x - px(2)
    lines = text.wrapped(row.text, width, type_size)
    for place, words in enumerate(lines):
        middle = y + (place - (len(lines) - 1) / 2) * px(type_size + 1)
        text.write(ui.surface, words, color, type_size, midleft=(x, middle))


def about_row(row: Row, setting: Setting) -> Sheet:
    """A description of every item, foe and status that a row brings."""
    lines = []
    for tile in dict.fromkeys(_tiles(row, setting)):
        head, *rest = tile.tip
        lines += [head._replace(icon=tile.icon, gap=10), *rest]
    return tuple(lines)


def _tumbling(die: int, clock: float) -> int:
    """The face that a rolling die shows. The die slows, and stops on the number rolled."""
    return (die - 1 - round(260 * (1 - clock / ROLLING) ** 2)) % 100 + 1


def _tiles(row: Row, setting: Setting) -> list[Tile]:
    tiles = item_tiles(row.items, setting)
    for kind in (setting.entry(Kind, name) for name in row.creatures):
        tip = heading(title(kind.name), theme.HARM, "joins your foes"), note(kind.text, theme.TEXT)
        tiles.append(Tile("", ("figures", kind.look or kind.name), tip))
    for effect in row.effects:
        if isinstance(effect, Inflict):
            turns = f", {counted(effect.turns, 'turn')}" * bool(effect.turns)
            about = note(setting.entry(StatusKind, effect.status).text, theme.TEXT)
            tip = heading(title(effect.status), theme.GOLD, f"every hero{turns}"), about
            tiles.append(Tile("", ("statuses", effect.status), tip))
    return tiles
