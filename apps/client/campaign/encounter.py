"""The roll for what is met on a road: who spends luck on it, and what it brings."""

from functools import partial

from pygame import Rect

from ....components.content.campaign import Road
from ...gauntlet import journey
from ...gauntlet.run import Run
from ..ui import theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, draw_sheet, heading, note, typeset
from ..ui.spots import Press
from ..ui.widgets import Ui
from .cards import draw_party
from .crossroads import draw_road
from .page import Commit, Page, columns, cut_bottom, draw_footer, draw_title, inside
from .tables import ROLLING, about_row, draw_table


class Sway(Page):
    def __init__(self, run: Run, road: Road, commit: Commit, back: Press) -> None:
        self._run, self._road, self._commit, self._back = run, road, commit, back
        self._swaying: set[int] = set()

    def draw(self, ui: Ui, room: Rect) -> None:
        run, table = self._run, journey.encounters_ahead(self._run)
        assert table
        draw_title(ui, room, self._road.name, "A d100 decides what else is on the road.")
        roll = Button("Roll", self._roll, "return", lit=True)
        draw_footer(ui, room, [Button("Back", self._back, "escape"), roll], self._warning())
        draw_party(ui, room, run)
        left, right = columns(room, 2)
        room = inside(ui, left)
        sways = {who: journey.sway_of(hero, run.setting) for who, hero in enumerate(run.heroes)}
        shift = sum(sways[who] for who in self._swaying)
        chance = f"{journey.chance_of_better(table, shift)}% chance of a kinder row"
        words = "A point spent here adds its owner’s Luck to the roll, and is missing in the fight."
        if not any(sways.values()):
            words = "Nobody has a luck point to spend."
        sheet = heading(f"Luck {shift:+}", theme.MOVE, chance), note(words)
        buttons = [
            Button(
                f"{run.heroes[who].title} +{sway}",
                partial(self._swaying.symmetric_difference_update, {who}),
                str(who + 1),
                lit=who in self._swaying,
            )
            for who, sway in sways.items()
            if sway
        ]
        if buttons:
            ui.row(cut_bottom(room, px(36)), buttons)
        draw_sheet(ui.surface, sheet, cut_bottom(room, typeset(sheet, room.width).height))
        draw_road(ui, room, self._road, run.setting)
        draw_table(ui, right, run.setting, table, None, 0)

    def _warning(self) -> tuple[Line, ...]:
        if journey.sees_by_own_light(self._run, self._road):
            return ()
        return (note("Nobody carries a light that works there. See to it in camp.", theme.HARM),)

    def _roll(self) -> None:
        self._commit(journey.set_out(self._run, self._road.name, self._swaying))


class Met(Page):
    def __init__(self, run: Run, fight: Press, *, begun: bool) -> None:
        self._run, self._fight, self._begun = run, fight, begun
        self.clock = ROLLING * begun

    def draw(self, ui: Ui, room: Rect) -> None:
        run, leg = self._run, self._run.legs[-1]
        road, met = leg.road, journey.met_on(leg)
        settled = self.clock >= ROLLING
        draw_title(ui, room, road.name, met.text * settled)
        words = "Fight on" if self._begun else "Fight"
        draw_footer(ui, room, [Button(words, self._fight, "return", lit=True)])
        draw_party(ui, room, run)
        left, *right = columns(room, 2 if leg.encounter else 1)
        room, sheet = inside(ui, left), (Line(road.text), *about_row(met, run.setting) * settled)
        draw_sheet(ui.surface, sheet, cut_bottom(room, typeset(sheet, room.width).height))
        draw_road(ui, room, road, run.setting)
        if roll := leg.encounter:
            draw_table(ui, right[0], run.setting, roll.table, roll, self.clock)
