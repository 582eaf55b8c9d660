"""The agent that passes each decision to a program: a `cmd:` bot, or a Python bot's host."""

import os
import secrets
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ...components.fight import Outcome
from ...components.record import Record
from ...engine import Action, GloamError, Reason, View
from ...systems.rules import Rules
from ..base import Agent
from . import protocol
from .failures import ReportedError
from .process import Process

PREFIX = "cmd:"
_MOST_SECONDS = 86_400
_LEAST_MEMORY, _MOST_MEMORY = 256, 1 << 30


class Limits(Record, frozen=True):
    """The seconds and the megabytes that a program has."""

    decision: float = 60
    start: float = 30
    memory: int | None = None

    def __post_init__(self) -> None:
        for option, seconds in {"--time-limit": self.decision, "--start-limit": self.start}.items():
            if not 0 < seconds <= _MOST_SECONDS:
                raise GloamError(f"{option} must be above 0 and at most {_MOST_SECONDS} seconds")
        if self.memory is not None and not _LEAST_MEMORY <= self.memory <= _MOST_MEMORY:
            raise GloamError(f"--memory-limit must be {_LEAST_MEMORY} to {_MOST_MEMORY:,} MB")


class ProgramAgent(Agent):
    """Making one greets the program, and waits until it is ready. It plays one fight."""

    def __init__(
        self,
        process: Process,
        seed: int | None,
        limits: Limits,
        keep: Callable[[Process], None] | None = None,
    ) -> None:
        """After the fight, `keep` is given a process that can play another."""
        super().__init__(seed)
        self.process, self._seconds = process, limits.decision
        self._rules_sent: Rules | None = None
        self._reasons: Sequence[Reason] = ()
        greeting = protocol.hello(secrets.randbits(63) if seed is None else seed, limits.decision)
        with self._killed_on_failure():
            stays = protocol.read_ready(process.exchange(greeting, limits.start, "to get ready"))
        self._keep = keep if stays else None

    def choose(self, view: View) -> Action:
        question = protocol.decide(view, with_rulebook=view.rules is not self._rules_sent)
        self._rules_sent = view.rules
        with self._killed_on_failure(unless=ReportedError):
            line = self._ask(question, "for a decision")
            action, self._reasons = protocol.read_answer(line, view)
        return action

    def explain(self) -> Sequence[Reason]:
        return self._reasons

    def close(self, outcome: Outcome | None = None) -> None:
        keep, self._keep = self._keep, None
        if keep is None or not self.process.kill.alive:
            self.process.finish(protocol.end(outcome))
            return
        with self._killed_on_failure():
            protocol.read_done(self._ask(protocol.end(outcome), "to close"))
        keep(self.process)

    def _ask(self, question: bytes, purpose: str) -> bytes:
        self.process.require_silence()
        return self.process.exchange(question, self._seconds, purpose)

    @contextmanager
    def _killed_on_failure(self, unless: type | tuple[()] = ()) -> Iterator[None]:
        """After a broken exchange, no later line could be matched to its question."""
        try:
            yield
        except BaseException as error:
            if not isinstance(error, unless):
                self.process.kill()
            raise


def command_of(name: str) -> list[str] | str:
    """What a `cmd:` name runs."""
    command = name.removeprefix(PREFIX)
    if not command.strip():
        raise GloamError(f"{name} names no program; write it as in '{PREFIX}node my_bot.js'")
    if os.name == "nt":
        return command  # Windows splits it, and keeps the backslashes of its paths
    try:
        return shlex.split(command)
    except ValueError as error:
        raise GloamError(f"{name} cannot be split into words: {error}") from None
