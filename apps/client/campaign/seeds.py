"""A run's seed: short enough to tell a friend, and typed in a dialog."""

import re
from functools import partial
from secrets import randbelow

from ..panels.dialog import draw_dialog
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.sheet import Line, note
from ..ui.widgets import Ui

_MOST_DIGITS = 16
_ABOUT = "Type a number. With one seed and one party, the roads, maps and rolls are the same."


def new_seed() -> int:
    return randbelow(10**9)


class SeedField:
    def __init__(self) -> None:
        self.seed = new_seed()
        self._typed: str | None = None
        """None while the dialog is shut."""

    def button(self) -> Button:
        return Button("Seed", partial(self._type, ""), "s", f"{self.seed}")

    def draw(self, ui: Ui) -> None:
        if (typed := self._typed) is None:
            return
        buttons = [
            Button(
                "Use it", partial(self._close, typed) if typed else None, "return", lit=bool(typed)
            ),
            Button("A random one", partial(self._close, new_seed()), "r"),
            Button("Cancel", partial(self._close, self.seed), "escape"),
        ]
        draw_dialog(ui, "Seed", (note(_ABOUT), Line(f"{typed}_", theme.TEXT, text.HUGE)), buttons)
        ui.keys["backspace"] = lambda: self._type((self._typed or "")[:-1])

    def hear(self, letters: str) -> None:
        if self._typed is not None:
            self._type(self._typed + re.sub(r"[^0-9]", "", letters))

    def _type(self, typed: str) -> None:
        self._typed = typed[:_MOST_DIGITS]

    def _close(self, seed: int | str) -> None:
        self.seed, self._typed = int(seed), None
