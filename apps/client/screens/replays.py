"""The list of saved fights."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from ....engine import TRUTH, Playback, Replay
from ....engine.replay.narration import describe_outcome, title
from ..control import saves
from ..control.reel import Reel, credits_of
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.lists import draw_list
from ..ui.scale import px
from ..ui.sheet import Line, note
from .lobby import Lobby, Poster


class Replays(Lobby):
    subtitle = "Replays"

    def enter(self) -> None:
        super().enter()
        self._labels: dict[Path | None, str] = {
            path: _label(path) for path in saves.saved_replays()
        }
        self._chosen = next(iter(self._labels), None)

    @property
    def choice(self) -> object:
        return (self._chosen,)

    def make_poster(self) -> Callable[[], Poster]:
        if self._chosen:
            return partial(replay_poster, self._chosen)
        return lambda: Poster((Line("No replays yet. Every fight saves one.", theme.MUTED),))

    def draw(self, surface: Surface) -> None:
        (room, _), row = self.draw_lobby(surface), px(48)
        listing = Rect(room.topleft, (room.width, room.height - 2 * row))
        draw_list(self.ui, listing, self._labels, self._chosen, self._pick)
        playback, resume = self.poster.playback, self.poster.resume
        watch = playback and partial(self.start, partial(_reel_of, playback))
        starts = [
            Button("Watch", watch, "return", lit=bool(watch)),
            Button("Continue", resume and partial(self.start, resume), "c"),
        ]
        first = Rect(room.x, listing.bottom + px(8), room.width, px(40))
        self.ui.row(first, starts)
        self.ui.button(first.move(0, row), Button("Back", self.window.back, "escape"))

    def _pick(self, path: Path | None) -> None:
        self._chosen = path


def _reel_of(playback: Playback) -> Reel:
    return Reel(playback.replay, playback.viewpoint, secret=saves.is_secret(playback.replay))


def _label(path: Path) -> str:
    stamped = re.fullmatch(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d-([^.]*).*", path.stem)
    if stamped is None:
        return path.stem
    day, hour, minute, name = stamped.groups()
    return f"{day}  {hour}:{minute}   {title(name)}"


def replay_poster(path: Path) -> Poster:
    replay = Replay.read(path)
    header, outcome, players = replay.header, replay.outcome, saves.players_of(replay)
    secret = saves.is_secret(replay)
    playback = Playback(replay, players[0] if secret else TRUTH)
    playback.seek(len(playback.beats))
    unfinished = replay.ending is not None and outcome is None
    state = "Unfinished." if unfinished else "The file is cut off."
    state = describe_outcome(outcome) if outcome else state
    credits = credits_of(header)
    hidden = secret and len(players) > 1
    sheet = (
        Line(header.scenario or "A fight", theme.TEXT, text.HUGE, True),
        Line(f"Round {playback.scene.moment.round}. {state}"),
        note(f"{header.ruleset.capitalize()} rules. {credits}", gap=6),
        note("The board is hidden, since its players share this screen." * hidden),
    )
    resume = partial(saves.resume, path) if unfinished else None
    return Poster(sheet, None if hidden else playback, resume)
