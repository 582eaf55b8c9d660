"""The ways in which one hero could take an item or a tier, each with its before and after."""

from functools import partial

from pygame import Rect

from ....components.content.kinds import CreatureClass
from ...gauntlet import options
from ...gauntlet.options import Option
from ...gauntlet.run import Run
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.grid import Tile, draw_tiles
from ..ui.scale import px
from ..ui.sheet import Sheet, draw_sheet, heading, note, typeset
from ..ui.widgets import Ui
from .page import Commit, cut_top
from .wording import about_change, about_gain, about_refusal


def draw_offers(ui: Ui, room: Rect, run: Run, who: int, ways: list[Option], take: Commit) -> None:
    """Draw a button for each way, and the numbers of the one pointed at, or else the first."""
    possible = [way for way in ways if way.after]
    for way in ways:
        if way.refusal:
            reason = (about_refusal(way.refusal, run.setting),)
            draw_sheet(ui.surface, reason, cut_top(room, typeset(reason, room.width).height, 6))
    rects = [cut_top(room, px(28), 5) for _ in possible]
    shown = possible[0] if possible else None
    for way, rect in zip(possible, rects, strict=True):
        assert way.after
        change = _result(run, who, way)
        cut_off = typeset(change, room.width).height > room.height
        tip = (heading(way.words), *change) if cut_off else ()
        tip += about_gain(run.heroes[who], way.after.heroes[who], run.setting)
        if ui.button(rect, Button(way.words, partial(take, way.after), tip=tip)):
            shown = way
    if shown:
        draw_sheet(ui.surface, _result(run, who, shown), room)


def draw_tiers(ui: Ui, room: Rect, run: Run, who: int, take: Commit) -> None:
    """A button for the class that comes next, and a tile for each of the others."""
    ways = options.for_tier(run, who)
    first = next((name for name, way in ways.items() if way.after), None)
    if first is None:
        draw_offers(ui, room, run, who, list(ways.values())[:1], take)
        return
    buttons = {
        name: Button(
            way.words,
            partial(take, way.after) if way.after else None,
            tip=(heading(way.words, theme.GOLD), *_about_tier(run, who, name, way)),
            icon=("figures", name),
        )
        for name, way in ways.items()
    }
    ui.button(cut_top(room, px(36), 6), buttons.pop(first))
    tiles = [
        Tile(button.label, ("figures", name), button.tip, button.press, dim=not button.press)
        for name, button in buttons.items()
    ]
    strip = cut_top(room, px(32), 6)
    words = text.write(ui.surface, "or", theme.MUTED, text.SMALL, midleft=strip.midleft)
    strip.update(words.right + px(6), strip.y, strip.right - words.right - px(6), strip.height)
    pointed = draw_tiles(ui, strip, tiles, 32)
    shown = next((way for way in ways.values() if pointed and way.words == pointed.label), None)
    draw_sheet(ui.surface, _result(run, who, shown or ways[first]), room)


def _about_tier(run: Run, who: int, name: str, way: Option) -> Sheet:
    if not way.after:
        return _result(run, who, way)
    gain = about_gain(run.heroes[who], way.after.heroes[who], run.setting)
    return note(run.setting.entry(CreatureClass, name).text), *gain


def _result(run: Run, who: int, way: Option) -> Sheet:
    if not way.after:
        return (about_refusal(way.refusal, run.setting),)
    return about_change(run.heroes[who], way.after.heroes[who], run.setting)
