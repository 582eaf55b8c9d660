"""The choice of a road: its light, its spoils, and the one foe that the party has word of."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from ....components.content.campaign import PARTY, Road
from ....components.content.rulebook import Table, Weather
from ....engine.content.faults import SCENARIO
from ....engine.content.roads import goals_on
from ....engine.plain_words import counted, light_in_words
from ....engine.replay.narration import title
from ....engine.rules import in_words
from ...gauntlet.course import course_of, stage_ahead
from ...gauntlet.journey import roads_ahead
from ...gauntlet.run import Run
from ...gauntlet.setting import Setting
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, note, typeset
from ..ui.spots import Press, Spot
from ..ui.widgets import Ui
from .cards import draw_party
from .page import Page, columns, cut_bottom, draw_footer, draw_story, draw_title, inside
from .scenery import SKIES, draw_portrait, picture_of
from .wording import look_of

_LIGHT = {
    "dim": "Shapes are hard to make out beyond your light.",
    "darkness": "You see only what you light.",
    "deeper-darkness": "Flames give nothing here. Only magical light does.",
}


class Crossroads(Page):
    def __init__(self, run: Run, take: Callable[[Road], None], back: Press | None) -> None:
        """`back` leads to the camp, if there is one."""
        self._run, self._take, self._back = run, take, back

    def draw(self, ui: Ui, room: Rect) -> None:
        run, roads = self._run, roads_ahead(self._run)
        stage = stage_ahead(run)
        course, present = course_of(run.campaign, run)
        reward = f"A victory earns {counted(stage.tiers, 'tier')}." * bool(stage.tiers)
        is_last = present == len(course) - 1
        draw_title(ui, room, stage.name, "This is the last fight." if is_last else reward)
        hint = note(f"{counted(run.tiers, 'tier')} still to give in camp.", theme.GOLD)
        buttons = [Button("Back to camp", self._back, "escape")] if self._back else []
        if len(roads) == 1:
            buttons.append(Button("Set out", partial(self._take, roads[0]), "return", lit=True))
        if buttons:
            draw_footer(ui, room, buttons, (hint,) * bool(run.tiers))
        draw_story(ui, room, stage.text)
        draw_party(ui, room, run)
        rects = columns(room, len(roads))
        high = max(typeset(_about(run, road), rects[0].width - px(20)).height for road in roads)
        for number, (road, rect) in enumerate(zip(roads, rects, strict=True), start=1):
            card, press = inside(ui, rect), partial(self._take, road)
            if len(roads) > 1:
                ui.button(cut_bottom(card, px(34)), Button("Take this road", press, str(number)))
            draw_sheet(
                ui.surface, _about(run, road), cut_bottom(card, min(high, card.height - px(30)))
            )
            ui.add(Spot(card, press=press, part=True))
            draw_road(ui, card, road, run.setting)


def draw_road(ui: Ui, rect: Rect, road: Road, setting: Setting) -> None:
    surface, rect = ui.surface, rect.move_to(height=max(2, rect.height))
    surface.blit(picture_of(rect.size, road, setting.campaign), rect)
    surface.set_clip(rect)
    size = min(rect.height * 3 // 5, px(170))
    stand = Rect(0, 0, size, size).move_to(midbottom=(rect.centerx, rect.y + rect.height * 0.93))
    glow = theme.mix((0, 0, 0), SKIES[road.ambient][1], 0.5)
    for foe in road.foes[:1]:
        draw_portrait(surface, look_of(foe, setting), stand, glow)
    surface.set_clip(None)
    pygame.draw.rect(surface, theme.EDGE, rect, 1)


def _about(run: Run, road: Road) -> Sheet:
    color, warning = (theme.HARM, "Perilous") if road.perilous else (theme.TEXT, "")
    # A stage with a scenario has one road. The page's title already shows its name, and the fight
    # opens with its text.
    is_the_stage = bool(stage_ahead(run).scenario)
    lines = [Line(road.name, color, text.LARGE, True, warning), Line(road.text)] * (
        not is_the_stage
    )
    lines.append(
        _fact(
            light_in_words(road.ambient).capitalize(),
            _LIGHT.get(road.ambient, ""),
            "lantern",
            6,
        )
    )
    if not road.lit:
        lines.append(_fact("Unseen", "You arrive with your lights out.", "douse"))
    if road.weather:
        lines.append(
            _fact(title(road.weather), run.setting.entry(Weather, road.weather).text, "rain")
        )
    for goal in goals_on(road, run.campaign.scenarios.get(road.map), SCENARIO):
        lines.append(
            _fact("Goal" if goal.side == PARTY else "Their goal", f"{in_words(goal)}.", "banner")
        )
    lines += [_fact("Loot", run.setting.entry(Table, name).text, "pouch") for name in road.loot]
    if road.par:
        lines.append(_fact("Par", counted(road.par, "round"), "hourglass"))
    return tuple(lines)


def _fact(name: str, words: str, glyph: str, gap: int = 2) -> Line:
    return note(f"{name}: {words}" if words else name, gap=gap)._replace(icon=("glyphs", glyph))
