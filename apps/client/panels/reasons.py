"""What an agent weighed for a choice, where the replay has kept that."""

from pygame import Rect

from ....engine import Action, Concede, Decline, EndTurn, Move, Release, Use
from ....engine.replay.file import Chose
from ....engine.replay.narration import title
from ..ui import theme
from ..ui.scale import px
from ..ui.sheet import Sheet, draw_sheet, heading, note, typeset
from ..ui.widgets import Ui

_WIDTH, _PADDING, _MOST = 250, 10, 5


def draw_reasons(ui: Ui, over: Rect, choice: Chose, player: str) -> None:
    """Draw the panel in the top right corner of `over`."""
    sheet, padding = reasons_sheet(choice, player), px(_PADDING)
    height = min(typeset(sheet, px(_WIDTH)).height, over.height - 4 * padding)
    room = Rect(over.right - px(_WIDTH) - 2 * padding, over.top + 2 * padding, px(_WIDTH), height)
    ui.panel(room.inflate(2 * padding, 2 * padding))
    draw_sheet(ui.surface, sheet, room)


def reasons_sheet(choice: Chose, player: str) -> Sheet:
    """The choice first, then the best of the others."""
    ranked = sorted(choice.reasons, key=lambda r: (r.action != choice.action, -r.score))
    lines = [heading(f"Reasons of {player}")]
    if not ranked or ranked[0].action != choice.action:
        lines.append(note(_in_words(choice.action), theme.GOLD, gap=4))
    for reason in ranked[:_MOST]:
        color = theme.GOLD if reason.action == choice.action else theme.TEXT
        words = _in_words(reason.action)
        lines.append(note(words, color, gap=4, right=f"{reason.score:.3g}"))
        lines.append(note(reason.note))
    if more := ranked[_MOST:]:
        lines.append(note(f"and {len(more)} more", theme.FAINT, gap=4))
    return tuple(lines)


def _in_words(action: Action) -> str:
    match action:
        case Move(to, mode):
            return f"{title(mode)} to {to}"
        case Use(ability, at):
            return f"{title(ability)} at {at}" if at else title(ability)
        case Release(at):
            return f"Release at {at}"
        case EndTurn():
            return "End turn"
        case Decline():
            return "Decline"
        case Concede():
            return "Concede"
