"""A hero's portrait, numbers and gear."""

from collections import Counter

from pygame import Rect

from ....engine.replay.narration import title
from ...gauntlet.figures import attacks_of, figures_of
from ...gauntlet.heroes import built, energy_of, health_of, luck_of
from ...gauntlet.run import Hero, Run
from ...gauntlet.setting import Setting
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


def draw_hero_card(ui: Ui, room: Rect, hero: Hero, setting: Setting) -> None:
    """Draw a hero's figure, classes, health and luck in a strip cut from the top of `room`."""
    rect, surface, creature = cut_top(room, px(CARD), 8), ui.surface, built(hero, setting)
    figure = art.icon("figures", creature.identity.look, rect.height)
    surface.blit(art.dimmed(figure) if hero.dead else figure, rect)
    x = rect.x + rect.height + px(8)
    wide, health, full = rect.right - x, health_of(hero, setting), creature.health.maximum
    ui.write(hero.title, size=text.LARGE, bold=True, width=wide, topleft=(x, rect.y - px(5)))
    classes = ", ".join(f"{title(name)} {tier}" for name, tier in Counter(hero.tiers).items())
    classes = classes or title(hero.kind)
    ui.write(classes, theme.MUTED, text.SMALL, width=wide, topleft=(x, rect.y + px(18)))
    color = theme.HEAL if health > full / 2 else theme.GOLD if health > full / 4 else theme.HARM
    meter(surface, Rect(x, rect.bottom - px(6), wide, px(5)), health, full, color)
    words, y = "Dead" if hero.dead else f"{health} / {full}", rect.bottom - px(15)
    text.write(surface, words, color, text.SMALL, midleft=(x, y))
    if hero.energy_spent and not hero.dead:
        energy = f"Energy {energy_of(hero, setting)}/{creature.energy.maximum}"
        text.write(surface, energy, theme.MAGIC, text.SMALL, topright=(rect.right, rect.y + px(18)))
    for point in range(creature.luck.points):
        clover = art.icon("glyphs", "clover", px(15))
        clover = art.tinted(clover, theme.MOVE if point < luck_of(hero, setting) else theme.EDGE)
        surface.blit(clover, clover.get_rect(midright=(rect.right - point * px(16), y)))


def draw_party(ui: Ui, room: Rect, run: Run) -> None:
    """Draw the heroes' cards in a strip cut from the bottom of `room`."""
    if not run.heroes:
        return
    strip = cut_bottom(room, px(CARD + 20))
    for hero, rect in zip(run.heroes, columns(strip, len(run.heroes)), strict=True):
        draw_hero_card(ui, inside(ui, rect), hero, run.setting)


def draw_numbers(ui: Ui, room: Rect, hero: Hero, setting: Setting) -> None:
    """Draw a hero's abilities and attacks, and as many of its numbers as fit."""
    tiles = ability_tiles(hero, setting)
    draw_tiles(ui, cut_top(room, tiles_height(len(tiles), room.width, 26, 2), 6), tiles, 26)
    figures = figures_of(hero, setting)
    labels = [label for label in dict.fromkeys((*_MAIN_FIGURES, *figures)) if label != "Health"]
    attacks = attacks_of(hero, setting).items()
    lines = [note(name, theme.TEXT, right=attack.shown) for name, attack in attacks]
    lines += [note(name, right=figures[name].shown) for name in labels if name in figures]
    fitting = room.height // px(text.SMALL * 1.3)
    draw_sheet(ui.surface, tuple(lines[:fitting]), room)
    ui.add(Spot(room), (note(_ATTACKS), *lines[fitting:]))
