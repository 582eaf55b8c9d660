"""The camp: whatever is picked, each hero's column shows what it would do for that hero."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from pygame import Rect

from ....components.content.kinds import Item
from ....components.content.rulebook import LightKind
from ....engine.replay.narration import title
from ...gauntlet import camp, figures, options
from ...gauntlet.journey import finds, roads_ahead
from ...gauntlet.options import Option, tried
from ...gauntlet.run import Run
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.grid import Tile, draw_tiles, tiles_height
from ..ui.scale import px
from ..ui.sheet import Sheet, heading, note
from ..ui.spots import Press
from ..ui.widgets import Ui
from .cards import draw_hero_card, draw_numbers
from .offers import draw_offers, draw_tiers
from .page import Commit, Page, columns, cut_bottom, cut_top, draw_footer, inside
from .scenery import draw_campfire
from .wording import about_refusal, item_tile, lasting

_COLUMNS, _SCENE = 450, 90
"""The height of the heroes' columns, and the least spare height that gets a campfire picture."""


class Pick(NamedTuple):
    item: str = ""
    """Empty when the pick is a new tier."""
    owner: int | None = None
    """The hero who has the item, or None if it is in the pack."""


class Camp(Page):
    def __init__(self, run: Run, commit: Commit, onward: Press) -> None:
        self._run, self._commit, self._onward = run, commit, onward
        self._earlier: list[Run] = []
        self._pick = self._next_pick()

    def _next_pick(self) -> Pick | None:
        """A tier if there is one to give, or else a find from the last fight still in the pack."""
        run = self._run
        found = finds(run.legs[-1]) if run.legs else []
        return Pick() if run.tiers else next((Pick(n) for n in found if n in run.pack), None)

    def _choose(self, run: Run) -> None:
        self._earlier.append(self._run)
        self._show(run)

    def _undo(self) -> None:
        self._show(self._earlier.pop())

    def _show(self, run: Run) -> None:
        self._run = run
        self._pick = self._next_pick()
        self._commit(run)

    def _toggle(self, pick: Pick) -> None:
        self._pick = None if pick == self._pick else pick

    def draw(self, ui: Ui, room: Rect) -> None:
        run, whole = self._run, room.copy()
        cut_bottom(room, px(42))
        self._draw_pack(ui, inside(ui, cut_bottom(room, px(60))))
        if (spare := room.height - px(_COLUMNS)) >= px(_SCENE):
            draw_campfire(ui.surface, cut_top(room, spare), run, self.clock)
        for who, rect in enumerate(columns(room, len(run.heroes))):
            self._draw_hero(ui, inside(ui, rect), who)
        draw_footer(ui, whole, self._buttons(), self._hint())
        if self._pick is not None:
            ui.keys["escape"] = partial(self._toggle, self._pick)
        else:
            ui.keys["return"] = self._onward

    def _buttons(self) -> list[Button]:
        run, rested = self._run, tried("", camp.rest, self._run)
        rest = partial(self._choose, rested.after) if rested.after else None
        tip = (note("Restores all health, energy and luck, and brings back the dead.", theme.TEXT),)
        tip += (about_refusal(rested.refusal, run.setting),) if rested.refusal else ()
        train = partial(self._toggle, Pick()) if run.tiers else None
        onward = "Choose a road" if len(roads_ahead(run)) > 1 else "Go on"
        has_rests = any(level.rests for level in run.campaign.difficulties) or run.rests > 0
        return [
            Button("Undo", self._undo if self._earlier else None, "u"),
            *[Button("Rest", rest, "r", f"{run.rests} left", tip)] * has_rests,
            Button("New tier", train, "t", f"{run.tiers} to give", lit=self._pick == Pick()),
            Button(onward, self._onward, "n", lit=self._pick is None),
        ]

    def _hint(self) -> Sheet:
        if self._pick is None:
            return (note("Pick any item to see what it would do for each hero.", theme.TEXT),)
        if not self._pick.item:
            return heading("A new tier", theme.GOLD), note(
                "Give it to any hero, in any class.", theme.TEXT
            )
        item = self._run.setting.entry(Item, self._pick.item)
        return heading(title(item.name), theme.GOLD), note(lasting(item) or item.text, theme.TEXT)

    def _draw_pack(self, ui: Ui, room: Rect) -> None:
        text.write(ui.surface, "Pack", theme.MUTED, bold=True, midleft=room.midleft)
        room.update(room.x + px(48), room.y, room.width - px(48), room.height)
        if not self._run.pack:
            text.write(ui.surface, "Empty. Victories fill it.", theme.FAINT, midleft=room.midleft)
        tiles = [
            self._tile(Pick(name))._replace(corner=str(count) * (count > 1))
            for name, count in Counter(self._run.pack).items()
        ]
        draw_tiles(ui, room, tiles, 40)

    def _tile(self, pick: Pick) -> Tile:
        press = partial(self._toggle, pick)
        return item_tile(pick.item, self._run.setting)._replace(press=press, lit=pick == self._pick)

    def _draw_hero(self, ui: Ui, room: Rect, who: int) -> None:
        run, hero = self._run, self._run.heroes[who]
        draw_hero_card(ui, room, hero, run.setting)
        strip = cut_top(room, px(26), 8)
        self._draw_light(ui, strip, who)
        attuned = "Attuned {} / {}".format(*figures.attunement_of(hero, run.setting))
        text.write(ui.surface, attuned, theme.MUTED, text.SMALL, midright=strip.midright)
        idle = figures.idle(hero, run.setting)
        gear = [self._tile(Pick(name, who))._replace(dim=name in idle) for name in hero.items]
        most = max(len(other.items) for other in run.heroes)
        draw_tiles(ui, cut_top(room, tiles_height(most, room.width, 32, 2), 8), gear, 32)
        ui.surface.fill(theme.EDGE, cut_top(room, 1, 8))
        if self._pick == Pick():
            draw_tiers(ui, room, run, who, self._choose)
        elif self._pick and (offers := self._offers(self._pick, who)):
            draw_offers(ui, room, run, who, offers, self._choose)
        else:
            draw_numbers(ui, room, hero, run.setting)

    def _offers(self, pick: Pick, who: int) -> list[Option]:
        if pick.owner == who:
            return options.for_own_item(self._run, who, pick.item)
        if pick.owner is None:
            return options.for_pack_item(self._run, who, pick.item)
        handed = tried("", camp.take_off, self._run, pick.owner, pick.item).after
        return options.for_pack_item(handed, who, pick.item) if handed else []

    def _draw_light(self, ui: Ui, strip: Rect, who: int) -> None:
        run, hero = self._run, self._run.heroes[who]
        lights = ["", *camp.lights_at_hand(run)]
        following = dict(zip(lights, [*lights[1:], ""], strict=True)).get(hero.light, "")
        after = tried("", camp.carry, run, who, following).after
        tip = [note("Press for the next light. Whoever holds one can be seen.", theme.TEXT)]
        tip += [
            note(f"{title(n)}: {run.setting.entry(LightKind, n).text}", gap=4) for n in lights[1:]
        ]
        button = Button(
            title(hero.light or "no light"),
            partial(self._choose, after) if after else None,
            tip=tuple(tip),
            icon=("lights", hero.light or "torch-out"),
        )
        ui.button(Rect(strip.topleft, (px(108), strip.height)), button)
