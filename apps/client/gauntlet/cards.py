"""A hero's portrait, numbers and gear."""

from collections import Counter

from pygame import Rect

from ....engine.replay.narration import title
from ...gauntlet.figures import attacks_of, figures_of
from ...gauntlet.heroes import built, health_of, luck_of
from ...gauntlet.run import Hero, Run
from ..ui import art, text, theme
from ..ui.art import meter
from ..ui.grid import draw_tiles, tiles_height
from ..ui.scale import px
from ..ui.sheet import draw_sheet, note
from ..ui.spots import Spot
from ..ui.widgets import Ui
from .page import columns, cut_bottom, cut_top, inside
from .wording import ability_tiles

CARD = 60
_MAIN_FIGURES = ("Energy", "Armor class", "Armor", "Warding", "Constitution", "Evasion", "Speed")
_ATTACKS = (
    "An attack shows its chance to hit and its damage, against an unarmored foe in the light."
)


def draw_hero_card(ui: Ui, room: Rect, hero: Hero, ruleset: str) -> None:
    """Its figure, classes, health and luck points, off the top of the room."""
    rect, surface, creature = cut_top(room, px(CARD), 8), ui.surface, built(hero, ruleset)
    figure = art.icon("figures", hero.kind, rect.height)
    surface.blit(art.dimmed(figure) if hero.dead else figure, rect)
    x = rect.x + rect.height + px(8)
    wide, health, full = rect.right - x, health_of(hero, ruleset), creature.health.maximum
    text.write(surface, title(hero.kind), size=text.LARGE, bold=True, topleft=(x, rect.y - px(5)))
    classes = ", ".join(f"{title(name)} {tier}" for name, tier in Counter(hero.tiers).items())
    ui.write(classes, theme.MUTED, text.SMALL, width=wide, topleft=(x, rect.y + px(18)))
    color = theme.HEAL if health > full / 2 else theme.GOLD if health > full / 4 else theme.HARM
    meter(surface, Rect(x, rect.bottom - px(6), wide, px(5)), health, full, color)
    words, y = "Dead" if hero.dead else f"{health} / {full}", rect.bottom - px(15)
    text.write(surface, words, color, text.SMALL, midleft=(x, y))
    for point in range(creature.luck.points):
        clover = art.icon("glyphs", "clover", px(15))
        clover = art.tinted(clover, theme.MOVE if point < luck_of(hero, ruleset) else theme.EDGE)
        surface.blit(clover, clover.get_rect(midright=(rect.right - point * px(16), y)))


def draw_party(ui: Ui, room: Rect, run: Run) -> None:
    """Off the bottom of the room."""
    strip = cut_bottom(room, px(CARD + 20))
    for hero, rect in zip(run.heroes, columns(strip, len(run.heroes)), strict=True):
        draw_hero_card(ui, inside(ui, rect), hero, run.ruleset)


def draw_numbers(ui: Ui, room: Rect, hero: Hero, ruleset: str) -> None:
    """Its abilities and attacks, and as many of its numbers as there is room for."""
    tiles = ability_tiles(hero, ruleset)
    draw_tiles(ui, cut_top(room, tiles_height(len(tiles), room.width, 26, 2), 6), tiles, 26)
    figures = figures_of(hero, ruleset)
    labels = [label for label in dict.fromkeys((*_MAIN_FIGURES, *figures)) if label != "Health"]
    attacks = attacks_of(hero, ruleset).items()
    lines = [note(name, theme.TEXT, right=attack.shown) for name, attack in attacks]
    lines += [note(name, right=figures[name].shown) for name in labels if name in figures]
    fitting = room.height // px(text.SMALL * 1.3)
    draw_sheet(ui.surface, tuple(lines[:fitting]), room)
    ui.add(Spot(room), (note(_ATTACKS), *lines[fitting:]))
