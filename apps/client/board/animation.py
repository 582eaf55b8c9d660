"""Playing beats at a pace that the eye can follow."""

import math
from functools import lru_cache

from pygame import Vector2

from ....components import events
from ....components.events import AnyEvent
from ....components.record import Cell
from ....components.scene import Figure
from ....engine import Playback
from ....engine.replay.narration import describe, title
from ..glossary import Glossary
from ..ui import text, theme
from ..ui.theme import Color
from . import effects
from .areas import covered
from .effects import Caption, Effect, Motion, Sparks, Tidings
from .shadows import walls_of

_STRIDE, _BLOW, _READING = 0.09, 0.22, 1.1
_LETTERS_A_SECOND, _MOST_LETTERS, _LONGEST_TIDINGS = 18, 300, 10
_NUMBERS, _WOUND = text.LARGE + 4, theme.mix(theme.HARM, (255, 255, 255), 0.3)
_MISSES = {"roll": "Miss", "concealment": "Astray", "blind": "Miss", "defended": "Defended"}
_ELEMENTS: dict[Color, tuple[str, ...]] = {
    (255, 132, 48): ("fire", "ember", "flame", "burn", "cinder", "scorch"),
    (130, 210, 255): ("frost", "rime", "chill", "cold", "rain"),
    (255, 240, 130): ("lightning", "spark", "storm", "shock", "sun", "smite"),
    theme.HEAL: ("mend", "heal", "poison", "venom", "thorn"),
}
"""The colour of an ability whose name has one of these words."""


class Animator:
    """Only events that the viewpoint witnessed take time, so the pace gives nothing away."""

    def __init__(self, playback: Playback, glossary: Glossary) -> None:
        self.playback = playback
        self.effects: list[Effect] = []
        self.focus: Cell | None = None
        """Where the last event happened. It is cleared once the camera has followed it."""
        self.witnessed: list[AnyEvent] = []
        """The events that have been shown and whose sounds have yet to be played."""
        self.until: float = math.inf
        """The position at which playing stops."""
        self._glossary = glossary
        self._wait = 0.0

    @property
    def settled(self) -> bool:
        return self.playback.at_end and self._wait <= 0

    def update(self, seconds: float, speed: float, playing: bool = True) -> None:
        for effect in self.effects:
            # Words and numbers stay readable at any speed.
            is_read = isinstance(effect, Caption | Tidings)
            effect.age += seconds * (min(speed, 2) if is_read else speed)
        self.effects = [effect for effect in self.effects if effect.age < effect.seconds]
        self._wait -= seconds * speed
        end = min(self.until, len(self.playback.beats))
        while playing and self._wait <= 0 and self.playback.position < end:
            self.step()
        self._wait = max(0, self._wait)

    def step(self) -> None:
        playback = self.playback
        event = playback.beats[playback.position].event
        before = playback.scene.figures.get(event.creature) if event else None
        playback.step()
        if event is None:
            return
        self.witnessed.append(event)
        if isinstance(event, events.RoundBegan):
            self._wait += 0.2
        elif isinstance(event, events.Said):
            self._wait += self._proclaim(text.clipped(event.text, _MOST_LETTERS), theme.TEXT)
        elif isinstance(event, events.Scored):
            self._wait += self._show_point(event)
        elif figure := playback.scene.figures.get(event.creature):
            self.focus = figure.at
            self._wait += self._show(event, figure, before)

    def cue(self) -> tuple[list[Effect], float]:
        """Play the next beat for the web viewer, and return its effects and its duration."""
        self.effects, self.witnessed, self._wait = [], [], 0
        self.step()
        return self.effects, self._wait

    def seek(self, position: int) -> None:
        self.playback.seek(position)
        self.effects, self._wait = [], 0

    def skip(self) -> None:
        """Go straight to the end of all that has happened so far."""
        self.seek(len(self.playback.beats))

    def offsets(self) -> dict[int, Vector2]:
        return {e.figure: e.offset() for e in self.effects if isinstance(e, Motion)}

    def _show(self, event: AnyEvent, figure: Figure, before: Figure | None) -> float:
        """Start an event's effects, and give the time until the next beat."""
        start = self.effects.append
        match event:
            case events.TurnBegan():
                return 0.2
            case events.Moved(how="teleport") | events.Appeared():
                start(Sparks(figure.at, theme.MAGIC, -0.5, seconds=0.5))
                return 0.2
            case events.Moved():
                if before and not before.ghost:
                    start(effects.Slide(figure.id, Vector2(before.at) - figure.at, seconds=_STRIDE))
                return _STRIDE
            case events.Used():
                return self._show_use(event, figure)
            case events.Damaged():
                if event.lost:
                    start(effects.Shudder(figure.id, Vector2(1, 0), seconds=0.3))
                    start(Sparks(figure.at, _color_of(event.source, theme.HARM), seconds=0.35))
                words = f"−{event.lost}{'!' * event.critical}" if event.lost else "0"
                return self._say(figure, words, _WOUND, _NUMBERS + 6 * event.critical)
            case events.Healed():
                start(Sparks(figure.at, theme.HEAL, -0.8, seconds=0.6))
                return self._say(figure, f"+{event.gained}", theme.HEAL, _NUMBERS)
            case events.Missed():
                return self._say(figure, _MISSES[event.reason], theme.TEXT)
            case events.StatusChanged(change="gained"):
                return self._say(figure, title(event.label or event.status), theme.MAGIC)
            case events.StateChanged():
                return self._say(figure, title(event.state), theme.MUTED)
            case events.Spoke():
                return self._say(figure, f"“{event.words}”", theme.TEXT)
            case events.Stopped():
                return self._say(figure, title(event.reason), theme.GOLD)
            case events.PrizeChanged():
                rise = 0.5 if event.change == "dropped" else -0.8
                start(Sparks(figure.at, theme.GOLD, rise, seconds=0.6))
                return self._say(figure, f"{title(event.prize)} {event.change}", theme.GOLD)
            case events.TrapChanged(change="found"):
                start(Sparks(event.at, theme.GOLD, -0.5, seconds=0.6))
                return self._say(figure, f"{title(event.trap)} found", theme.GOLD)
            case events.TrapChanged():
                start(effects.Blast({event.at: 0}, theme.HARM, seconds=0.7))
                start(effects.Shudder(figure.id, Vector2(0, 1.5), seconds=0.4))
                return self._say(figure, f"{title(event.trap)}!", theme.HARM, text.LARGE) + 0.2
        return 0

    def _show_point(self, point: events.Scored) -> float:
        scene, color = self.playback.scene, self._glossary.side(point.side).color
        for goal in scene.goals:
            if goal.zone and (goal.side, goal.zone_name) == (point.side, point.zone):
                (left, top), (right, bottom) = goal.zone
                for corner in {(x, y) for x in (left, right) for y in (top, bottom)}:
                    self.effects.append(Sparks(corner, color, -0.8, seconds=0.8))
        return self._proclaim(describe(point, scene, self._glossary), color)

    def _proclaim(self, words: str, color: Color) -> float:
        """Queue a message for as long as it takes to read. The fight goes on beneath it."""
        queue = [e.seconds - e.age for e in self.effects if isinstance(e, Tidings)]
        if (delay := max(queue, default=0)) < _LONGEST_TIDINGS:  # if not, only the log shows it
            seconds = min(_LONGEST_TIDINGS, _READING + len(words) / _LETTERS_A_SECOND)
            self.effects.append(Tidings(words, color, seconds=seconds, age=-delay))
        return 0.6

    def _show_use(self, use: events.Used, user: Figure) -> float:
        at, wait, magic = use.at or user.at, 0.0, "magic" in use.tags
        aim, start = Vector2(at) - user.at, self.effects.append
        color = _color_of(use.ability, theme.MAGIC if magic else theme.GOLD)
        if {"weapon", "quiet", "speech"}.isdisjoint(use.tags):
            wait = self._say(user, title(use.ability), color, text.SMALL)
        if use.prepared:
            return wait
        if aim and ("melee" in use.tags or (aim.length() < 2 and not magic)):
            wait = _BLOW
            start(effects.Lunge(user.id, aim.normalize(), seconds=wait))
            if "melee" in use.tags:
                start(effects.Slash(user.at, at, color, seconds=wait * 0.7, age=-wait / 2))
        elif aim and (not use.area or use.area.shape == "burst"):
            wait = min(0.45, 0.14 + aim.length() / 36)
            missile = effects.Bolt if magic or use.area else effects.Arrow
            start(missile(user.at, at, color, seconds=wait))
        elif magic:
            start(Sparks(user.at, color, -0.5, seconds=0.5))
        if use.area:
            cells = covered(walls_of(self.playback.scene, self._glossary), use.area, user.at, at)
            start(effects.Blast(cells, color, seconds=0.6, age=-wait))
            wait += 0.35
        return wait

    def _say(self, figure: Figure, words: str, color: Color, size: int = text.BODY) -> float:
        for earlier in self.effects:
            if isinstance(earlier, Caption) and earlier.at == figure.at:
                earlier.row += 1
        self.effects.append(Caption(figure.at, words, color, size, seconds=_READING))
        return 0.3


@lru_cache(maxsize=256)
def _color_of(ability: str, otherwise: Color) -> Color:
    parts = ability.split("-")
    named = (c for c, words in _ELEMENTS.items() if any(p.startswith(words) for p in parts))
    return next(named, otherwise)
