"""One creature: what the scene shows of it and, in a live fight, what the view adds."""

import re
from collections.abc import Iterator
from typing import get_args

from pygame import Rect

from ....components.content.vocabulary import MODES, Resistance
from ....components.creature import ON_MAP
from ....components.scene import Badge, Figure
from ....engine import Creature, View
from ....engine.content.wording import status_in_words
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ....engine.rules import bonus, darkvision, prepared_by
from ..control.wording import ability_sheet, item_sheet
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.art import box, meter
from ..ui.grid import Tile, draw_tiles, tiles_height
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, draw_sheet, heading, note, typeset
from ..ui.spots import Spot
from ..ui.widgets import Ui

_PORTRAIT, _ICON, _MOST_ROWS = 56, 27, 3


def draw_card(ui: Ui, room: Rect, figure: Figure, view: View | None, glossary: Glossary) -> int:
    """Returns the y at which the card ends."""
    y = _draw_head(ui, room, figure, glossary) + px(4)
    creature = view.creature_at(figure.at) if view and not figure.ghost else None
    lines, numbers = list(card_lines(figure, glossary, view)), ()

    def add(sheet: Sheet, tip: Sheet = ()) -> None:
        nonlocal y
        top, y = y, draw_sheet(ui.surface, sheet, Rect(room.x, y, room.width, room.bottom - y))
        if tip and y > top:
            ui.add(Spot(Rect(room.x, top, room.width, y - top), sheet[0].words), tip)

    whole = y + sum(typeset((line,), room.width).height for line, _ in lines)
    for line, tip in lines:
        add((line,), tip)
    if view and creature:
        kit, numbers, y = list(_kit(creature, view, glossary)), tuple(_numbers(creature)), y + px(4)
        high = min(tiles_height(len(kit), room.width, _ICON, _MOST_ROWS), room.bottom - y)
        draw_tiles(ui, Rect(room.x, y, room.width, high), kit, _ICON)
        y += high * bool(kit)
        whole = y + typeset(numbers, room.width).height
        add(numbers)
    if whole > room.bottom:  # a card that does not fit is shown whole in the portrait's tooltip
        portrait = Rect(room.topleft, (px(_PORTRAIT), px(_PORTRAIT)))
        badge = Rect(0, 0, px(18), px(16)).move_to(bottomright=portrait.bottomright)
        box(ui.surface, badge, theme.EMBER, theme.GOLD, 3)
        text.write(ui.surface, "+", theme.GOLD, bold=True, center=badge.center)
        ui.add(Spot(portrait, "Card"), (*(line for line, _ in lines), *numbers))
    return y


def card_lines(
    figure: Figure, glossary: Glossary, view: View | None = None
) -> Iterator[tuple[Line, Sheet]]:
    """Lines for a figure's condition, statuses and light, each with any tip that explains it."""
    yield from ((line, ()) for line in _condition(figure))
    for badge in figure.badges:
        line, rule = _badge(badge, glossary), glossary.status(badge.status).text
        rule = rule or glossary.marked(badge).text
        if view and badge.status in view.rules.statuses:
            rule = status_in_words(view.rules.statuses[badge.status])
        rule = f"{rule} P is {badge.potency}." if re.search(r"\bP\b", rule) else rule
        yield line, (heading(line.words, theme.GOLD, line.right), note(rule, theme.TEXT))
    if figure.light:
        name, state = title(figure.light), "lit" if figure.lit else "out"
        tip = heading(name, theme.GOLD), note(glossary.light(figure.light).text, theme.TEXT)
        look = art.chosen("lights", glossary.light(figure.light).look, figure.light)
        yield Line(name, right=state, icon=("lights", look), gap=2), tip


def _draw_head(ui: Ui, room: Rect, figure: Figure, glossary: Glossary) -> int:
    surface, side = ui.surface, glossary.side(figure.serves)
    frame = Rect(room.topleft, (px(_PORTRAIT), px(_PORTRAIT)))
    box(surface, frame, theme.mix(theme.PANEL, side.color, 0.2), theme.EDGE)
    surface.blit(art.icon("figures", figure.look, frame.width - 4), frame.move(2, 2))
    x, y, width = frame.right + px(12), room.y + px(34), room.right - frame.right - px(12)
    name, top = figure.name or "Someone", (x, room.y - px(2))
    ui.write(name, size=text.LARGE, bold=True, width=width, topleft=top)
    if figure.kind:
        health = f"{figure.health} / {figure.max_health}"
        rest = width - text.write(surface, health, midright=(room.right, y)).width - px(24)
        emblem = art.emblem(side, px(11))
        surface.blit(emblem, emblem.get_rect(midleft=(x, y)))
        ui.write(title(figure.side), side.color, width=rest, midleft=(x + px(16), y))
        bar = Rect(x, frame.bottom - px(8), width, px(6))
        meter(surface, bar, figure.health, figure.max_health, side.color)
    return frame.bottom


def _kit(owner: Creature, view: View, glossary: Glossary) -> Iterator[Tile]:
    for ability in owner.profile.abilities:
        yield Tile("", ability, ability_sheet(view.rules, ability, owner))
    for item in map(glossary.item, owner.profile.items):
        yield Tile("", item, item_sheet(item, owner))


def _condition(figure: Figure) -> Iterator[Line]:
    if figure.ghost and figure.state in ON_MAP:
        known = "Out of sight. This is how it was last seen." if figure.kind else "Heard, not seen."
        yield note(known, theme.GOLD, gap=4)
    if figure.state != "conscious":
        yield note(f"{title(figure.state)}.", theme.HARM, gap=4)
    if figure.serves != figure.side:
        yield note(f"Serves {figure.serves}.", theme.MAGIC, gap=4)
    if figure.concentrating:
        yield note(f"Concentrating on {title(figure.concentrating).lower()}.", theme.MAGIC, gap=4)


def _badge(badge: Badge, glossary: Glossary) -> Line:
    name = title(badge.label or badge.status) + (f" ×{badge.amount}" if badge.amount > 1 else "")
    turns = counted(badge.turns, "turn") if badge.turns else ""
    return Line(name, theme.GOLD, right=turns, icon=glossary.badge(badge.status), gap=2)


def _numbers(creature: Creature) -> Iterator[Line]:
    profile, energy = creature.profile, creature.energy
    resistances = [
        f"{title(name)} {getattr(profile.resistances, name) + bonus(creature, name)}"
        for name in get_args(Resistance)
    ]
    yield note(" · ".join(resistances), theme.TEXT, gap=6)
    numbers = {
        **dict(zip(MODES, creature.statuses.speeds, strict=True)),
        "energy": energy.maximum and f"{energy.current}/{energy.maximum}",
        "armor": creature.armor.physical,
        "magical armor": creature.armor.magical,
        "luck": creature.luck.points,
        "darkvision": darkvision(creature),
    }
    yield note(" · ".join(f"{title(k)} {n}" for k, n in numbers.items() if n), theme.TEXT)
    lists = {
        "Prepared": prepared_by(creature),
        "Weak to": profile.weak_to,
        "Resists": profile.resistant_to,
        "Half damage from": profile.half_from,
        "Immune to": profile.unharmed_by + profile.immune_to,
        "Traits": profile.flags + ("dies at 0 health",) * (not profile.death_saves),
    }
    for label, names in lists.items():
        if names:
            yield note(f"{label}: {', '.join(names).replace('-', ' ')}", gap=2)
