"""The round, and the turn order of those in sight, along the top."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from ....components.content.vocabulary import LEVELS
from ....components.scene import Figure
from ....engine.replay.naming import unnumbered
from ....engine.replay.narration import title
from ....engine.replay.scene import Scene
from ..board.picture import Board
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.art import box, meter
from ..ui.scale import px
from ..ui.spots import Spot
from ..ui.widgets import Ui
from .goals import round_in_words

_WIDEST, _NAMED, _BARE, _HEADING = 150, 92, 48, 144
"""Widths: the most and least for a chip with a name, a chip without, and the round's heading."""


def draw_order(ui: Ui, room: Rect, board: Board, pick: Callable[[Figure], object]) -> Figure | None:
    """Gives the figure under the pointer."""
    moment, figures = board.scene.moment, board.scene.figures
    (when, sky), top = moment_in_words(board.scene, board.glossary), (room.x, room.y - 2)
    ui.write(when, theme.TEXT, text.LARGE, True, width=px(_HEADING - 8), topleft=top)
    ui.write(sky, theme.MUTED, text.SMALL, width=px(_HEADING - 8), bottomleft=room.bottomleft)

    order = [figures[n] for n in moment.order if n in figures and figures[n].state == "conscious"]
    width = room.width - px(_HEADING)
    share = width // max(1, len(order))
    pitch = min(share, px(_WIDEST)) if share >= px(_NAMED) else px(_BARE)
    fitting = max(1, width // pitch)
    now = next((place for place, figure in enumerate(order) if figure.id == moment.active), 0)
    first, hovered = max(0, min(now - 1, len(order) - fitting)), None
    for place, figure in enumerate(order[first : first + fitting]):
        rect = Rect(room.x + px(_HEADING) + place * pitch, room.y, pitch - px(5), room.height)
        if ui.add(Spot(rect, press=partial(pick, figure))):
            hovered = figure
        _chip(ui, rect, figure, board, figure.id == moment.active)
    return hovered


def moment_in_words(scene: Scene, glossary: Glossary) -> tuple[str, str]:
    """The round, and the sky."""
    moment = scene.moment
    sky = ", ".join(filter(None, (LEVELS[moment.ambient % 6], "sun" * moment.sun, moment.weather)))
    return round_in_words(scene, glossary) or "Set-up", title(sky)


def _chip(ui: Ui, rect: Rect, figure: Figure, board: Board, active: bool) -> None:
    surface, side = ui.surface, board.glossary.side(figure.serves)
    box(surface, rect, *((theme.EMBER, theme.GOLD) if active else (theme.RAISED, theme.RAISED)))
    surface.blit(art.icon("figures", figure.look, px(32)), (rect.x + px(5), rect.y + px(2)))
    surface.blit(art.emblem(side, px(10)), (rect.right - px(13), rect.y + px(3)))
    bar = Rect(rect.x + px(5), rect.bottom - px(6), rect.width - px(10), px(3))
    meter(surface, bar, figure.health, figure.max_health, side.color)
    # The number stands on the portrait, since a long name is cut short and a narrow chip has none.
    if number := figure.name.removeprefix(unnumbered(figure.name)).strip()[:3]:
        image = text.rendered(number, theme.TEXT, text.SMALL, True)
        tag = image.get_rect(bottomright=(rect.x + px(38), bar.top))
        box(surface, tag.inflate(px(4), -px(2)), theme.NIGHT, theme.NIGHT, 3)
        surface.blit(image, tag)
    if rect.width > px(_BARE):
        color, at = theme.GOLD if active else theme.TEXT, (rect.x + px(42), rect.centery - 1)
        ui.write(figure.name, color, text.SMALL, width=rect.width - px(46), midleft=at)
