"""Changing the settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pygame import Rect, Surface

from ..control.occasions import question_told
from ..control.settings import SCALES, SPEEDS, settings_path
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.lists import draw_list, draw_picker
from ..ui.scale import px
from ..ui.sheet import draw_sheet, note
from ..window import Screen

_WIDTH, _HEIGHT, _ROW, _PICKER, _LIST = 520, 570, 46, 220, 116
_ANSWERS = {None: "Ask", True: "Always", False: "Never"}
_CHOICES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "Interface scale": ("scale", {None: "Automatic"} | {s: f"{s:.0%}" for s in SCALES}),
    "Speed of animation": ("speed", {speed: f"{speed}×" for speed in SPEEDS}),
    "Sound": ("muted", {False: "On", True: "Muted"}),
    "Display": ("fullscreen", {False: "Window", True: "Fullscreen"}),
}


class SettingsScreen(Screen):
    def draw(self, surface: Surface) -> None:
        ui, window = self.ui, self.window
        panel = Rect(0, 0, px(_WIDTH), px(_HEIGHT)).move_to(center=surface.get_rect().center)
        room = panel.inflate(-px(56), -px(48))
        ui.panel(panel)
        text.write(surface, "Settings", theme.GOLD, text.HUGE, True, topleft=room.topleft)
        y = room.y + px(62)
        for name, (field, labels) in _CHOICES.items():
            rect = Rect(room.right - px(_PICKER), y, px(_PICKER), px(_ROW - 10))
            text.write(surface, name, midleft=(room.x, rect.centery))
            chosen = getattr(window.settings, field)
            draw_picker(ui, rect, labels, chosen, partial(self._set, field), name=name)
            y += px(_ROW)
        y = self._draw_answers(Rect(room.x, y, room.width, px(_ROW + _LIST))) + px(8)
        capped = window.scale < (window.settings.scale or 0)
        lines = (
            note(f"A window of this size has room for {window.scale:.0%}." * capped, theme.GOLD),
            note(self._trouble, theme.HARM)
            if self._trouble
            else note(f"Kept in {settings_path()}"),
        )
        draw_sheet(surface, lines, Rect(room.x, y, room.width, room.bottom - px(44) - y))
        back = Rect(room.x, room.bottom - px(40), room.width, px(40))
        ui.button(back, Button("Back", window.back, "escape", lit=True))

    def _draw_answers(self, room: Rect) -> int:
        """Draw the questions, and a picker for the chosen one. Returns the y at which they end."""
        ui, answers = self.ui, self.window.settings.answers
        picker = Rect(room.right - px(_PICKER), room.y, px(_PICKER), px(_ROW - 10))
        text.write(ui.surface, "Answers to prompts", midleft=(room.x, picker.centery))
        below = Rect(room.x, room.y + px(_ROW), room.width, px(_LIST))
        if not self._questions:
            draw_sheet(ui.surface, (note("Each “Always” and “Never” will be listed here."),), below)
            return room.bottom
        draw_picker(ui, picker, _ANSWERS, answers.get(self._chosen), self._answer, name="Answer")
        labels = {
            q: f"{question_told(q)}: {_ANSWERS[answers.get(q)].lower()}" for q in self._questions
        }
        draw_list(ui, below, labels, self._chosen, partial(setattr, self, "_chosen"))
        return room.bottom

    def enter(self) -> None:
        self._trouble, self._questions = "", sorted(self.window.settings.answers)
        self._chosen = min(self._questions, default="")

    def _answer(self, take: bool | None) -> None:
        self._set("answers", {self._chosen: take})

    def _set(self, field: str, value: object) -> None:
        self._trouble = self.window.configure(**{field: value})
