"""The agent that passes each decision to a program."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import thread_time

from ...components.fight import Outcome
from ...components.record import Record
from ...engine import Action, GloamError, Reason, View
from ...engine.rules import Rules
from ..base import Agent
from . import protocol, questions
from .failures import ReportedError
from .process import Process

_MOST_SECONDS = 86_400
_LEAST_MEMORY, _MOST_MEMORY = 256, 1 << 30


class Limits(Record, frozen=True):
    """The seconds and the megabytes that a program has."""

    decision: float = 60
    start: float = 30
    memory: int | None = None
    game: float | None = None
    """The seconds for all of the program's decisions in one fight."""

    def __post_init__(self) -> None:
        for option, seconds in {"--time-limit": self.decision, "--start-limit": self.start}.items():
            if not 0 < seconds <= _MOST_SECONDS:
                raise GloamError(f"{option} must be above 0 and at most {_MOST_SECONDS} seconds")
        if self.game is not None and not 0 < self.game <= _MOST_SECONDS:
            raise GloamError(f"--game-limit must be up to {_MOST_SECONDS} seconds, or 0 for none")
        if self.memory is not None and not _LEAST_MEMORY <= self.memory <= _MOST_MEMORY:
            raise GloamError(f"--memory-limit must be {_LEAST_MEMORY} to {_MOST_MEMORY:,} MB")


class ProgramAgent(Agent):
    """Plays one fight. The constructor greets the program, and waits until it is ready."""

    def __init__(self, process: Process, seed: int | None, limits: Limits) -> None:
        super().__init__(seed)
        self.process, self._limits = process, limits
        self._used = 0.0
        """The seconds of the game's clock that earlier decisions took."""
        self._rules_sent: Rules | None = None
        self._reasons: Sequence[Reason] = ()
        seed = secrets.randbits(63) if seed is None else seed
        greeting = protocol.hello(seed, limits.decision, limits.game)
        with self._killed_on_failure():
            protocol.read_ready(self._exchange(greeting, limits.start, "to get ready"))

    def choose(self, view: View) -> Action:
        is_new, self._rules_sent = view.rules is not self._rules_sent, view.rules
        message, spent = protocol.decide(view, self._time_left(0), with_rulebook=is_new), 0.0
        with self._killed_on_failure(unless=ReportedError):
            while questions.is_question(line := self._ask_on_the_clock(message, spent)):
                start = thread_time()  # the time taken to reply is charged to the bot
                reply = questions.reply_to(line, view)
                spent += self.process.waited + thread_time() - start
                message = protocol.reply(reply, self._time_left(spent))
            self._used += spent + self.process.waited
            action, self._reasons = protocol.read_answer(line, view)
        return action

    def explain(self) -> Sequence[Reason]:
        return self._reasons

    def close(self, outcome: Outcome | None = None) -> None:
        self.process.finish(protocol.end(outcome))

    def _time_left(self, spent: float) -> float | None:
        return self._limits.game and max(0.0, round(self._limits.game - self._used - spent, 3))

    def _ask_on_the_clock(self, message: bytes, spent: float) -> bytes:
        """Ask within the decision's limit or the game's, whichever runs out first.

        `spent` is the time that this decision has taken so far.
        """
        decision, game = self._limits.decision, self._limits.game
        if game and game - self._used < decision:
            return self._ask(message, "for the whole game", game, self._used + spent)
        return self._ask(message, "for a decision", decision, spent)

    def _ask(self, question: bytes, purpose: str, seconds: float = 0, spent: float = 0) -> bytes:
        self.process.require_silence()
        return self._exchange(question, seconds or self._limits.decision, purpose, spent)

    def _exchange(self, question: bytes, seconds: float, purpose: str, spent: float = 0) -> bytes:
        return self.process.exchange(question, seconds, purpose, spent)

    @contextmanager
    def _killed_on_failure(self, unless: type | tuple[()] = ()) -> Iterator[None]:
        """Kill the program if an exchange fails, as later answers would be out of step."""
        try:
            yield
        except BaseException as error:
            if not isinstance(error, unless):
                self.process.kill()
            raise
