"""A replay's length, marked with its rounds and knock-outs."""

from collections.abc import Callable

import pygame
from pygame import Rect

from ....components import events
from ....engine import Playback
from ..ui import art, text, theme
from ..ui.widgets import Spot, Ui, meter

_LABEL_WIDTH = 26


class Timeline:
    def __init__(self, playback: Playback) -> None:
        self._playback, self._read = playback, 0
        self.rounds: list[tuple[int, int]] = []
        """The position at which each round has begun, and its number."""
        self._falls: list[int] = []

    def draw(self, ui: Ui, room: Rect, seek: Callable[[int], None]) -> None:
        playback, surface = self._playback, ui.surface
        self._catch_up()
        length, track = max(1, self._read), Rect(room.x + 8, room.bottom - 10, room.width - 16, 5)

        def x_of(position: int) -> int:
            return track.x + position * track.width // length

        ui.add(
            Spot(
                room, "Timeline", drag=lambda at: seek(round((at[0] - track.x) / track.w * length))
            )
        )
        meter(surface, track, playback.position / length, theme.GOLD)
        labelled = -_LABEL_WIDTH
        for position, number in self.rounds:
            x = x_of(position)
            pygame.draw.line(surface, theme.MUTED, (x, track.top - 4), (x, track.bottom))
            if x - labelled >= _LABEL_WIDTH:
                labelled = x
                text.write(
                    surface, f"{number}", theme.MUTED, text.SMALL, midbottom=(x, track.top - 4)
                )
        fall = art.polygon(11, 4, theme.NIGHT, theme.HARM)
        for position in self._falls:
            surface.blit(fall, fall.get_rect(center=(x_of(position), track.centery)))
        pygame.draw.aacircle(surface, theme.TEXT, (x_of(playback.position), track.centery), 7)

    def _catch_up(self) -> None:
        for _, event in self._playback.beats[self._read :]:
            self._read += 1
            if isinstance(event, events.RoundBegan):
                self.rounds.append((self._read, event.round))
            elif isinstance(event, events.StateChanged) and event.state == "unconscious":
                self._falls.append(self._read)
