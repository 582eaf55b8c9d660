"""What interrupts a skirmish: the pause menu, the change of players, and the end."""

from ....engine.replay.narration import title
from ..board.picture import Board
from ..control.match import Match
from ..ui import art, keys, text, theme
from ..ui.buttons import Button
from ..ui.scale import px
from ..ui.sheet import Line, note
from ..ui.spots import Press
from ..ui.theme import Heraldry
from ..ui.widgets import Ui
from .dialog import draw_dialog
from .goals import goals_sheet

_LONGEST_NAME, _LONGEST_STORY = 30, 700
"""Limits in letters, so that the goals still have room in the smallest window."""


def _controls() -> dict[str, str]:
    return {
        "Move, attack, work a door, take a prize": "Click, or arrows and Enter",
        "Pick an ability": "The key on its button, or M for more",
        "Move the party together": "P",
        "Next target": "Tab",
        "Cancel": "Right click, or Esc",
        "Undo · threats · end the turn": "U · T · Space",
        "Read the frame by keyboard": "I, then arrows and Enter",
        "Read the goals": "G",
        "Scroll the log": "Wheel, Page Up and Page Down",
        "Zoom": f"Wheel, {keys.zoom_labels()}, {keys.label_at(keys.FIT)} to fit",
        "Pan": f"Right drag, or {' '.join(map(keys.label_at, keys.PANS))}",
        "Skip animation · speed · sound · fullscreen": "X · F · V · F11",
    }


def draw_pause(
    ui: Ui, match: Match, side: str, resume: Press, settings: Press, concede: Press, leave: Press
) -> None:
    header, answers = match.replay.header, match.answers[side]
    body = (
        Line(f"{header.scenario}, {header.ruleset} rules. You play {side}.", theme.MUTED),
        *(Line(what, right=how, gap=5) for what, how in _controls().items()),
        note("The fight is saved after every decision. Continue it from the menu.", gap=12),
    )
    tip = (note("Forget every “always” and “never”.", theme.TEXT),)
    can_concede = match.view is not None and match.view.side == side
    wait = () if can_concede else (note("A side concedes at one of its own decisions."),)
    buttons = [
        Button("Resume", resume, "escape", lit=True),
        Button("Ask me again", answers.forget if answers else None, tip=tip),
        Button("Settings", settings),
        Button("Concede", concede if can_concede else None, tip=wait),
        Button("Leave", leave, "q"),
    ]
    draw_dialog(ui, "Paused", body, buttons)


def draw_briefing(ui: Ui, board: Board, close: Press) -> None:
    header, side = board.playback.replay.header, board.playback.viewpoint
    body = (
        Line(text.clipped(header.text, _LONGEST_STORY), gap=2),
        note(f"You play {side}.", board.glossary.side(side).color, gap=8),
        *goals_sheet(board.scene, board.glossary),
    )
    name = text.clipped(header.scenario, _LONGEST_NAME)
    draw_dialog(ui, name, body, [Button("To the fight", close, "return", lit=True)])
    ui.keys |= dict.fromkeys(("escape", "g"), close)


def draw_conceding(ui: Ui, side: str, ends_run: bool, back: Press, concede: Press) -> None:
    body = (
        Line(f"The fight is lost for {side}, and that cannot be taken back."),
        Line("It counts as a defeat in your run." * ends_run, theme.HARM, gap=6),
    )
    buttons = [Button("Fight on", back, "escape", lit=True), Button("Give up", concede)]
    draw_dialog(ui, "Concede?", body, buttons, theme.HARM)


def draw_curtain(ui: Ui, side: str, heraldry: Heraldry, ready: Press, leave: Press) -> None:
    """Draw the screen that hides the board between players. It tells only who is next."""
    ui.steering, middle = True, ui.surface.get_rect().move(0, -px(40))
    x, y = middle.center
    emblem = art.emblem(heraldry, px(72))
    ui.surface.blit(emblem, emblem.get_rect(midbottom=(x, y - px(40))))
    words = f"Over to {title(side)}"
    ui.write(words, heraldry.color, text.HUGE, True, width=middle.width, center=(x, y))
    text.write(ui.surface, "Everyone else, look away.", theme.MUTED, center=(x, y + px(40)))
    row = middle.move_to(size=(px(360), px(44))).move_to(midtop=(x, y + px(80)))
    ui.row(row, [Button("Show the board", ready, "return", lit=True), Button("Leave", leave, "q")])


def draw_stopped(ui: Ui, match: Match, footnote: str, buttons: list[Button]) -> None:
    """Draw the dialog that replaces the ending when an agent has failed."""
    words = f"{text.sentence(match.failure)} It can be continued from the menu."
    body = Line(words), note(footnote, gap=10)
    draw_dialog(ui, "The fight has stopped", body, buttons, theme.HARM)
