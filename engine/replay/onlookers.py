"""A replay has one line for all who witnessed a blow, but an onlooker may not know its cause."""

from ...components import events
from ...components.events import AnyEvent
from ...components.scene import TRUTH, AnyChange, Figure, FigureChanged
from ...systems.world.records import without_cause
from .file import Fact, Keyframe, Replay

_Caused = events.Damaged | events.Healed | events.Missed | events.StatusChanged


class Onlooker:
    """It follows a replay's facts in order, and tells each as the side's view has it (LIT-13)."""

    def __init__(self, replay: Replay, side: str) -> None:
        self._side, self._users = side, dict[str, int]()
        self._figures: dict[int, Figure] = {}
        if isinstance(first := replay.lines[0], Keyframe) and side in first.stills:
            self._figures = {figure.id: figure for figure in first.stills[side].figures}

    def told(self, fact: Fact) -> AnyEvent | AnyChange | None:
        """None for one that the side did not witness."""
        what = fact.what
        if type(what) is events.Used:
            self._users[what.ability] = what.creature
        if self._side not in fact.seen_by:
            return None
        if type(what) is FigureChanged:
            self._figures[what.figure.id] = what.figure
        elif self._side != TRUTH and isinstance(what, _Caused) and self._is_in_the_dark(what):
            return without_cause(what)
        return what

    def _is_in_the_dark(self, event: _Caused) -> bool:
        cause = getattr(event, "source", "") or getattr(event, "ability", "")
        if (user := self._users.get(cause or getattr(event, "label", ""))) is None:
            return False
        seen, victim = self._figures.get(user), self._figures.get(event.creature)
        return not ((seen and not seen.ghost) or (victim and victim.serves == self._side))
