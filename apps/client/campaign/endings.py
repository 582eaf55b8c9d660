"""The pages of spoils after each fight, and the summary of the run after the last."""

from collections.abc import Iterator

from msgspec.structs import replace
from pygame import Rect

from ....components.content.campaign import AGAIN
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ...gauntlet import journey
from ...gauntlet.camp import has_camp
from ...gauntlet.course import course_of, stage_named
from ...gauntlet.run import Leg, Run
from ...gauntlet.scoring import score_of
from ...gauntlet.setting import Setting
from ...records import Result
from ..ui import art, text, theme
from ..ui.buttons import Button
from ..ui.grid import Tile, draw_tiles
from ..ui.scale import px
from ..ui.sheet import draw_sheet, heading, note, typeset
from ..ui.spots import Press
from ..ui.widgets import Ui
from .cards import CARD, draw_hero_card, draw_party
from .crossroads import draw_road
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
from .tables import ROLLING, draw_table
from .wording import item_tiles, look_of

_RECOVERED, _MOST_LEGS = ("health", "energy", "luck"), 10


class Spoils(Page):
    def __init__(self, run: Run, commit: Commit) -> None:
        self._run, self._commit = run, commit

    def draw(self, ui: Ui, room: Rect) -> None:
        run, leg = self._run, self._run.legs[-1]
        tiers = f", and earns {counted(leg.tiers, 'tier')}" * bool(leg.tiers)
        if leg.won:
            headline = "Spoils" if leg.loot or leg.gifts else "Victory"
            draw_title(ui, room, headline, f"{leg.road.name} is won{tiers}.{_par(leg)}", theme.GOLD)
        else:
            draw_title(ui, room, "Defeat", f"{leg.road.name} is lost.", theme.HARM)
        onward = "Try again" if run.stage == AGAIN else "Make camp" if has_camp(run) else "Go on"
        button = Button(onward, self._make_camp, "return", lit=True)
        is_over_par = leg.won and leg.rounds > (leg.road.par or leg.rounds) and not run.heroes
        again = [Button("Try for par", self._try_again, "a")] * is_over_par
        draw_footer(
            ui, room, [*again, button], tuple(note(words, theme.TEXT) for words in _hints(run))
        )
        draw_party(ui, room, run)
        draw_story(ui, room, leg.text)
        if not (items := item_tiles(journey.finds(leg), run.setting)) and not leg.loot:
            draw_road(ui, inside(ui, room), leg.road, run.setting)
            return
        *rects, last = columns(room, len(leg.loot) + 1)
        for roll, rect in zip(leg.loot, rects, strict=True):
            draw_table(ui, rect, run.setting, roll.table, roll, self.clock)
        found = inside(ui, last)
        head = cut_top(found, px(40), 4)
        text.write(ui.surface, "Found", size=text.LARGE, bold=True, midleft=head.midleft)
        if self.clock >= ROLLING or not leg.loot:
            _draw_finds(ui, found, items)

    def _try_again(self) -> None:
        self._commit(journey.make_camp(replace(self._run, stage=AGAIN)))

    def _make_camp(self) -> None:
        self._commit(journey.make_camp(self._run))


def _par(leg: Leg) -> str:
    par = leg.road.par
    return f" It took {counted(leg.rounds, 'round')}, and par is {par}." if par and leg.won else ""


def _hints(run: Run) -> Iterator[str]:
    campaign, leg = run.campaign, run.legs[-1]
    if luck := [f"{name} {amount:+}" for roll in leg.loot[:1] for name, amount in roll.shifts]:
        yield f"Luck adds to the loot at no cost: {', '.join(luck)}."
    if run.stage == AGAIN or not run.heroes:
        return
    if ranks := stage_named(campaign, leg.stage, len(run.legs) - 1).skills if leg.won else {}:
        gains = ", ".join(f"{title(skill)} +{count}" for skill, count in ranks.items())
        yield f"Each who fought gains {gains}."
    if campaign.recover and (kept := [one for one in _RECOVERED if one in campaign.carry]):
        yield f"The living regain {campaign.recover}% of the {' and '.join(kept)} that they lacked."


class Summary(Page):
    def __init__(self, run: Run, history: list[Result], again: Press) -> None:
        self._run, self._again, self._score = run, again, score_of(run)
        self._best = max([self._score, *(result.score for result in history)])

    def draw(self, ui: Ui, room: Rect) -> None:
        run, won = self._run, self._run.phase == "won"
        course, _ = course_of(run.campaign, run)
        totals = (
            f"{run.victories} of {counted(len(course), 'fight')} won, "
            f"{counted(sum(leg.felled for leg in run.legs), 'foe')} felled, "
            f"{counted(sum(leg.rounds for leg in run.legs), 'round')} fought."
        )
        epilogue = run.campaign.victory if won else run.campaign.defeat
        draw_title(ui, room, epilogue.name, totals, theme.GOLD if won else theme.HARM)
        terms = [title(run.difficulty)] * (len(run.campaign.difficulties) > 1)
        terms += [f"{run.ruleset} rules", f"{'the daily run of ' * run.daily}seed {run.seed}"]
        words = f"{text.sentence(', '.join(terms))} Each fight is among the replays in the menu."
        best = (
            ": your best" + f" is {self._best:,}" * (self._score < self._best) if self._best else ""
        )
        again = Button("New run", self._again, "return", lit=True)
        draw_footer(
            ui,
            room,
            [again],
            (heading(f"Score {self._score:,}{best}", theme.GOLD), note(words, theme.TEXT)),
        )
        story = "\n\n".join(filter(None, (run.legs[-1].text, epilogue.text)))
        draw_story(ui, room, story)
        if run.heroes:
            strip = cut_bottom(room, px(CARD + 20 + (32 if story else 64)))
            for hero, rect in zip(run.heroes, columns(strip, len(run.heroes)), strict=True):
                card = inside(ui, rect)
                draw_hero_card(ui, card, hero, run.setting)
                draw_tiles(ui, card, item_tiles(hero.items, run.setting), 26)
        listing = inside(ui, room)
        rows = max(1, min(_MOST_LEGS, listing.height // px(22), len(course)))
        first, pitch = max(0, len(run.legs) - rows), min(px(56), listing.height // rows)
        for number, (name, _) in enumerate(course[first : first + rows], start=first):
            line, reached = cut_top(listing, pitch, 0), number < len(run.legs)
            color, at = theme.MUTED if reached else theme.FAINT, (line.x + px(6), line.centery)
            if not reached or name != run.legs[number].road.name:
                ui.write(name, color, width=px(112) if reached else line.width, midleft=at)
            if reached:
                _draw_leg(ui, line, run.legs[number], run.setting)


def _draw_finds(ui: Ui, room: Rect, items: list[Tile]) -> None:
    pitch = min(px(96), room.height // max(1, len(items)))
    for item in items:
        line, size = cut_top(room, pitch, 0), min(px(64), pitch - px(8), room.width // 7)
        draw_tiles(ui, Rect(line.topleft, (size, size)), [item], 64)
        line.update(line.x + size + px(12), line.y - px(2), line.width - size - px(12), pitch)
        name, _, says, gives, _ = item.tip
        # Draw the fullest description that fits. The tile's tooltip has all of it.
        sheets = (name, says, gives), (name, gives._replace(gap=0)), (name, says._replace(gap=0))
        fitting = (sheet for sheet in sheets if typeset(sheet, line.width).height <= pitch)
        draw_sheet(ui.surface, next(fitting, (name,)), line)


def _draw_leg(ui: Ui, line: Rect, leg: Leg, setting: Setting) -> None:
    surface, won = ui.surface, leg.won
    size, y = max(1, min(px(44), line.height - px(4))), line.centery
    x, middle = line.x + px(6 if leg.stage == leg.road.name else 120), line.x + line.width * 0.42
    for foe in leg.road.foes[:1]:
        x = surface.blit(
            art.icon("figures", look_of(foe, setting), size), (x, y - size // 2)
        ).right + px(10)
    color = theme.TEXT if won else theme.HARM
    ui.write(leg.road.name, color, bold=True, width=max(1, int(middle - x)), midleft=(x, y))
    words = f"{'Won' if won else 'Lost'} in {counted(leg.rounds, 'round')}."
    words += f" Par is {leg.road.par}." * bool(leg.road.par)
    words += f" Died: {', '.join(leg.died)}." * bool(leg.died)
    tiles = item_tiles(journey.finds(leg), setting)
    wide = len(tiles) * (min(size, px(32)) + px(4))
    ui.write(words, theme.MUTED, width=int(line.right - wide - middle), midleft=(middle, y))
    draw_tiles(ui, Rect(line.right - wide, y - min(size, px(32)) // 2, wide, size), tiles, 32)
