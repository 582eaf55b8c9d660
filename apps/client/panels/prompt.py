"""An offer: a reaction, Defend, or something to add to a roll."""

from functools import partial

from pygame import Rect

from ....engine import Decline, Offer, Use
from ....engine.replay.narration import title
from ..board.marks import Marks
from ..control.answers import Answers, offered
from ..control.orders import Orders
from ..control.preview import forecast
from ..control.wording import ability_sheet, cost, occasion, threat
from ..ui import text, theme
from ..ui.sheet import Line, draw_sheet, note, typeset
from ..ui.widgets import Button, Ui
from .abilities import Submit, release_buttons

_WIDTH, _ROW, _PADDING = 680, 52, 16


class Prompt:
    def __init__(self, orders: Orders, offer: Offer, answers: Answers, submit: Submit) -> None:
        self._answers, self._submit = answers, submit
        view = self._view = orders.view
        other = {offer.at} if offer.at and view.creature_at(offer.at) else ()
        self.marks = Marks(area={orders.actor.at}, targets=other, color=theme.GOLD)
        self._heading = (
            Line(occasion(view, offer), theme.GOLD, text.LARGE, True),
            Line(threat(view)),
        )
        self._rows: list[tuple[Button, str, Button | None]] = []
        for place, use in enumerate(offered(view), start=1):
            ability, odds = orders.abilities[use.ability], forecast(view, use)
            tip, key = ability_sheet(view, ability) + odds, str(place) if place < 10 else ""
            take = Button(title(use.ability), partial(submit, use), key, cost(view, ability), tip)
            words = " ".join([ability.text, *(f"{line.right}." for line in odds if line.right)])
            self._rows.append((take, words, Button("Always", partial(self._always, use))))
        self._rows += [(button, "", None) for button in release_buttons(orders, submit)]
        decline = Button("Decline", partial(submit, Decline()), "n")
        self._rows.append((decline, "", Button("Never", self._never)))

    def draw(self, ui: Ui, midbottom: tuple[int, int]) -> None:
        inner = _WIDTH - 2 * _PADDING
        heading = typeset(self._heading, inner)
        panel = Rect(0, 0, _WIDTH, heading.height + len(self._rows) * _ROW + 2 * _PADDING)
        panel.midbottom = midbottom
        ui.panel(panel, theme.GOLD)
        x, y = panel.x + _PADDING, panel.y + _PADDING - 4
        y = ui.surface.blit(heading, (x, y)).bottom + 8
        tip = (note("Answer so for the rest of the fight. The menu can undo it.", theme.TEXT),)
        for button, words, standing in self._rows:
            ui.button(Rect(x, y, 190, _ROW - 6), button)
            sheet = (note(words, theme.TEXT),)
            room = Rect(x + 204, y, inner - 308, _ROW - 6)
            room.y += max(0, room.height - typeset(sheet, room.width).height) // 2
            draw_sheet(ui.surface, sheet, room)
            if standing:
                ui.button(Rect(x + inner - 90, y + 7, 90, _ROW - 20), standing._replace(tip=tip))
            y += _ROW

    def _always(self, use: Use) -> None:
        self._answers.always(self._view, use)
        self._submit(use)

    def _never(self) -> None:
        self._answers.never(self._view)
        self._submit(Decline())
