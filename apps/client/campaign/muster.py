"""Picking a party, a difficulty and a ruleset."""

from datetime import UTC, datetime
from functools import partial

from pygame import Rect

from ....components.content.campaign import Campaign
from ....components.content.kinds import CreatureClass, Kind
from ....components.content.rulebook import Ruleset
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ...gauntlet import journey
from ...gauntlet.figures import figures_of
from ...gauntlet.heroes import recruit
from ...gauntlet.run import Hero, Run
from ...gauntlet.setting import Setting, rulesets_of
from ...records import Records, Result
from ..ui import text, theme
from ..ui.art import box
from ..ui.buttons import Button
from ..ui.grid import draw_tiles
from ..ui.scale import px
from ..ui.sheet import draw_sheet, note, typeset
from ..ui.spots import Press, Spot
from ..ui.widgets import Ui
from .page import (
    Commit,
    Page,
    columns,
    cut_bottom,
    cut_top,
    draw_footer,
    draw_story,
    draw_title,
    inside,
)
from .scenery import draw_portrait
from .seeds import SeedField
from .wording import ability_tiles, look_of

_SHOWN = ("Armor class", "Speed", "Energy", "Luck")
_TALLEST, _WIDEST = 430, 240


class Muster(Page):
    def __init__(
        self,
        campaign: Campaign,
        commit: Commit,
        last: Run | None,
        records: Records,
        show_history: Press,
    ) -> None:
        """The page starts with the choices of the `last` run."""
        self._campaign, self._commit = campaign, commit
        self._show_history, self._seed = (
            show_history if records.runs_of(campaign) else None,
            SeedField(),
        )
        levels = [
            level.name for level in campaign.difficulties if records.has_opened(campaign, level)
        ]
        rulesets, usual = rulesets_of(campaign), campaign.usual_difficulty.name
        self._shut = {
            level.name: f"Win a run on {level.after}, or above, to open it."
            for level in campaign.difficulties
            if level.name not in levels
        }
        self._difficulty = last.difficulty if last and last.difficulty in levels else usual
        self._ruleset = last.ruleset if last else campaign.ruleset or "standard"
        self._roster = [recruit(one, self._setting) for one in campaign.heroes]
        self._is_fixed = campaign.party_size == len(self._roster)
        before = [
            hero.title for hero in (self._roster if self._is_fixed else last.heroes if last else ())
        ]
        self._party = [name for name in before if name in [hero.title for hero in self._roster]]
        self._options = {
            "_difficulty": {
                level.name: f"{level.text} {counted(level.rests, 'rest')}."
                for level in campaign.difficulties
            },
            "_ruleset": {name: self._setting.entry(Ruleset, name).text for name in rulesets},
        }

    def repeat(self, result: Result) -> None:
        """Make the choices of an earlier run, as far as they are still open."""
        self._seed.seed = result.seed
        if not self._is_fixed:
            self._party = [hero.title for hero in self._roster if hero.title in result.party]
            self._party.sort(key=result.party.index)
        for field, name in (("_difficulty", result.difficulty), ("_ruleset", result.ruleset)):
            if name in self._options[field] and not (field == "_difficulty" and name in self._shut):
                setattr(self, field, name)

    @property
    def _setting(self) -> Setting:
        return Setting(self._campaign, self._ruleset)

    def draw(self, ui: Ui, room: Rect) -> None:
        campaign, lacking = self._campaign, self._campaign.party_size - len(self._party)
        headline = campaign.name if self._is_fixed else f"Choose {campaign.party_size} heroes"
        is_brief = not self._is_fixed and len(campaign.text) < 100
        draw_title(ui, room, headline, campaign.text * is_brief)
        start = Button("Begin", None if lacking else self._begin, "return", lit=not lacking)
        buttons = [Button("History", self._show_history, "h"), start]
        if any(road.seed is None for stage in campaign.stages for road in stage.roads):
            tip = (note("Today's run: the same seed, party and level for everyone.", theme.TEXT),)
            buttons[1:1] = self._seed.button(), Button("Daily run", self._begin_daily, "d", tip=tip)
        draw_footer(
            ui, room, buttons, (note(f"Choose {lacking} more." * bool(lacking), theme.TEXT),)
        )
        self._draw_options(ui, room)
        draw_story(ui, room, campaign.text * (not is_brief))
        widest = len(self._roster) * px(_WIDEST)
        room.inflate_ip(min(0, widest - room.width), min(0, px(_TALLEST) - room.height))
        for number, hero in enumerate(self._roster):
            self._draw_hero(ui, columns(room, len(self._roster))[number], hero, str(number + 1))

    def hear(self, letters: str) -> None:
        self._seed.hear(letters)

    def draw_over(self, ui: Ui) -> None:
        self._seed.draw(ui)

    def _draw_hero(self, ui: Ui, rect: Rect, hero: Hero, key: str) -> None:
        setting, chosen = self._setting, hero.title in self._party
        is_open = not self._is_fixed and (chosen or len(self._party) < self._campaign.party_size)
        press = partial(self._toggle, hero.title) if is_open else None
        box(ui.surface, rect, theme.PANEL, theme.GOLD if chosen and press else theme.EDGE, 8)
        room = rect.inflate(-px(16), -px(16))
        portrait = cut_top(room, max(px(48), min(room.width, room.height - px(244))), 6)
        ui.add(Spot(portrait, press=press, part=True))
        glow = (150, 100, 36) if chosen else (24, 28, 48)
        draw_portrait(ui.surface, look_of(hero.kind, setting), portrait, glow)
        strip = cut_top(room, px(32), 6)
        if self._is_fixed:
            ui.write(
                hero.title, theme.GOLD, text.LARGE, True, width=strip.width, center=strip.center
            )
        else:
            ui.button(strip, Button(hero.title, press, key, lit=chosen))
        if hero.name:
            line = cut_top(room, px(16), 2)
            ui.write(title(hero.kind), theme.GOLD, text.SMALL, width=line.width, center=line.center)
        draw_tiles(ui, cut_bottom(room, px(30)), ability_tiles(hero, setting), 30)
        figures = figures_of(hero, setting)
        numbers = [note(name, right=figures[name].shown) for name in _SHOWN if name in figures]
        draw_sheet(
            ui.surface, tuple(numbers), cut_bottom(room, min(room.height, px(len(_SHOWN) * 17)))
        )
        room.height += px(8)
        about = (
            setting.entry(CreatureClass, hero.tiers[0])
            if hero.tiers
            else setting.entry(Kind, hero.kind)
        )
        if typeset(sheet := (note(about.text, theme.TEXT),), room.width).height <= room.height:
            draw_sheet(ui.surface, sheet, room)

    def _draw_options(self, ui: Ui, room: Rect) -> None:
        if not (
            open_ones := {field: about for field, about in self._options.items() if len(about) > 1}
        ):
            return
        rects = columns(cut_bottom(room, px(86)), len(open_ones))
        for rect, (field, about) in zip(rects, open_ones.items(), strict=True):
            panel, chosen = inside(ui, rect), getattr(self, field)
            buttons = [
                Button(name.capitalize(), None, tip=(note(self._shut[name], theme.TEXT),))
                if field == "_difficulty" and name in self._shut
                else Button(
                    name.capitalize(), partial(setattr, self, field, name), lit=name == chosen
                )
                for name in about
            ]
            ui.row(cut_top(panel, px(30), 3), buttons)
            draw_sheet(ui.surface, (note(about[chosen]),), panel.inflate(0, px(4)).move(0, px(2)))

    def _toggle(self, name: str) -> None:
        (self._party.remove if name in self._party else self._party.append)(name)

    def _begin(self) -> None:
        choices = self._party, self._seed.seed, self._difficulty, self._ruleset
        self._commit(journey.begin(*choices, self._campaign))

    def _begin_daily(self) -> None:
        self._commit(journey.begin_daily(self._campaign, datetime.now(UTC).date()))
