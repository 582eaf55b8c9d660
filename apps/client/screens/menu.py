"""The first screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from ....engine import TRUTH, FormatError, Playback
from ....engine.content import read_scenario
from ....engine.content.campaigns import names_a_campaign, read_campaign
from ....engine.content.packs import names_a_pack
from ... import shelf
from ...gauntlet import saving
from ...replays import SUFFIX
from ..campaign import CampaignScreen
from ..control import saves, tutorial
from ..control.setup import Setup
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line
from ..window import Screen, Window
from .campaigns import Campaigns, screen_of
from .lobby import Lobby, Poster
from .muster import Muster
from .replays import Replays, replay_poster
from .settings import SettingsScreen

_ROW, _GAP = 50, 6
_WELCOME = (
    "You see only what is lit, and so do they. Carry a torch and be seen first, or wait in the "
    "dark for someone who does."
)


class Menu(Lobby):
    subtitle = "Tactics by torchlight"

    def make_poster(self) -> Callable[[], Poster]:
        return _poster

    def draw(self, surface: Surface) -> None:
        room, _ = self.draw_lobby(surface)
        resume = self.poster.resume and partial(self.start, self.poster.resume)
        if source := self.poster.campaign:
            resume = partial(self._continue_run, source)
        puzzles, gauntlet = (self._opener(partial(screen_of, n)) for n in ("puzzles", "gauntlet"))
        learn = partial(self.start, Setup(tutorial.SCENARIO).begin)
        entries = (
            ("Continue", resume, "c", "hourglass", "Your last unfinished fight"),
            ("Tutorial", learn, "t", "torch", "The controls and the light"),
            ("Puzzles", puzzles, "p", "lens", "Ten short fights, one idea each"),
            ("Skirmish", self._opener(Muster), "s", "swords", "Against agents or a friend"),
            ("Gauntlet", gauntlet, "g", "skull", "One party, fight after fight"),
            ("Campaigns", self._opener(Campaigns), "a", "banner", "Stories, and your own"),
            ("Replays", self._opener(Replays), "r", "book", "Watch or take up a saved fight"),
        )
        for place, (label, press, key, glyph, detail) in enumerate(entries):
            rect = Rect(room.x, room.y + place * px(_ROW + _GAP), room.width, px(_ROW))
            lit = press is not None and label == "Continue"
            self.ui.button(rect, Button(label, press, key, detail, lit=lit, icon=("glyphs", glyph)))
        last = [
            Button("Settings", self._opener(SettingsScreen), "o"),
            Button("Quit", self.window.back, "q"),
        ]
        self.ui.row(Rect(room.x, room.bottom - px(40), room.width, px(40)), last)

    def _opener(self, screen: Callable[[Window], Screen]) -> Callable[[], None]:
        return partial(self.open, screen)

    def _continue_run(self, source: str) -> None:
        self.open(partial(screen_of, source))
        if isinstance(screen := self.window.screens[-1], CampaignScreen):
            screen.fight_on()

    def take(self, path: Path) -> None:
        """A pack is kept in the library, so that it is in the menu from now on."""
        source = str(path)

        def screen(window: Window) -> Screen:
            if is_campaign := names_a_campaign(source):
                read_campaign(source)
            else:
                read_scenario(source)
            kept = str(shelf.shelved(path)) if names_a_pack(path) else source
            if not is_campaign:
                return Muster(window, kept)
            shelf.remember(kept)
            return screen_of(kept, window)

        self.open(screen)


def _poster() -> Poster:
    path, trouble = saves.last_unfinished()
    fights = {path: ""} if path else {}
    for one in shelf.campaigns():
        fights |= dict.fromkeys(saving.folder_of(one.name).glob(f"fight-*{SUFFIX}"), one.source)
    for latest in sorted(fights, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with suppress(FormatError):  # the campaign's own screen reports a damaged save
            return replay_poster(latest)._replace(trouble=trouble, campaign=fights[latest])
    sheet = Line("Light decides the fight", theme.TEXT, text.HUGE, True), Line(_WELCOME)
    return Poster(sheet, Playback(Setup().load(seed=0).replay, TRUTH), trouble=trouble)
