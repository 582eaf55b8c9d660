"""The frames of an export: the board, between a heading and a caption."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import pygame
from pygame import Rect, Surface

from ....engine import TRUTH, GloamError, Playback
from ....engine.replay.chronicle import Chronicle
from ....engine.replay.history import History
from ..board.picture import Board
from ..board.zones import Plot
from ..control.reel import side_label
from ..panels.goals import draw_goals, goals_height, round_in_words
from ..ui import art, text, theme

Rounds = tuple[int, int]
"""The first round and the last."""

FRAMES_A_SECOND = 20
_BAR, _MARGIN, _NARROWEST = 36, 14, 560
_FILM, _STILL = (960, 640), (2048, 2048)
"""The most pixels that the board takes."""
_LARGEST_CELL, _SMALLEST_MOVING_CELL = 48, 16
_LAST_LOOK = 2
"""The seconds for which a film goes on after its last beat."""


class Film:
    def __init__(
        self, playback: Playback, rounds: Rounds | None, zones: Sequence[Plot] = ()
    ) -> None:
        pygame.font.init()
        self._playback, self._chronicle = playback, Chronicle(playback)
        self._first, self._last = _span(playback, rounds)
        self._board = Board(playback)
        self._board.animator.until, self._board.other_zones = self._last, list(zones)

    def last_picture(self) -> Surface:
        self._playback.seek(self._last)
        return self._drawn(self._canvas(_STILL, smallest_cell=1))

    def frames(
        self, speed: float, progress: Callable[[float], object], flickering: bool
    ) -> Iterator[Surface]:
        """Every frame reuses one surface, so a film of any length takes the same memory."""
        board, playback, left = self._board, self._playback, _LAST_LOOK * FRAMES_A_SECOND
        playback.seek(self._first)
        canvas = self._canvas(_FILM, _SMALLEST_MOVING_CELL)
        while left:
            yield self._drawn(canvas)
            board.update(1 / FRAMES_A_SECOND, speed)
            board.clock *= flickering
            left -= playback.position == self._last
            progress((playback.position - self._first) / max(1, self._last - self._first))

    def _caption(self) -> str:
        """The latest entry of the log that tells more than whose turn it is."""
        entries = reversed(self._chronicle.read(self._playback.position))
        shown = takewhile(lambda entry: entry.position > self._first, entries)
        return next((entry.words for entry in shown if entry.tone not in ("round", "turn")), "")

    def _canvas(self, most: tuple[int, int], smallest_cell: int) -> Surface:
        """A surface for the whole map, or for a moving view if the map would be illegible."""
        camera = self._board.camera
        size = min(most[0] // camera.map.w, most[1] // camera.map.h, _LARGEST_CELL)
        width, height = most
        if size >= smallest_cell:
            camera.zoom_to(size)
            width, height = max(_NARROWEST, camera.map.w * size), camera.map.h * size
        strip = goals_height(self._board.scene) if self._board.scene.goals else 0
        # Video takes only even sizes.
        viewport = Rect(0, _BAR + strip + strip % 2, width + width % 2, height + height % 2)
        camera.frame(viewport)
        return Surface((viewport.width, viewport.bottom + _BAR))

    def _drawn(self, canvas: Surface) -> Surface:
        board, header = self._board, self._playback.replay.header
        canvas.fill(theme.NIGHT)
        board.draw(canvas)
        if board.scene.goals:
            strip = Rect(0, _BAR, canvas.width, board.camera.viewport.top - _BAR)
            canvas.fill(theme.PANEL, strip)
            draw_goals(canvas, strip, board.scene, board.glossary)
        top = Rect(_MARGIN, 0, canvas.width - 2 * _MARGIN, _BAR)
        right, bottom = top.right, top.move_to(bottom=canvas.height)
        share = top.width * 3 // 5 // len(header.sides)
        for side in reversed(header.sides):
            heraldry, name = board.glossary.side(side), side_label(header, side)
            place, room = (right, top.centery), max(1, share - 30)
            left = text.write(canvas, name, heraldry.color, width=room, midright=place).left
            canvas.blit(art.emblem(heraldry, 11), (left - 16, top.centery - 5))
            right = left - 30
        when, viewpoint = round_in_words(board.scene, board.glossary), self._playback.viewpoint
        seen = f"as {viewpoint} saw it" * (viewpoint != TRUTH)
        heading = " · ".join(filter(None, (header.scenario, when, seen)))
        text.write(canvas, heading, bold=True, width=max(1, right - top.x), midleft=top.midleft)
        text.write(canvas, self._caption(), theme.MUTED, width=bottom.width, center=bottom.center)
        return canvas


def _span(playback: Playback, rounds: Rounds | None) -> tuple[int, int]:
    """The playback positions at which `rounds` start and end."""
    history = History(playback)
    if rounds is None:
        return 0, history.length
    starts = {number: position for position, number in history.rounds}
    if rounds[0] not in starts:
        held = f"rounds {min(starts)} to {max(starts)}" if starts else "the start of no round"
        raise GloamError(f"there is no round {rounds[0]}; the replay has {held}")
    first, last = starts[rounds[0]], history.length
    if following := starts.get(rounds[1] + 1):
        # A round's number changes in a beat of its own, just before its event.
        last = following - 1 - (playback.beats[following - 2].event is None)
    return first, max(first, last)
