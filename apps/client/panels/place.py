"""The ground and the light under the pointer."""

import pygame
from pygame import Rect, Surface

from ....components.content.vocabulary import DIM, LEVELS, UNSEEN
from ....components.record import Cell
from ....engine.plain_words import light_in_words
from ....engine.replay.narration import title
from ..board.lighting import NATURAL
from ..board.picture import Board
from ..ui import text, theme
from ..ui.scale import px
from ..ui.sheet import draw_sheet, note

HEIGHT = 76
_MEANINGS = (
    "As darkness, and ordinary lights fail here.",
    "Seen only from beside it, or by darkvision.",
    "Hits here miss 20% of the time.",
    "Seen from any distance.",
    "Hinders the light-sensitive.",
    "Blinds the light-blind. Shadows hide nobody.",
)
_UNSEEN = "Too dark, or out of your lines of sight.", "Lit by the sky, unless a spell darkens it."
"""Why a cell is unseen: under a dark sky, and under a lit one."""


def draw_place(surface: Surface, room: Rect, board: Board, cell: Cell | None) -> None:
    scene, glossary = board.scene, board.glossary
    level = int(scene.light[cell[1], cell[0]]) if cell else UNSEEN
    for place, color in enumerate(NATURAL):
        swatch = Rect(
            room.right - px(16 * (len(NATURAL) - place) - 3), room.y + px(4), px(13), px(13)
        )
        shade = color if place == level else theme.mix(color, theme.PANEL, 0.5)
        pygame.draw.rect(surface, shade, swatch, border_radius=3)
        if place == level:
            pygame.draw.rect(surface, theme.GOLD, swatch.inflate(4, 4), 1, 4)
    if cell is None:
        text.write(surface, "Point at a cell", theme.FAINT, topleft=room.topleft)
        return
    name = "Out of sight" if level == UNSEEN else light_in_words(LEVELS[level]).capitalize()
    text.write(surface, name, bold=True, topleft=room.topleft)
    lamps = [glossary.light(lamp.kind) for lamp in scene.lamps if lamp.at == cell]
    marked = [glossary.marked(marker.badge) for marker in scene.markers if marker.at == cell]
    thing = (*marked, *lamps, glossary.tiles[scene.rows[cell[1]][cell[0]]])[0]
    meaning = _UNSEEN[scene.moment.ambient > DIM] if level == UNSEEN else _MEANINGS[level]
    lines = note(meaning), note(f"{title(thing.name)}: {thing.text}".removesuffix(": "))
    draw_sheet(surface, lines, Rect(room.x, room.y + px(20), room.width, room.height - px(20)))
