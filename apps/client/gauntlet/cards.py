"""A hero's portrait, numbers and gear."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from ....engine.replay.narration import title
from ...gauntlet.figures import attacks_of, figures_of
from ...gauntlet.heroes import built, health_of, luck_of
from ...gauntlet.run import Hero, Run
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.sheet import Icon, Sheet, draw_sheet, drawn, note
from ..ui.spots import Press
from ..ui.widgets import Spot, Ui, meter
from .page import columns, cut_bottom, cut_top, inside, small
from .wording import about_ability

CARD = 60
_DIMMED = (110, 112, 128)
_MAIN_FIGURES = ("Energy", "Armor class", "Armor", "Warding", "Constitution", "Evasion", "Speed")
_ATTACKS = (
    "An attack shows its chance to hit and its damage, against an unarmored foe in the light."
)


class Tile(NamedTuple):
    label: str
    icon: Icon
    tip: Sheet
    press: Press | None = None
    lit: bool = False
    dim: bool = False
    corner: str = ""


def draw_tiles(ui: Ui, room: Rect, tiles: Sequence[Tile], size: int) -> Tile | None:
    """In rows, smaller if need be. Gives the one that is pointed at."""
    pitch, pointed = px(size + 4), None
    while pitch > 8 and (room.width // pitch) * ((room.height + px(4)) // pitch) < len(tiles):
        pitch -= 1
    for place, tile in enumerate(tiles):
        row, column = divmod(place, max(1, room.width // pitch))
        rect = Rect(room.x + column * pitch, room.y + row * pitch, pitch - px(4), pitch - px(4))
        hovered = ui.add(Spot(rect, tile.label, tile.press), tile.tip)
        image = drawn(tile.icon, rect.width)
        dimmed = tile.dim and art.tinted(art.greyed(image), _DIMMED)
        ui.surface.blit(dimmed or image, rect)
        if tile.lit or (hovered and tile.press):
            color = theme.GOLD if tile.lit else theme.MUTED
            pygame.draw.rect(ui.surface, color, rect.inflate(px(4), px(4)), px(2), px(7))
        if tile.corner:
            corner = rect.right - px(2), rect.bottom
            text.write(ui.surface, tile.corner, theme.TEXT, text.SMALL, True, bottomright=corner)
        pointed = tile if hovered else pointed
    return pointed


def draw_card(ui: Ui, room: Rect, hero: Hero, ruleset: str) -> None:
    """Its figure, classes, health and luck points, off the top of the room."""
    rect, surface, creature = cut_top(room, px(CARD), 8), ui.surface, built(hero, ruleset)
    figure = art.icon("figures", hero.kind, rect.height)
    surface.blit(art.tinted(art.greyed(figure), _DIMMED) if hero.dead else figure, rect)
    x = rect.x + rect.height + px(8)
    wide, health, full = rect.right - x, health_of(hero, ruleset), creature.health.maximum
    text.write(surface, title(hero.kind), size=text.LARGE, bold=True, topleft=(x, rect.y - px(5)))
    classes = ", ".join(f"{title(name)} {tier}" for name, tier in Counter(hero.tiers).items())
    text.write(surface, classes, theme.MUTED, text.SMALL, width=wide, topleft=(x, rect.y + px(18)))
    color = theme.HEAL if health > full / 2 else theme.GOLD if health > full / 4 else theme.HARM
    meter(surface, Rect(x, rect.bottom - px(6), wide, px(5)), health / full, color)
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
        draw_card(ui, inside(ui, rect), hero, run.ruleset)


def draw_numbers(ui: Ui, room: Rect, hero: Hero, ruleset: str) -> None:
    """Its abilities and attacks, and as many of its numbers as there is room for."""
    abilities = built(hero, ruleset).profile.abilities
    tiles = [Tile(title(ability.name), ability, about_ability(ability)) for ability in abilities]
    rows = 1 if len(tiles) <= room.width // px(30) else 2
    draw_tiles(ui, cut_top(room, px(30 * rows - 4), 6), tiles, 26)
    figures = figures_of(hero, ruleset)
    labels = [label for label in dict.fromkeys((*_MAIN_FIGURES, *figures)) if label != "Health"]
    lines = [small(name, right=attack.shown) for name, attack in attacks_of(hero, ruleset).items()]
    lines += [small(name, theme.MUTED, figures[name].shown) for name in labels if name in figures]
    fitting = room.height // px(text.SMALL * 1.3)
    draw_sheet(ui.surface, tuple(lines[:fitting]), room)
    ui.add(Spot(room), (note(_ATTACKS), *lines[fitting:]))
