"""The end of a skirmish: its result, what everyone did, and what can be done next."""

from collections.abc import Callable
from functools import cached_property, partial

from ....engine import TRUTH, Replay
from ....engine.plain_words import counted
from ....engine.replay.narration import describe_outcome
from ..control import saves
from ..control.match import Match
from ..panels.sharing import Sharing
from ..panels.totals import Totals, headed
from ..ui import text, theme
from ..ui.buttons import Button
from ..ui.sheet import note
from ..ui.widgets import Ui
from ..window import Screen, Window
from .loading import Loading

_REMATCH = "The same fight and the same players, with new dice."


class Ending:
    def __init__(
        self, window: Window, match: Match, play: Callable[[Window, Match], Screen] | None
    ) -> None:
        """The fight must be over. `play` makes the screen for a rematch, if there may be one."""
        fight = match.result
        assert fight and fight.outcome
        outcome = fight.outcome
        self._window, self._match, self._play = window, match, play
        self.sharing, self._totals = Sharing(), Totals(match.replay, TRUTH, match.humans[0])
        self._round = fight.round
        words = f"{describe_outcome(outcome)} The fight took {counted(fight.round, 'round')}."
        if outcome.winner is None:
            self._result = headed("A draw", words, theme.TEXT)
        elif outcome.winner not in match.humans:
            self._result = headed("Defeat", words, theme.HARM)
        else:
            whose = f" for {outcome.winner}" * (len(match.humans) > 1)
            self._result = headed(text.clipped(f"Victory{whose}", 40), words)

    @cached_property
    def _replay(self) -> Replay:
        return self._match.whole_replay()

    def draw(self, ui: Ui, footnote: str, buttons: list[Button]) -> None:
        """The ending's own buttons are inserted before the last of `buttons`."""
        if self.sharing.is_open:
            self.sharing.draw(ui, self._replay, TRUTH, self._round)
            return
        own = [Button("Share", self.sharing.toggle, "e")]
        if self._play:
            rematch = partial(self._rematch, self._play)
            own.append(Button("Rematch", rematch, "m", tip=(note(_REMATCH, theme.TEXT),)))
        below = note(footnote), note(self.sharing.news, theme.GOLD)
        self._totals.draw(ui, self._result, below, [*buttons[:-1], *own, *buttons[-1:]])

    def _rematch(self, play: Callable[[Window, Match], Screen]) -> None:
        window = self._window
        window.swap(
            Loading(window, partial(saves.again, self._match.replay), partial(play, window))
        )
