"""What the viewpoint has witnessed, in words. A line under the pointer shows its arithmetic."""

from bisect import bisect_right
from typing import NamedTuple

from pygame import Rect

from ....components import events
from ....engine import Playback
from ....engine.replay.narration import arithmetic, describe
from ....engine.replay.scene import Scene
from ..ui import text, theme
from ..ui.sheet import Line, note, typeset
from ..ui.widgets import Spot, Ui

_COLORS = {
    events.Damaged: theme.mix(theme.HARM, theme.TEXT, 0.3),
    events.Healed: theme.HEAL,
    events.StatusChanged: theme.MAGIC,
    events.StateChanged: theme.HARM,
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
        """The playback must be at its start."""
        self._playback = playback
        # Its own scene, since the playback's skips beats when it seeks.
        self._scene, self._read = Scene.of(playback.scene.still()), 0
        self._entries: list[Entry] = []
        self._back = 0

    def entries(self) -> list[Entry]:
        """Those up to the playback's position."""
        position = self._playback.position
        for changes, event in self._playback.beats[self._read : position]:
            self._read += 1
            for change in changes:
                self._scene.fold(change)
            if event and (words := describe(event, self._scene)):
                self._entries.append(Entry(self._read, _line(event, words), arithmetic(event)))
                self._back += bool(self._back)
        return self._entries[: bisect_right(self._entries, position, key=lambda e: e.position)]

    def draw(self, ui: Ui, room: Rect) -> None:
        entries = self.entries()
        self._back = max(0, min(self._back, len(entries) - 3))
        ui.add(Spot(room, scroll=self._scroll))
        shown, height = [], 0
        for entry in reversed(entries[: len(entries) - self._back]):
            image = typeset((entry.line,), room.width)
            if height + image.height > room.height:
                break
            shown.append((entry, image))
            height += image.height
        y = room.top
        for entry, image in reversed(shown):
            rect = image.get_rect(topleft=(room.x, y))
            tip = (note(entry.sum, theme.TEXT),)
            if entry.sum and ui.add(Spot(rect, scroll=self._scroll), tip):
                ui.surface.fill(theme.RAISED, rect)
            ui.surface.blit(image, rect)
            y = rect.bottom

    def _scroll(self, notches: int) -> None:
        self._back += 2 * notches


def _line(event: events.AnyEvent, words: str) -> Line:
    if isinstance(event, events.RoundBegan | events.FightEnded):
        return Line(words, theme.GOLD, text.SMALL, bold=True, gap=6)
    return note(
        words, _COLORS.get(type(event), theme.TEXT), 4 * isinstance(event, events.TurnBegan)
    )
