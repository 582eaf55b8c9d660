"""pygame_gui's scrolling lists and drop-down menus, in the game's palette.

Only elements that show plain text are used: its text boxes and tooltips read HTML.
"""

from collections.abc import Callable, Mapping
from typing import Any

import pygame_gui
from pygame import Event, Rect, Surface
from pygame_gui.elements import UIDropDownMenu, UISelectionList

from . import text, theme

Pick = Callable[[str], None]

_INDENT = "   "
"""pygame_gui ignores a theme's padding for text that is set to the left."""
_COLORS = {
    "normal_bg": theme.RAISED,
    "hovered_bg": theme.HOVER,
    "active_bg": theme.EMBER,
    "selected_bg": theme.EMBER,
    "disabled_bg": theme.PANEL,
    "dark_bg": theme.PANEL,
    "normal_text": theme.TEXT,
    "hovered_text": theme.TEXT,
    "active_text": theme.GOLD,
    "selected_text": theme.GOLD,
    **{f"{state}_border": theme.EDGE for state in ("normal", "hovered", "active", "selected")},
}


def _theme() -> dict[str, Any]:
    flat = {"border_width": "0", "shadow_width": "0"}
    font = {"name": "gloam", "size": str(text.BODY), "regular_path": text.typeface()}
    row = {"misc": flat | {"text_horiz_alignment": "left"}, "font": font}
    return {
        "defaults": {"colours": {key: f"#{bytes(rgb).hex()}" for key, rgb in _COLORS.items()}},
        "button": {"misc": flat, "font": font},
        "vertical_scroll_bar": {"misc": flat | {"enable_arrow_buttons": "0"}},
        "selection_list": {"misc": flat | {"border_width": "1", "list_item_height": "32"}},
        "drop_down_menu": {"misc": flat},
        "#selected_option": row,
        "@selection_list_item": row,
    }


class Lists:
    def __init__(self, size: tuple[int, int]) -> None:
        self._manager = pygame_gui.UIManager(size, _theme(), enable_live_theme_updates=False)
        self._picks: dict[object, tuple[Pick, dict[str, str]]] = {}

    def clear(self, size: tuple[int, int]) -> None:
        self._manager.clear_and_reset()
        self._manager.set_window_resolution(size)
        self._picks.clear()

    def add_list(self, rect: Rect, labels: Mapping[str, str], chosen: str, pick: Pick) -> None:
        """`labels` gives the words for each value."""
        values = _by_label(labels, rect.width - 50)
        default = next((label for label, value in values.items() if value == chosen), None)
        element = UISelectionList(rect, list(values), self._manager, default_selection=default)
        self._picks[element] = pick, values

    def add_menu(self, rect: Rect, labels: Mapping[str, str], chosen: str, pick: Pick) -> None:
        values = _by_label(labels, rect.width - 50)
        start = next(label for label, value in values.items() if value == chosen)
        self._picks[UIDropDownMenu(list(values), start, rect, self._manager)] = pick, values

    def handle(self, event: Event) -> None:
        self._manager.process_events(event)
        picked = pygame_gui.UI_SELECTION_LIST_NEW_SELECTION, pygame_gui.UI_DROP_DOWN_MENU_CHANGED
        if event.type in picked and event.ui_element in self._picks:
            pick, values = self._picks[event.ui_element]
            pick(values[event.text])
        elif event.type == pygame_gui.UI_SELECTION_LIST_DROPPED_SELECTION:
            _keep_selected(event.ui_element, event.text)

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self, surface: Surface) -> None:
        self._manager.draw_ui(surface)


def _keep_selected(element: UISelectionList, label: str) -> None:
    """A second click would leave nothing marked, though the choice still stands."""
    if element.get_single_selection() is None:
        for item in element.item_list:
            if item["text"] == label and item["button_element"]:
                item["selected"] = True
                item["button_element"].select()


def _by_label(labels: Mapping[str, str], width: int) -> dict[str, str]:
    """pygame_gui knows an item by its words, so no two may be the same."""
    values: dict[str, str] = {}
    for value, words in labels.items():
        label = _INDENT + text.shortened(words, width)
        while label in values:
            label += " "
        values[label] = value
    return values
