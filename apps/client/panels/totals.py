"""The page on which a fight ends: how it went, and what each creature did."""

from dataclasses import astuple

from pygame import Rect

from ....engine import Playback, Replay
from ....engine.replay.chronicle import Chronicle
from ....engine.replay.deeds import Tally
from ....engine.replay.history import History
from ....engine.replay.naming import numbered_as
from ....engine.replay.narration import title
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, typeset
from ..ui.spots import Spot
from ..ui.widgets import Ui

_WIDTH, _PADDING, _ROW, _COLUMN, _BUTTONS = 820, 24, 26, 84, 40
_COLUMNS = "Dealt", "Taken", "Healed", "Knock-outs"


class Totals:
    def __init__(self, replay: Replay, viewpoint: str, player: str = "") -> None:
        """Creatures of the same name are numbered as the side `player`, if given, knew them."""
        playback, self._glossary, self._first = Playback(replay, viewpoint), Glossary(replay), 0
        (chronicle := Chronicle(playback)).read()
        sides = {side: place for place, side in enumerate(replay.header.sides)}
        figures = History(playback).figures.values()
        if player:
            figures = numbered_as(figures, History(Playback(replay, player)).figures)
        self.rows = [(one, chronicle.tallies.get(one.id, Tally())) for one in figures]
        self.rows.sort(key=lambda row: (sides.get(row[0].side, 0), -row[1].dealt, row[0].name))

    def draw(self, ui: Ui, above: Sheet, below: Sheet, buttons: list[Button]) -> None:
        ui.shut_out()
        screen, padding, pitch = ui.surface.get_rect(), px(_PADDING), px(_ROW)
        inner = px(_WIDTH) - 2 * padding
        top, foot = (min(typeset(one, inner).height, px(130)) for one in (above, below))
        rest = top + foot + pitch + px(_BUTTONS + 20) + 2 * padding
        fitting = max(1, min(len(self.rows), (screen.height - px(24) - rest) // pitch))
        panel = Rect(0, 0, px(_WIDTH), rest + fitting * pitch).move_to(center=screen.center)
        ui.panel(panel)
        room = panel.inflate(-2 * padding, -2 * padding)
        draw_sheet(ui.surface, above, Rect(room.x, room.y - px(8), inner, top))
        table = Rect(room.x, room.y + top, inner, pitch * (fitting + 1))
        self._draw_table(ui, table, fitting)
        draw_sheet(ui.surface, below, Rect(room.x, table.bottom + px(8), inner, foot))
        ui.row(Rect(room.x, room.bottom - px(_BUTTONS), inner, px(_BUTTONS)), buttons)

    def _draw_table(self, ui: Ui, table: Rect, fitting: int) -> None:
        surface, row = ui.surface, table.move_to(height=px(_ROW))
        self._first = first = max(0, min(self._first, len(self.rows) - fitting))
        ui.add(Spot(table, scroll=self._scroll))
        ui.keys |= {"page up": lambda: self._scroll(3), "page down": lambda: self._scroll(-3)}
        if fitting < len(self.rows):
            words = f"{first + 1} to {first + fitting} of {len(self.rows)}. Scroll for the rest."
            text.write(surface, words, theme.MUTED, text.SMALL, midleft=row.midleft)
        edges = [row.right - px(8) - px(_COLUMN) * n for n in reversed(range(len(_COLUMNS)))]
        for edge, name in zip(edges, _COLUMNS, strict=True):
            text.write(surface, name, theme.MUTED, text.SMALL, midright=(edge, row.centery))
        most = [max(column) for column in zip(*(astuple(t) for _, t in self.rows), strict=True)]
        for place, (figure, tally) in enumerate(self.rows[first : first + fitting]):
            row.y += row.height
            y, side = row.centery, self._glossary.side(figure.side)
            surface.fill(theme.PANEL if place % 2 else theme.RAISED, row)
            surface.blit(art.icon("figures", figure.look, row.height - 2), row.move(px(4), 1))
            ui.write(figure.name, width=px(190), midleft=(row.x + px(36), y))
            surface.blit(art.emblem(side, px(11)), (row.x + px(234), y - px(5)))
            at = row.x + px(250), y
            ui.write(title(figure.side), side.color, text.SMALL, width=px(90), midleft=at)
            state = f"{figure.health} / {figure.max_health}"
            state = state if figure.state == "conscious" else title(figure.state)
            text.write(surface, state, theme.MUTED, text.SMALL, midleft=(row.x + px(346), y))
            for edge, number, best in zip(edges, astuple(tally), most, strict=True):
                color = theme.FAINT if not number else theme.GOLD if number == best else theme.TEXT
                text.write(surface, f"{number}", color, midright=(edge, y))

    def _scroll(self, notches: int) -> None:
        self._first -= 2 * notches


def headed(headline: str, words: str, color: theme.Color = theme.GOLD) -> Sheet:
    return Line(headline, color, text.HUGE, True), Line(words)
