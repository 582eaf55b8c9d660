"""An offer: a reaction, Defend, or something to add to a roll."""

from functools import partial

from pygame import Rect

from ....engine import Action, Decline, Offer, Use
from ....engine.replay.narration import title
from ..board.marks import Marks
from ..control.answers import Answers, is_opening, offered
from ..control.boosts import boost_told
from ..control.forecast import chances, forecast
from ..control.occasions import occasion, threat
from ..control.orders import Orders
from ..control.wording import ability_sheet, cost
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, draw_sheet, note, typeset
from ..ui.widgets import Ui
from .abilities import Submit, release_buttons

_WIDTH, _ROW, _PADDING, _TAKE, _STANDING, _EACH = 640, 50, 16, 200, 80, 130
_FOR_ALL = "Your answer goes for everyone in the party who has this choice."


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
            ability, key = orders.abilities[use.ability], str(place) if place < 10 else ""
            tip = ability_sheet(view.rules, ability, orders.actor) + forecast(view, use)
            name, price = title(use.ability), cost(view.rules, ability)
            take = Button(name, partial(self._answer, use), key, price, tip, icon=ability)
            words = boost_told(orders, use) or f"{ability.text} {chances(view, use)}"
            self._rows.append((take, words, Button("Always", partial(self._always, use))))
        self._rows += [(button, "", None) for button in release_buttons(orders, submit)]
        decline = Button("Decline", partial(self._answer, Decline()), "n")
        self._rows.append((decline, "", Button("Never", self._never)))

    def draw(self, ui: Ui, midbottom: tuple[int, int]) -> None:
        inner, high = px(_WIDTH - 2 * _PADDING), px(_ROW - 6)
        for_all = is_opening(self._view) and not self._answers.one_by_one
        heading = typeset((*self._heading, Line(_FOR_ALL * for_all)), inner)
        panel = Rect(0, 0, px(_WIDTH), heading.height + px(len(self._rows) * _ROW + 2 * _PADDING))
        panel.midbottom = midbottom
        ui.panel(panel, theme.GOLD)
        x, y = panel.x + px(_PADDING), panel.y + px(_PADDING - 4)
        y = ui.surface.blit(heading, (x, y)).bottom + px(8)
        tip = (note("Answer so from now on. The pause menu can undo it.", theme.TEXT),)
        for button, words, standing in self._rows:
            if ui.button(Rect(x, y, px(_TAKE), high), button) and button.tip:
                ui.tip(button.tip, panel)  # beside the panel, so as not to cover the question
            sheet = (note(words, theme.TEXT),)
            room = Rect(x + px(_TAKE + 14), y, inner - px(_TAKE + _STANDING + 28), high)
            room.y += max(0, room.height - typeset(sheet, room.width).height) // 2
            draw_sheet(ui.surface, sheet, room)
            if standing:
                rect = Rect(x + inner - px(_STANDING), y, px(_STANDING), high).inflate(0, -px(12))
                if ui.button(rect, standing):
                    ui.tip(tip, panel)
            y += px(_ROW)
        if for_all:
            rect = Rect(x + px(_TAKE + 14), y - px(_ROW), px(_EACH), high).inflate(0, -px(12))
            ui.button(rect, Button("Ask for each", self._ask_for_each, "e"))

    def _ask_for_each(self) -> None:
        self._answers.one_by_one = True

    def _answer(self, action: Action) -> None:
        self._answers.note(self._view, action)
        self._submit(action)

    def _always(self, use: Use) -> None:
        self._answers.always(self._view, use)
        self._answer(use)

    def _never(self) -> None:
        self._answers.never(self._view)
        self._answer(Decline())
