"""One creature: what the scene shows of it and, in a live fight, what the view adds."""

import re
from collections.abc import Iterator
from typing import get_args

from pygame import Rect, Surface

from ....components.content.vocabulary import MODES, Resistance
from ....components.scene import Badge, Figure
from ....engine import Creature
from ....engine.replay.narration import title
from ....systems.stats import bonus, darkvision
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.sheet import Line, draw_sheet, note
from ..ui.widgets import box, meter

_PORTRAIT = 60


def draw_card(
    surface: Surface, room: Rect, figure: Figure, creature: Creature | None, glossary: Glossary
) -> int:
    """Gives the y at which it ends."""
    side, frame = glossary.side(figure.serves), Rect(room.topleft, (_PORTRAIT, _PORTRAIT))
    box(surface, frame, theme.mix(theme.PANEL, side.color, 0.2), theme.EDGE)
    surface.blit(art.icon("figures", figure.look, _PORTRAIT - 4), frame.move(2, 2))
    x, width = frame.right + 12, room.width - _PORTRAIT - 12
    name = figure.name or "Someone"
    text.write(surface, name, size=text.LARGE, bold=True, width=width, topleft=(x, room.y - 2))
    if figure.kind:
        y = room.y + 36
        health = text.write(
            surface, f"{figure.health} / {figure.max_health}", midright=(room.right, y)
        )
        emblem = art.emblem(side, 11)
        surface.blit(emblem, emblem.get_rect(midleft=(x, y)))
        rest = width - health.width - 24
        text.write(surface, f"Side: {figure.side}", side.color, width=rest, midleft=(x + 16, y))
        share = figure.health / max(1, figure.max_health)
        meter(surface, Rect(x, frame.bottom - 8, width, 6), share, side.color)
    lines = (*_condition(figure, glossary), *(_numbers(creature) if creature else ()))
    below = Rect(room.x, frame.bottom + 4, room.width, room.height - _PORTRAIT - 4)
    return draw_sheet(surface, lines, below)


def _condition(figure: Figure, glossary: Glossary) -> Iterator[Line]:
    if figure.ghost:
        known = "Out of sight. This is how it was last seen." if figure.kind else "Heard, not seen."
        yield note(known, theme.GOLD, gap=4)
    if figure.state != "conscious":
        yield note(f"{title(figure.state)}.", theme.HARM, gap=4)
    if figure.serves != figure.side:
        yield note(f"Serves {figure.serves}.", theme.MAGIC, gap=4)
    if figure.concentrating:
        yield note(f"Concentrating on {title(figure.concentrating).lower()}.", theme.MAGIC, gap=4)
    for badge in figure.badges:
        yield _badge(badge)
        rule = glossary.status(badge.status).text
        yield note(f"{rule} P is {badge.potency}." if re.search(r"\bP\b", rule) else rule)
    if figure.light:
        state = "lit" if figure.lit else "out"
        yield Line(title(figure.light), right=state, icon=("lights", figure.light), gap=4)


def _badge(badge: Badge) -> Line:
    name = title(badge.label or badge.status) + (f" ×{badge.amount}" if badge.amount > 1 else "")
    turns = text.counted(badge.turns, "turn") if badge.turns else ""
    return Line(name, theme.GOLD, right=turns, icon=("statuses", badge.status), gap=4)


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
        "Prepared": creature.actions.prepared,
        "Weak to": profile.weak_to,
        "Resists": profile.resistant_to,
        "Immune to": profile.immune_to,
        "Traits": profile.flags,
        "Abilities": [ability.name for ability in profile.abilities],
        "Items": profile.items,
    }
    for label, names in lists.items():
        if names:
            yield note(f"{label}: {', '.join(names).replace('-', ' ')}", gap=2)
