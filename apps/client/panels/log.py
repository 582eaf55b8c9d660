"""What the viewpoint has witnessed, in words. A line opens into its arithmetic."""

from bisect import bisect_right
from functools import partial

from pygame import Rect, Surface, transform

from ....engine import Playback
from ....engine.replay.chronicle import Chronicle, Entry
from ....engine.replay.passages import Tone
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.sheet import Line, note, typeset
from ..ui.spots import Spot
from ..ui.widgets import Ui

_STYLES: dict[Tone, Line] = {
    **dict.fromkeys(("round", "end"), Line("", theme.GOLD, text.SMALL, bold=True, gap=6)),
    "turn": note("", theme.FAINT, gap=4),
    "quiet": note(""),
    "suffered": Line("", theme.HARM, text.SMALL, bold=True),
    "harm": note("", theme.mix(theme.GOLD, theme.TEXT, 0.45)),
    "heal": note("", theme.HEAL),
    "status": note("", theme.MAGIC),
    "prize": note("", theme.GOLD),
}
_PLAIN = note("", theme.TEXT)


class Log:
    def __init__(self, playback: Playback) -> None:
        self._playback, self._chronicle = playback, Chronicle(playback)
        self._back = self._count = 0
        self._open: set[Entry] = set()
        self._opened: Entry | None = None

    def entries(self) -> list[Entry]:
        """The entries up to the playback's position."""
        position = self._playback.position
        entries = self._chronicle.read(position)
        # Whoever has scrolled back stays at the same lines.
        self._back += (len(entries) - self._count) * bool(self._back)
        self._count = len(entries)
        return entries[: bisect_right(entries, position, key=lambda entry: entry.position)]

    def whole(self) -> list[Entry]:
        return self._chronicle.read()

    def draw(self, ui: Ui, room: Rect) -> None:
        entries = self.entries()
        self._back = max(0, min(self._back, len(entries) - (1 if self._open else 3)))
        ui.add(Spot(room, scroll=self._scroll))
        ui.keys |= {"page up": partial(self._scroll, 3), "page down": partial(self._scroll, -3)}
        shown = self._fitting(entries, room)
        # A line that has just been opened must not push itself out of the top.
        while self._opened and self._opened in entries[: len(entries) - self._back - len(shown)]:
            self._back += 1
            shown = self._fitting(entries, room)
        self._opened, y = None, room.top
        for entry, image in reversed(shown):
            rect = Rect(room.x, y, room.width, image.height)
            if entry.sums:
                self._offer(ui, rect, entry)
            y = ui.surface.blit(image, rect).bottom

    def _fitting(self, entries: list[Entry], room: Rect) -> list[tuple[Entry, Surface]]:
        """The entries that fit, each with its image, the latest first."""
        shown, height, margin = [], 0, px(14)
        for entry in reversed(entries[: len(entries) - self._back]):
            sums = entry.sums if entry in self._open else ()
            sheet = line_of(entry.words, entry.tone), *(note(one, theme.MOVE) for one in sums)
            image = typeset(sheet, room.width - margin)
            if not shown:  # the latest entry is cut short rather than left out
                image = typeset(sheet, room.width - margin, room.height - 2)
            if height + image.height > room.height:
                break
            shown.append((entry, image))
            height += image.height
        return shown

    def _toggle(self, entry: Entry) -> None:
        self._open ^= {entry}
        self._opened = entry

    def _offer(self, ui: Ui, rect: Rect, entry: Entry) -> None:
        is_open = entry in self._open
        spot = Spot(rect, entry.words, partial(self._toggle, entry), scroll=self._scroll)
        if ui.add(spot, () if is_open else tuple(note(one, theme.TEXT) for one in entry.sums)):
            ui.surface.fill(theme.RAISED, rect)
        arrow = art.polygon(px(10), 3, theme.FAINT, theme.FAINT)
        turned = transform.rotate(arrow, 180 if is_open else -90)
        ui.surface.blit(turned, turned.get_rect(topright=(rect.right, rect.y + px(4))))

    def _scroll(self, notches: int) -> None:
        self._back += 2 * notches


def line_of(words: str, tone: Tone) -> Line:
    return _STYLES.get(tone, _PLAIN)._replace(words=words)
