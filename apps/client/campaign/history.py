"""A campaign's finished runs, with their scores."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ...records import Result
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import note
from ..ui.spots import Press, Spot
from ..ui.widgets import Ui
from .page import Page, cut_top, draw_footer, draw_title, inside

_ROW = 28
_COLUMNS = {"Score": 0, "Result": 0.08, "Level": 0.24, "Party": 0.41, "Day": 0.75, "Seed": 0.87}
"""Where each column starts, as a share of the width."""


class History(Page):
    def __init__(self, runs: list[Result], again: Callable[[Result], None], back: Press) -> None:
        self._runs, self._again, self._back = runs, again, back
        self._by_score, self._first = False, 0

    def draw(self, ui: Ui, room: Rect) -> None:
        runs, won = self._runs[::-1], sum(run.won for run in self._runs)
        draw_title(ui, room, "History", f"{counted(len(runs), 'run')}, of which {won} won.")
        order = Button("Latest first" if self._by_score else "Best first", self._reorder, "b")
        hint = note("Pick a run to set out again with its seed and its party.", theme.TEXT)
        draw_footer(ui, room, [order, Button("Back", self._back, "escape")], (hint,))
        table = inside(ui, room)
        _draw_row(ui, cut_top(table, px(_ROW), 0), list(_COLUMNS), theme.MUTED)
        rows, best = table.height // px(_ROW), max((run.score for run in runs), default=0)
        self._first = max(0, min(self._first, len(runs) - rows))
        ui.add(Spot(table, scroll=self._scroll))
        ui.keys |= {"page up": partial(self._scroll, 3), "page down": partial(self._scroll, -3)}
        runs = sorted(runs, key=lambda run: -run.score) if self._by_score else runs
        for run in runs[self._first : self._first + rows]:
            line, again = cut_top(table, px(_ROW), 0), partial(self._again, run)
            if ui.add(Spot(line, f"Seed {run.seed}", again, scroll=self._scroll)):
                ui.surface.fill(theme.RAISED, line)
            _draw_row(ui, line, _cells(run), theme.GOLD if run.score == best else theme.TEXT)

    def _reorder(self) -> None:
        self._by_score, self._first = not self._by_score, 0

    def _scroll(self, notches: int) -> None:
        self._first -= 2 * notches


def _cells(run: Result) -> list[str]:
    result = "Won" if run.won else f"Lost after {counted(run.victories, 'win')}"
    level = title(run.difficulty) + f", {run.ruleset}" * (run.ruleset != "standard")
    seed = "Daily" if run.daily else f"{run.seed}"
    return [f"{run.score:,}", result, level, ", ".join(run.party), f"{run.day}", seed]


def _draw_row(ui: Ui, line: Rect, cells: list[str], color: theme.Color) -> None:
    starts = [line.x + px(6) + round(share * line.width) for share in _COLUMNS.values()]
    for words, x, end in zip(cells, starts, [*starts[1:], line.right], strict=True):
        ui.write(words, color, text.BODY, width=end - x - px(8), midleft=(x, line.centery))
