"""Choosing a campaign: one that ships, or one of the user's own."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from ....engine import Playback
from ....engine.content.campaigns import read_campaign
from ....engine.plain_words import counted
from ... import shelf
from ...gauntlet import fights, journey, saving
from ..campaign import CampaignScreen
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.lists import draw_list
from ..ui.scale import px
from ..ui.sheet import Line, draw_sheet, note
from ..window import Window
from .lobby import Lobby, Poster


class Campaigns(Lobby):
    subtitle = "Campaigns"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._names = {one.source: one.name for one in shelf.campaigns()}
        self._source = next(iter(self._names))

    @property
    def choice(self) -> object:
        return self._source

    def make_poster(self) -> Callable[[], Poster]:
        return partial(_poster, self._source)

    def draw(self, surface: Surface) -> None:
        room, _ = self.draw_lobby(surface)
        listing = room.move_to(height=room.height - px(130))
        draw_list(self.ui, listing, self._names, self._source, partial(setattr, self, "_source"))
        words = f"Drop a pack on this window, or put your own in {shelf.library_folder()}"
        draw_sheet(surface, (note(words, gap=8),), Rect(listing.bottomleft, (room.width, px(84))))
        play = partial(self.open, partial(screen_of, self._source))
        buttons = [
            Button("Back", self.window.back, "escape"),
            Button("Play", play, "return", lit=True),
        ]
        self.ui.row(Rect(room.x, room.bottom - px(40), room.width, px(40)), buttons)


def screen_of(source: str, window: Window) -> CampaignScreen:
    return CampaignScreen(window, read_campaign(source))


def _poster(source: str) -> Poster:
    """A campaign's poster, showing its first fight as the party would see it."""
    campaign = read_campaign(source)
    about, run = counted(len(campaign.stages), "stage") + ".", saving.load(campaign)
    if run and not run.is_over:
        about += f" Your run goes on after {counted(len(run.legs), 'fight')}."
    start = journey.begin(None, 0, campaign=campaign)
    fight = fights.fight_of(journey.set_out(start, journey.roads_ahead(start)[0].name), record=True)
    sheet = (
        Line(campaign.name, theme.TEXT, text.HUGE, True),
        Line(" ".join(campaign.text.split())),
        note(about, gap=6),
    )
    return Poster(sheet, Playback(fight.replay, fight.sides[0]))
