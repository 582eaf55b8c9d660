"""Choosing what to export, and the news of how that goes."""

import webbrowser
from functools import partial
from importlib.util import find_spec

from ....engine import TRUTH, Replay
from ..control.export import Export
from ..ui import theme
from ..ui.buttons import Button
from ..ui.sheet import Line, heading, note
from ..ui.widgets import Ui
from .dialog import draw_dialog


class Sharing:
    def __init__(self) -> None:
        self.is_open = False
        self.export: Export | None = None

    def toggle(self) -> None:
        self.is_open = not self.is_open

    @property
    def news(self) -> str:
        return self.export.news if self.export else ""

    @property
    def parting_words(self) -> str:
        """A message for a player who leaves the screen while an export is still running."""
        if self.export and self.export.running:
            return f" An export is on its way to {self.export.path}"
        return ""

    def draw(self, ui: Ui, replay: Replay, viewpoint: str, round_: int) -> None:
        export, film = self.export, ".mp4" if find_spec("imageio_ffmpeg") else ".gif"
        called = "an MP4" if film == ".mp4" else "a GIF"
        kinds = (
            ("Web page", "p", ".html", None, "The whole fight, in one file for any browser."),
            ("Clip", "c", ".gif", (round_, round_), f"Round {round_}, as a GIF."),
            ("Film", "f", film, None, f"The whole fight, as {called}."),
        )
        shown = "the whole truth" if viewpoint == TRUTH else f"only what {viewpoint} knew"
        body, buttons = [Line(f"Each shows {shown}.", theme.MUTED)], []
        for label, key, suffix, rounds, words in kinds:
            if rounds is None or round_:
                start = partial(self._start, replay, viewpoint, suffix, rounds)
                body.append(heading(label, right=words, gap=6))
                buttons.append(Button(label, None if export and export.running else start, key))
        body.append(note(self.news or " ", theme.GOLD, gap=14))
        folder = export and export.succeeded and export.path.absolute().parent.as_uri()
        buttons += [
            Button("Folder", partial(webbrowser.open, folder) if folder else None, "o"),
            Button("Back", self.toggle, "escape", lit=True),
        ]
        draw_dialog(ui, "Share", tuple(body), buttons)

    def _start(
        self, replay: Replay, viewpoint: str, suffix: str, rounds: tuple[int, int] | None
    ) -> None:
        self.export = Export(replay, viewpoint, suffix, rounds)
