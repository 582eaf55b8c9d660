"""The ability bar: a creature's own abilities in a row, and all the rest in a list above it."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from ....components.content.abilities import Ability
from ....components.content.vocabulary import Mode
from ....engine import Action, EndTurn, Release, Use
from ....engine.replay.narration import title
from ....systems.turns.usable import must_be_prepared
from ..control.orders import Orders, needs_aim
from ..control.preview import forecast
from ..control.wording import ability_sheet, cost
from ..ui import theme
from ..ui.sheet import heading, note
from ..ui.widgets import Button, Ui

Submit = Callable[[Action], None]

_HOTKEYS = "1234567890"
_NARROWEST, _WIDEST, _GAP = 128, 164, 6
_ROW, _COLUMN = 30, 176


class AbilityBar:
    """It lasts for one decision."""

    def __init__(self, orders: Orders, submit: Submit) -> None:
        self._orders, self._submit = orders, submit
        self.open = False
        own = [ability.name for ability in orders.actor.profile.abilities]
        self._buttons = {
            name: self._button(ability)
            for name, ability in orders.abilities.items()
            if name in own or not self._only_offered(ability)
        }
        # A common ability that a status calls for, like standing up, is as urgent as its own.
        urgent = [
            name
            for name, button in self._buttons.items()
            if button.press and set(orders.abilities[name].needs) & set(orders.actor.flags)
        ]
        names = dict.fromkeys(own + urgent)
        self._prominent = [n for n in names if not self._only_offered(orders.abilities[n])]

    def draw(self, ui: Ui, room: Rect) -> None:
        orders = self._orders
        end, more = Rect(room.right - 150, room.y, 150, room.h), Rect(0, room.y, 104, room.h)
        more.right = end.left - _GAP
        width = more.left - _GAP - room.x
        shown = self._fitting(max(1, min(len(_HOTKEYS), width // _NARROWEST)))
        row = [self._current(name) for name in shown]
        rest = [
            self._current(name)
            for name in dict.fromkeys([*self._prominent, *self._buttons])
            if name not in shown
        ]
        releases = release_buttons(orders, self._submit)
        (row if (len(row) + len(releases)) * _NARROWEST <= width else rest).extend(releases)
        rest += map(self._mode_button, orders.modes)

        pitch = min(_WIDEST, width // max(1, len(row)))
        for place, button in enumerate(row if self.open else _keyed(row)):
            ui.button(Rect(room.x + place * pitch, room.y, pitch - _GAP, room.height), button)
        ui.button(more, Button("More", self._toggle, "m", lit=self.open))
        spent = not orders.reach() and not any(button.press for button in row)
        ui.button(end, Button("End turn", partial(self._submit, EndTurn()), "space", lit=spent))
        if self.open:
            self._draw_list(ui, rest, room.right, room.top - 50)

    def _fitting(self, room: int) -> list[str]:
        """In their usual order. If not all fit, those that cannot be used now give way."""
        kept = sorted(self._prominent, key=lambda name: not self._buttons[name].press)[:room]
        return [name for name in self._prominent if name in kept]

    def _draw_list(self, ui: Ui, buttons: list[Button], right: int, bottom: int) -> None:
        buttons = _keyed([b for b in buttons if b.press]) + [b for b in buttons if not b.press]
        columns = max(3, ceil(len(buttons) / max(1, (bottom - 30) // _ROW)))
        rows, pitch = ceil(len(buttons) / columns), min(_COLUMN, (right - 30) // columns)
        panel = Rect(0, 0, columns * pitch + 16, rows * _ROW + 16)
        panel.bottomright = right, bottom
        ui.panel(panel)
        for place, button in enumerate(buttons):
            column, row = divmod(place, rows)
            rect = Rect(
                panel.x + 10 + column * pitch, panel.y + 10 + row * _ROW, pitch - 4, _ROW - 4
            )
            ui.button(rect, button._replace(detail="", tip=(), centred=False))
            if rect.collidepoint(ui.pointer):
                ui.tip(button.tip, panel)

    def _only_offered(self, ability: Ability) -> bool:
        return bool(ability.trigger) and not must_be_prepared(self._orders.view.rules, ability)

    def _button(self, ability: Ability) -> Button:
        view, refusal = self._orders.view, self._orders.why_not(ability)
        label, tip = title(ability.name), ability_sheet(view, ability, refusal)
        if refusal:
            press = None
        elif needs_aim(ability):
            press = partial(self._arm, ability, None)
        else:
            press = partial(self._submit, Use(ability.name))
            if ability.trigger:
                tip += (note("Prepares it, until your next turn.", theme.GOLD, gap=4),)
            else:
                tip += forecast(view, Use(ability.name))
        return Button(label, press, detail=cost(view, ability), tip=tip)

    def _current(self, name: str) -> Button:
        armed = self._orders.ability
        return self._buttons[name]._replace(lit=armed is not None and armed.name == name)

    def _mode_button(self, mode: Mode) -> Button:
        press = partial(self._arm, None, mode) if self._orders.moves[mode] else None
        words = f"Make a click {mode} there, whatever else it could mean."
        refusal = "" if press else "No cell is in reach."
        tip = heading(title(mode), theme.GOLD), note(words, theme.TEXT), note(refusal, theme.HARM)
        return Button(title(mode), press, tip=tip, lit=self._orders.mode == mode)

    def _arm(self, ability: Ability | None, mode: Mode | None) -> None:
        self.open = False
        self._orders.arm(ability, mode)

    def _toggle(self) -> None:
        self.open = not self.open


def release_buttons(orders: Orders, submit: Submit) -> list[Button]:
    def button(release: Release) -> Button:
        holder = orders.view.creature_at(release.at)
        assert holder and holder.focus.concentration
        held = title(holder.focus.concentration.ability).lower()
        tip = (note(f"{holder.name} stops concentrating on {held}.", theme.TEXT),)
        return Button(f"Release {held}", partial(submit, release), detail=holder.name, tip=tip)

    return [button(release) for release in orders.releases]


def _keyed(buttons: list[Button]) -> list[Button]:
    keyed = [button._replace(key=key) for button, key in zip(buttons, _HOTKEYS, strict=False)]
    return keyed + buttons[len(keyed) :]
