"""Playing beats at a pace that the eye can follow."""

from pygame import Vector2

from ....components import events
from ....components.events import AnyEvent
from ....components.record import Cell
from ....components.scene import Figure
from ....engine import Playback
from ....engine.replay.narration import title
from ..ui import text, theme
from ..ui.theme import Color
from .effects import Blast, Caption, Effect, Lunge, Missile, Motion, Shudder, Slide

_STRIDE, _BLOW, _READING = 0.09, 0.22, 1.1
_MISSES = {"roll": "Miss", "concealment": "Astray", "blind": "Miss", "defended": "Defended"}


class Animator:
    """Only what the viewpoint witnessed takes time, so the pace tells nothing of the unseen."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.effects: list[Effect] = []
        self.focus: Cell | None = None
        """Where the last thing happened, until the camera has taken note."""
        self._wait = 0.0

    @property
    def settled(self) -> bool:
        return self.playback.at_end and self._wait <= 0

    def update(self, seconds: float, speed: float, playing: bool = True) -> None:
        for effect in self.effects:
            # Numbers stay readable at any speed.
            effect.age += seconds * (min(speed, 2) if isinstance(effect, Caption) else speed)
        self.effects = [effect for effect in self.effects if effect.age < effect.seconds]
        self._wait -= seconds * speed
        while playing and self._wait <= 0 and not self.playback.at_end:
            self.step()
        self._wait = max(0, self._wait)

    def step(self) -> None:
        playback = self.playback
        event = playback.beats[playback.position].event
        before = playback.scene.figures.get(event.creature) if event else None
        playback.step()
        if isinstance(event, events.RoundBegan):
            self._wait += 0.2
        elif event and (figure := playback.scene.figures.get(event.creature)):
            self.focus = figure.at
            self._wait += self._show(event, figure, before)

    def seek(self, position: int) -> None:
        self.playback.seek(position)
        self.effects, self._wait = [], 0

    def offsets(self) -> dict[int, Vector2]:
        return {e.figure: e.offset() for e in self.effects if isinstance(e, Motion)}

    def _show(self, event: AnyEvent, figure: Figure, before: Figure | None) -> float:
        """Start an event's effects, and give the time until the next beat."""
        match event:
            case events.TurnBegan():
                return 0.2
            case events.Moved():
                if before and not before.ghost and event.how != "teleport":
                    back = Vector2(before.at) - figure.at
                    self.effects.append(Slide(figure.id, back, seconds=_STRIDE))
                return _STRIDE
            case events.Used():
                return self._show_use(event, figure)
            case events.Damaged():
                self.effects.append(Shudder(figure.id, Vector2(1, 0), seconds=0.3))
                words = f"−{event.lost}{'!' * event.critical}" if event.lost else "0"
                return self._say(figure, words, theme.HARM, text.LARGE + 6 * event.critical)
            case events.Healed():
                return self._say(figure, f"+{event.gained}", theme.HEAL, text.LARGE)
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
        return 0

    def _show_use(self, use: events.Used, user: Figure) -> float:
        at, wait = use.at or user.at, 0.0
        aim = Vector2(at) - user.at
        color = theme.MAGIC if "magic" in use.tags else theme.GOLD
        if "weapon" not in use.tags and "quiet" not in use.tags and "speech" not in use.tags:
            wait = self._say(user, title(use.ability), color, text.SMALL)
        flies = not use.area or use.area.shape == "burst"
        if aim and ("melee" in use.tags or aim.length() < 2):
            wait = _BLOW
            self.effects.append(Lunge(user.id, aim.normalize(), seconds=wait))
        elif aim and flies:
            wait = min(0.45, 0.12 + aim.length() / 40)
            self.effects.append(Missile(user.at, at, color, seconds=wait))
        if use.area:
            self.effects.append(Blast(user.at, at, use.area, color, seconds=0.35, age=-wait))
            wait += 0.25
        return wait

    def _say(self, figure: Figure, words: str, color: Color, size: int = text.BODY) -> float:
        for earlier in self.effects:
            if isinstance(earlier, Caption) and earlier.at == figure.at:
                earlier.row += 1
        self.effects.append(Caption(figure.at, words, color, size, seconds=_READING))
        return 0.3
