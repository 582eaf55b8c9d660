"""A campaign's one screen. It holds the run, saves each choice and turns the pages."""

from collections.abc import Callable
from functools import partial

from pygame import TEXTINPUT, Event, Rect, Surface

from ....components.content.campaign import Campaign, Road
from ....engine import Encounter, FormatError, GloamError
from ...gauntlet import fights, journey, saving
from ...gauntlet.camp import has_camp
from ...gauntlet.course import course_of
from ...gauntlet.run import Run
from ...locks import Lock
from ...records import Records, Result, note_run, read_records
from ..control.match import Match
from ..panels.dialog import draw_banner, draw_dialog
from ..screens.loading import Loading
from ..screens.skirmish import Skirmish
from ..ui import own_art, text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, note
from ..window import Screen, Window
from .camp import Camp
from .crossroads import Crossroads
from .encounter import Met, Sway
from .endings import Spoils, Summary
from .history import History
from .muster import Muster
from .page import Page
from .scenery import backdrop, ground_of
from .track import draw_track

_HEADER, _MARGIN, _LARGEST = 58, 12, (1240, 720)


class CampaignScreen(Screen):
    page: Page

    def __init__(self, window: Window, campaign: Campaign) -> None:
        """Raises `GloamError` while another window has the run open."""
        super().__init__(window)
        own_art.admit(campaign.pictures)
        self._campaign, self._lock = campaign, Lock(saving.run_path(campaign), campaign.name)
        self._lock.take()
        self.run: Run | None = None
        self._last: Run | None = None
        """The saved run, while a party is chosen for the next."""
        self._unreadable, self._trouble, self._abandoning = "", "", False
        try:
            self.run = saving.load(campaign)
        except FormatError as error:
            self._unreadable = str(error)
        if self.run and not self.run.is_over:
            self._turn_to_phase(self.run)
        else:
            self._muster()

    def enter(self) -> None:
        notice, self.window.notice = self.window.notice, ""
        if self.run and self.run.phase == "fight":
            self._turn_to_phase(self.run)
            self._trouble = notice

    def leave(self) -> None:
        self._lock.release()

    def handle(self, event: Event) -> None:
        if event.type == TEXTINPUT:
            self.page.hear(event.text)

    def update(self, seconds: float) -> None:
        self.page.clock += seconds

    # From page to page.

    def _commit(self, run: Run) -> None:
        before, self.run = self.run, run
        unrecorded = self._attempt(partial(note_run, run)) if run.is_over else ""
        self._trouble = self._attempt(partial(saving.save, run)) or unrecorded
        if before is None:
            self._shelve_fight(self._last)
        if before is None and not run.tiers:  # skip a first camp that has no tiers to give
            self._look_ahead()
        elif before is None or before.phase != run.phase:
            self._turn_to_phase(run, rolling=True)

    def _attempt(self, chore: Callable[[], object]) -> str:
        """Do a chore and return its error message, if any, so play goes on when a disk fails."""
        try:
            chore()
        except GloamError as error:
            return str(error)
        return ""

    def _records(self) -> Records:
        try:
            return read_records()
        except GloamError as error:
            self._trouble = str(error)
            return Records()

    def _turn_to(self, page: Page) -> None:
        self.page, self.ui.focus = page, None

    def _turn_to_phase(self, run: Run, *, rolling: bool = False) -> None:
        if run.phase == "camp" and not has_camp(run):
            self._look_ahead()
        elif run.phase == "camp":
            self._turn_to(Camp(run, self._commit, self._look_ahead))
        elif run.phase == "fight":
            begun = not rolling and saving.fight_path(run).exists()
            self._turn_to(Met(run, self.fight_on, begun=begun))
        elif run.phase == "spoils":
            self._turn_to(Spoils(run, self._commit))
        else:
            self._turn_to(Summary(run, self._records().runs_of(run.campaign), self._muster))

    def _muster(self) -> None:
        self._last, self.run, self._abandoning = self.run, None, False
        records = self._records()

        def again(result: Result) -> None:
            muster.repeat(result)
            self._turn_to(muster)

        history = History(records.runs_of(self._campaign), again, lambda: self._turn_to(muster))
        show = partial(self._turn_to, history)
        self._turn_to(muster := Muster(self._campaign, self._commit, self._last, records, show))

    def _look_ahead(self) -> None:
        assert self.run
        back = partial(self._turn_to_phase, self.run) if has_camp(self.run) else None
        self._turn_to(Crossroads(self.run, self._approach, back))

    def _approach(self, road: Road) -> None:
        assert self.run
        if journey.encounters_ahead(self.run):
            self._turn_to(Sway(self.run, road, self._commit, self._look_ahead))
        else:
            self._commit(journey.set_out(self.run, road.name))
            self.fight_on()

    def fight_on(self) -> None:
        """Open the fight that the run has come to, if any."""
        if not (run := self.run) or run.phase != "fight":
            return

        def screen_for(match: Match) -> Screen:
            return Skirmish(self.window, match, then=partial(self._settle, run))

        self.window.push(Loading(self.window, partial(_match_of, run), screen_for))

    def _settle(self, run: Run, fight: Encounter) -> None:
        self._commit(journey.settle(run, fight))
        self._shelve_fight(run)

    def _shelve_fight(self, run: Run | None) -> None:
        if run and not self._trouble:  # if saving failed, the old save still needs the fight's file
            self._trouble = self._attempt(partial(saving.shelve_fight, run))

    # Drawing.

    def draw(self, surface: Surface) -> None:
        run, screen = self.run, surface.get_rect()
        course, present = course_of(self._campaign, run)
        _, road = course[present % len(course) if run else len(course) // 3]
        surface.blit(backdrop(screen.size, road.ambient, ground_of(road, self._campaign)))
        header = Rect(0, 0, screen.width, px(_HEADER))
        below = Rect(0, header.bottom, screen.width, screen.height - header.bottom)
        room = below.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN))
        room = Rect(0, 0, *map(min, room.size, map(px, _LARGEST))).move_to(center=room.center)
        self.page.draw(self.ui, room)
        self._draw_header(header)
        self.page.draw_over(self.ui)
        if self._trouble:
            draw_banner(self.ui, self._trouble, below)
        if self._unreadable:
            self._draw_unreadable()
        elif self._abandoning:
            self._draw_abandoning()

    def _draw_header(self, bar: Rect) -> None:
        self.ui.bar(bar)
        room = bar.inflate(-2 * px(_MARGIN + 4), -px(24))
        track = Rect(0, 0, min(px(700), room.width - px(370)), bar.height)
        name, wide = self._campaign.name, (room.width - track.width) // 2 - px(30)
        self.ui.write(name, theme.GOLD, text.LARGE, True, width=wide, midleft=room.midleft)
        draw_track(self.ui, track.move_to(centerx=bar.centerx - px(25)), self._campaign, self.run)
        playing = self.run is not None and not self.run.is_over
        seed = f" Its seed is {self.run.seed}." if self.run else ""
        tip = (note(f"The run is saved after every choice.{seed}", theme.TEXT),)
        buttons = [
            Button("Abandon", self._toggle_abandoning if playing else None),
            Button("Leave", self.window.back, "q", tip=tip),
        ]
        self.ui.row(Rect(0, 0, px(190), room.height).move_to(topright=room.topright), buttons)
        self.ui.keys.setdefault("escape", self.window.back)

    def _toggle_abandoning(self) -> None:
        self._abandoning = not self._abandoning

    def _draw_abandoning(self) -> None:
        body = (Line("This run is replaced once you begin another."),)
        buttons = [
            Button("Keep playing", self._toggle_abandoning, "escape", lit=True),
            Button("Choose a new party", self._muster),
        ]
        draw_dialog(self.ui, "Abandon the run?", body, buttons)

    def _draw_unreadable(self) -> None:
        body = Line(self._unreadable), note("To start anew, it is kept under another name.", gap=10)
        buttons = [
            Button("Leave", self.window.back, "escape", lit=True),
            Button("Set it aside", self._set_aside),
        ]
        draw_dialog(self.ui, "The saved run cannot be read", body, buttons, theme.HARM)

    def _set_aside(self) -> None:
        try:
            self._trouble = f"Kept as {saving.set_aside(saving.run_path(self._campaign))}"
            self._unreadable = ""
        except GloamError as error:
            self._unreadable = str(error)


def _match_of(run: Run) -> Match:
    """Resume the saved fight or start a new one. An unreadable save is set aside and reported."""
    path = saving.fight_path(run)
    if not path.exists():
        return Match(fight := fights.fight_of(run, record=True), fights.foes_of(run, fight), path)
    try:
        return Match.resume(path, partial(fights.foes_of, run))
    except FormatError as error:
        kept = saving.set_aside(path).name
        reason = str(error).removeprefix(f"{path}: ")
        raise FormatError(f"The fight starts anew. Its save is kept as {kept}: {reason}") from None
