"""A d100 table, and a roll that comes to rest on one of its rows."""

from pygame import Rect

from ....components.content.effects import Inflict
from ....components.content.kinds import Item, Kind
from ....components.content.rulebook import Row, Table
from ....components.content.statuses import StatusKind
from ....engine.replay.narration import title
from ....systems.luck import row_for
from ...gauntlet.plan import entry
from ...gauntlet.run import Roll
from ..ui import text, theme
from ..ui.scale import px
from ..ui.sheet import Sheet, heading, note
from ..ui.widgets import Ui, box
from .cards import Tile, draw_tiles
from .page import cut_top, inside
from .wording import about_item

ROLLING = 1.1
"""The seconds for which the die tumbles."""


def draw_table(ui: Ui, rect: Rect, table: Table, roll: Roll | None, clock: float) -> None:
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
        span, x, y = f"{least}–{row.up_to}", line.x + px(66), line.centery
        text.write(surface, span, theme.MUTED, text.SMALL, midright=(x - px(14), y))
        tiles, size = _tiles(row), min(px(36), pitch - px(4))
        wide = len(tiles) * (size + px(4))
        text.write(surface, row.text, color, width=line.right - wide - x, midleft=(x, y))
        draw_tiles(ui, Rect(line.right - wide, y - size // 2, wide, size), tiles, 36)
        least = row.up_to + 1


def about_row(row: Row) -> Sheet:
    """All that it brings, spelt out."""
    lines = []
    for tile in dict.fromkeys(_tiles(row)):
        head, *rest = tile.tip
        lines += [head._replace(icon=tile.icon, gap=10), *rest]
    return tuple(lines)


def _tumbling(die: int, clock: float) -> int:
    """It runs through the faces ever more slowly, and ends on the one that was rolled."""
    return (die - 1 - round(260 * (1 - clock / ROLLING) ** 2)) % 100 + 1


def _tiles(row: Row) -> list[Tile]:
    tiles = [Tile("", item, about_item(item)) for item in (entry(Item, n) for n in row.items)]
    for kind in (entry(Kind, name) for name in row.creatures):
        tip = heading(title(kind.name), theme.HARM, "joins your foes"), note(kind.text, theme.TEXT)
        tiles.append(Tile("", ("figures", kind.look or kind.name), tip))
    for effect in row.effects:
        if isinstance(effect, Inflict):
            turns = f", {text.counted(effect.turns, 'turn')}" * bool(effect.turns)
            about = note(entry(StatusKind, effect.status).text, theme.TEXT)
            tip = heading(title(effect.status), theme.GOLD, f"every hero{turns}"), about
            tiles.append(Tile("", ("statuses", effect.status), tip))
    return tiles
