"""The agent behind `cmd:...`, which passes each decision to a program."""

import os
import secrets
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...components.fight import Outcome
from ...components.record import Record
from ...engine import Action, GloamError, Reason, View
from ...systems.rules import Rules
from ..base import Agent
from . import protocol
from .process import Process, ProgramError

PREFIX = "cmd:"
_MOST_SECONDS = 86_400


class Limits(Record, frozen=True):
    """The seconds that a program has."""

    decision: float = 60
    start: float = 30

    def __post_init__(self) -> None:
        for option, seconds in {"--time-limit": self.decision, "--start-limit": self.start}.items():
            if not 0 < seconds <= _MOST_SECONDS:
                raise GloamError(f"{option} must be above 0 and at most {_MOST_SECONDS} seconds")


class ProgramAgent(Agent):
    """Making one starts the program, and waits until it is ready. It plays one fight."""

    def __init__(self, command: str, seed: int | None, limits: Limits) -> None:
        super().__init__(seed)
        self._seconds = limits.decision
        self._rules_sent: Rules | None = None
        self._reasons: Sequence[Reason] = ()
        self._process = Process(_words_of(command))
        greeting = protocol.hello(secrets.randbits(63) if seed is None else seed, limits.decision)
        with self._killed_on_failure():
            protocol.read_ready(self._process.exchange(greeting, limits.start, "to get ready"))

    def choose(self, view: View) -> Action:
        question = protocol.decide(view, with_rulebook=view.rules is not self._rules_sent)
        self._rules_sent = view.rules
        with self._killed_on_failure():
            self._process.require_silence()
            line = self._process.exchange(question, self._seconds, "for a decision")
            action, self._reasons = protocol.read_answer(line, view)
        return action

    def explain(self) -> Sequence[Reason]:
        return self._reasons

    def close(self, outcome: Outcome | None = None) -> None:
        self._process.finish(protocol.end(outcome))

    @contextmanager
    def _killed_on_failure(self) -> Iterator[None]:
        """After a broken exchange, no later line could be matched to its question."""
        try:
            yield
        except BaseException:
            self._process.kill()
            raise


def _words_of(command: str) -> list[str] | str:
    if not command.strip():
        raise ProgramError(f"names no program; write it as in '{PREFIX}node my_bot.js'")
    if os.name == "nt":
        return command  # Windows splits it, and keeps the backslashes of its paths
    try:
        return shlex.split(command)
    except ValueError as error:
        raise ProgramError(f"cannot be split into words: {error}") from None
