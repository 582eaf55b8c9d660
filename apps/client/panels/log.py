"""What the viewpoint has witnessed, in words. A line opens into its arithmetic."""

from bisect import bisect_right
from functools import partial
from typing import NamedTuple

from pygame import Rect, transform

from ....components import events
from ....engine import Playback
from ....engine.replay.narration import arithmetic, describe
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.sheet import Line, note, typeset
from ..ui.spots import Spot
from ..ui.widgets import Ui

_COLORS = {
    events.Damaged: theme.mix(theme.HARM, theme.TEXT, 0.3),
    events.Healed: theme.HEAL,
    events.StatusChanged: theme.MAGIC,
    events.StateChanged: theme.HARM,
    events.Scored: theme.GOLD,
    events.PrizeChanged: theme.GOLD,
    events.Rolled: theme.MUTED,
    events.Missed: theme.MUTED,
    events.TurnBegan: theme.FAINT,
}


class Entry(NamedTuple):
    position: int
    line: Line
    sum: str


class Log:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        # Its own scene, since the playback's skips beats when it seeks.
        self._scene, self._read = playback.first_scene(), 0
        self._entries: list[Entry] = []
        self._back = 0
        self._missed: int | None = None
        self._open: set[int] = set()

    def entries(self) -> list[Entry]:
        """Those up to the playback's position."""
        position = self._playback.position
        self._read_to(position)
        return self._entries[: bisect_right(self._entries, position, key=lambda e: e.position)]

    def whole(self) -> list[Entry]:
        self._read_to(len(self._playback.beats))
        return self._entries

    def _read_to(self, position: int) -> None:
        for changes, event in self._playback.beats[self._read : position]:
            self._read += 1
            for change in changes:
                self._scene.fold(change)
            if isinstance(event, events.Rolled):
                self._missed = event.target if event.result == "miss" else None
            elif isinstance(event, events.Missed) and event.creature == self._missed:
                self._missed = None
                continue  # the roll has said so
            if event and (words := describe(event, self._scene, self._playback.lexicon)):
                self._entries.append(Entry(self._read, _line(event, words), arithmetic(event)))
                self._back += bool(self._back)

    def draw(self, ui: Ui, room: Rect) -> None:
        entries = self.entries()
        self._back = max(0, min(self._back, len(entries) - 3))
        ui.add(Spot(room, scroll=self._scroll))
        ui.keys |= {"page up": partial(self._scroll, 3), "page down": partial(self._scroll, -3)}
        shown, height, margin = [], 0, px(14)
        for entry in reversed(entries[: len(entries) - self._back]):
            working = note(entry.sum if entry.position in self._open else "", theme.MOVE)
            image = typeset((entry.line, working), room.width - margin)
            if height + image.height > room.height:
                break
            shown.append((entry, image))
            height += image.height
        y = room.top
        for entry, image in reversed(shown):
            rect = Rect(room.x, y, room.width, image.height)
            if entry.sum:
                self._offer(ui, rect, entry)
            y = ui.surface.blit(image, rect).bottom

    def _offer(self, ui: Ui, rect: Rect, entry: Entry) -> None:
        is_open, toggle = entry.position in self._open, self._open.symmetric_difference_update
        spot = Spot(rect, entry.line.words, partial(toggle, [entry.position]), scroll=self._scroll)
        if ui.add(spot, () if is_open else (note(entry.sum, theme.TEXT),)):
            ui.surface.fill(theme.RAISED, rect)
        arrow = art.polygon(px(10), 3, theme.FAINT, theme.FAINT)
        turned = transform.rotate(arrow, 180 if is_open else -90)
        ui.surface.blit(turned, turned.get_rect(topright=(rect.right, rect.y + px(4))))

    def _scroll(self, notches: int) -> None:
        self._back += 2 * notches


def _line(event: events.AnyEvent, words: str) -> Line:
    if isinstance(event, events.RoundBegan | events.FightEnded):
        return Line(words, theme.GOLD, text.SMALL, bold=True, gap=6)
    return note(
        words, _COLORS.get(type(event), theme.TEXT), 4 * isinstance(event, events.TurnBegan)
    )
