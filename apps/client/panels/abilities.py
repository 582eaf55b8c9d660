"""The ability bar: as much as fits in a row, and all the rest in a list above it."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from ....components.content.abilities import Ability
from ....components.content.vocabulary import Mode
from ....engine import Action, EndTurn, Release, Use
from ....engine.replay.narration import title
from ....engine.rules import must_be_prepared
from ..board.marks import Marks
from ..control.forecast import forecast
from ..control.orders import Orders, needs_aim
from ..control.relighting import relit
from ..control.wording import ability_sheet, action_cost
from ..ui import theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import heading, note
from ..ui.widgets import Ui

Submit = Callable[[Action], None]

_HOTKEYS = "1234567890"
_LETTERS = {
    "throw-light": "h",
    "kindle": "k",
    "douse": "k",
    "take-light": "j",
    "drop-light": "j",
    "aim-lantern": "b",
    "operate": "o",
    "stand-up": "r",
}
"""Keys for abilities that come and go. Two that share a key are never usable at the same time."""
_NARROWEST, _WIDEST, _GAP = 86, 116, 5
_MORE, _END = 76, 128
_ROW, _COLUMN, _TIP = 34, 190, 336
_MARCH = (
    "Pick a cell, and everyone walks there together, turn after turn. They halt when an enemy is "
    "seen or heard, when someone is hurt, or at any key."
)
_GLYPHS = {"walk": "run", "fly": "wing", "swim": "splash"}


class AbilityBar:
    """A new bar is made for each decision."""

    def __init__(self, orders: Orders, submit: Submit) -> None:
        self._orders, self._submit = orders, submit
        self.open = False
        self.pointed: Action | None = None
        """What the button under the pointer would do at once."""
        common = dict(orders.abilities)
        names = dict.fromkeys(ability.name for ability in orders.actor.profile.abilities)
        own = [common.pop(name) for name in names]
        # An ability's forms for other triggers go beside it, and situational abilities go last.
        forms = orders.view.rules.repertoire(orders.actor.profile).forms
        grouped = dict.fromkeys(form for name in common for form in forms.get(name, [name]))
        ordered = [common[name] for name in grouped if name in common]
        ordered.sort(key=lambda ability: not _is_staple(ability))
        self._own = [self._button(a) for a in own if not self._only_offered(a)]
        self._common = {a: self._button(a) for a in ordered if not self._only_offered(a)}
        self._offered = [self._button(a) for a in own if self._only_offered(a)]
        self._releases = release_buttons(orders, submit)
        self._party = self._party_button()
        # The digit keys depend only on the creature, not on where it stands or what it can afford.
        self._numbered = [*self._own, *(b for a, b in self._common.items() if _is_staple(a))]

    def _keyed(self, buttons: list[Button]) -> list[Button]:
        """While the list is open, the digits go first to the abilities beyond the tenth."""
        numbered = self._numbered
        by_key = dict(zip(_HOTKEYS, numbered, strict=False))
        by_key.update(zip(_HOTKEYS, numbered[len(_HOTKEYS) :] * self.open, strict=False))
        keys = {button.label: key for key, button in by_key.items()}
        return [button._replace(key=keys.get(button.label, button.key)) for button in buttons]

    def _claimants(self) -> list[Button]:
        """The buttons that compete for the row after the creature's own abilities, best first."""
        flags, common = self._orders.actor.flags, self._common.items()
        return [
            # First, any ability that a status calls for, like standing up.
            *(b for a, b in common if b.press and any(need in flags for need in a.needs)),
            *self._releases,
            *[self._party] * bool(self._party.press),
            *(b for a, b in common if b.press and "speech" not in a.tags),
            *(b for a, b in common if _is_staple(a)),
        ]

    def _arranged(self, places: int) -> tuple[list[Button], list[Button]]:
        """The row's buttons and the list's, with keys. A creature's own abilities never move."""
        row, listed = self._own[: places - 1], self._own[places - 1 :]
        others = [*self._common.values(), *self._releases, self._party]
        placed = list(dict.fromkeys(self._claimants()))[: places - len(row)]
        row += [button for button in others if button in placed]
        rest = [button for button in others if button not in placed]
        rest += map(self._mode_button, self._orders.modes)
        listed += [button for button in rest if button.press]
        disabled = [*self._offered, *(button for button in rest if not button.press)]
        return self._keyed(row), self._keyed(listed + disabled)

    def draw(self, ui: Ui, room: Rect) -> None:
        orders, self.pointed = self._orders, None
        end = Rect(room.right - px(_END), room.y, px(_END), room.h)
        more = Rect(end.left - px(_GAP + _MORE), room.y, px(_MORE), room.h)
        width = more.left - px(_GAP) - room.x
        row, listed = self._arranged(max(1, min(len(_HOTKEYS), width // px(_NARROWEST))))
        pitch = min(px(_WIDEST), width // max(1, len(row)))
        for place, button in enumerate(row):
            rect = Rect(room.x + place * pitch, room.y, pitch - px(_GAP), room.height)
            self._draw_button(ui, rect, button)
        ui.button(more, Button("More", self._toggle, "m", lit=self.open, icon=("glyphs", "pouch")))
        spent = not orders.reach() and not any(button.press for button in self._own)
        finish, hourglass = partial(self._submit, EndTurn()), ("glyphs", "hourglass")
        key = "" if self.open or orders.armed else "space"
        ui.button(end, Button("End turn", finish, key, lit=spent, icon=hourglass))
        ui.keys |= {button.key: button.press for button in listed if button.key and button.press}
        if self.open:
            self._draw_list(ui, listed, room.right, room.top - px(48))

    def _draw_list(self, ui: Ui, buttons: list[Button], right: int, bottom: int) -> None:
        high, margin = px(_ROW), px(10)
        columns = max(3, ceil(len(buttons) / max(1, bottom // high - 1)))
        rows, pitch = ceil(len(buttons) / columns), min(px(_COLUMN), (right - px(_TIP)) // columns)
        panel = Rect(0, 0, columns * pitch + px(16), rows * high + px(16))
        panel.bottomright = right, bottom
        ui.capture()
        ui.panel(panel)
        ui.popup = panel
        for place, button in enumerate(buttons):
            column, row = divmod(place, rows)
            corner = panel.x + margin + column * pitch, panel.y + margin + row * high
            rect = Rect(corner, (pitch - px(4), high - px(4)))
            self._draw_button(ui, rect, button._replace(detail=""))

    def _draw_button(self, ui: Ui, rect: Rect, button: Button) -> None:
        orders, press = self._orders, button.press
        armed = orders.party if button.label == self._party.label else button.icon == orders.ability
        hovered = ui.button(rect, button._replace(lit=button.lit or armed))
        if hovered and isinstance(press, partial) and press.func == self._submit:
            (self.pointed,) = press.args
            # The change of light is worked out only on hover, since it needs a sampled world.
            ui.tip(button.tip + relit(orders, press.args[0], Marks())[1], rect)

    def _only_offered(self, ability: Ability) -> bool:
        if ability.passive:
            return True
        return bool(ability.trigger) and not must_be_prepared(self._orders.view.rules, ability)

    def _button(self, ability: Ability) -> Button:
        view, refusal = self._orders.view, self._orders.why_not(ability)
        tip = ability_sheet(view.rules, ability, self._orders.actor, refusal)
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
        price, energy = action_cost(view.rules, ability) or "no action", f"{ability.energy or ''}"
        key = _LETTERS.get(ability.name, "") if "common" in ability.tags else ""
        return Button(title(ability.name), press, key, price, tip, icon=ability, corner=energy)

    def _party_button(self) -> Button:
        refusal = "Not while an enemy is in sight." * bool(self._orders.view.enemies)
        press = None if refusal else partial(self._arm, None, None, party=True)
        tip = heading("Move party", theme.GOLD), note(_MARCH, theme.TEXT), note(refusal, theme.HARM)
        return Button("Move party", press, "p", "many turns", tip, icon=("glyphs", "banner"))

    def _mode_button(self, mode: Mode) -> Button:
        press = partial(self._arm, None, mode) if self._orders.moves[mode] else None
        words = f"Make a click {mode} there, whatever else it could mean."
        refusal = "" if press else "No cell is in reach."
        tip = heading(title(mode), theme.GOLD), note(words, theme.TEXT), note(refusal, theme.HARM)
        lit, icon = self._orders.mode == mode, ("glyphs", _GLYPHS[mode])
        return Button(title(mode), press, tip=tip, lit=lit, icon=icon)

    def _arm(self, ability: Ability | None, mode: Mode | None, party: bool = False) -> None:
        self.open = False
        self._orders.arm(ability, mode, party)

    def _toggle(self) -> None:
        self.open = not self.open


def release_buttons(orders: Orders, submit: Submit) -> list[Button]:
    def button(release: Release) -> Button:
        holder = orders.view.creature_at(release.at)
        assert holder and holder.concentration
        held = title(holder.concentration.ability).lower()
        tip = (note(f"{holder.name} stops concentrating on {held}.", theme.TEXT),)
        press, icon = partial(submit, release), ("glyphs", "hand")
        return Button(f"Release {held}", press, detail=holder.name, tip=tip, icon=icon)

    return [button(release) for release in orders.releases]


def _is_staple(ability: Ability) -> bool:
    """Whether an ability is of use in most turns, wherever its user stands."""
    return ability.target in ("self", "enemy") and not (ability.needs or "speech" in ability.tags)
