"""What is left of the turn."""

from pygame import Rect, Surface

from ....engine import Creature, View
from ....engine.replay.narration import title
from ....systems.movement.geometry import STRAIGHT
from ....systems.movement.paths import allowances, why_still
from ..control.wording import SLOTS
from ..ui import art, text, theme
from ..ui.theme import Color

_MOST_PIPS = 12


def draw_budget(surface: Surface, room: Rect, view: View, actor: Creature) -> int:
    """Gives the x at which it ends."""
    whose, y = f"{actor.name}’s turn", room.centery
    x = (
        text.write(surface, whose, theme.GOLD, bold=True, width=200, midleft=room.midleft).right
        + 22
    )
    for slot, full in SLOTS[view.rules.ruleset.turn].items():
        x = _pips(surface, x, y, slot, getattr(actor.actions, slot), full, theme.GOLD)
    if actor.energy.maximum:
        x = _pips(surface, x, y, "energy", actor.energy.current, actor.energy.maximum, theme.MAGIC)
    cells = 0 if why_still(actor) else max(0, *allowances(view.rules, actor)) // STRAIGHT
    label = "Move or run" if view.rules.budget.moves(actor) > 1 else "Move"
    x = text.write(surface, label, theme.MUTED, text.SMALL, midleft=(x, y)).right + 6
    color = theme.MOVE if cells else theme.FAINT
    return text.write(surface, f"{cells}", color, bold=True, midleft=(x, y)).right


def _pips(surface: Surface, x: int, y: int, name: str, left: int, full: int, color: Color) -> int:
    x = text.write(surface, title(name), theme.MUTED, text.SMALL, midleft=(x, y)).right + 6
    if max(left, full) > _MOST_PIPS:
        return text.write(surface, f"{left}/{full}", color, midleft=(x, y)).right + 16
    for place in range(max(left, full)):
        colors = (color, color) if place < left else (theme.FAINT, theme.PANEL)
        surface.blit(art.polygon(12, 4, *colors), (x, y - 6))
        x += 12
    return x + 16
