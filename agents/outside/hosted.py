"""The agent that passes each decision to a Python bot in a process of its own: see `host.py`."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...components.fight import Outcome
from ...engine import Reason
from . import protocol
from .failures import ReportedError
from .process import Process
from .program import Limits, ProgramAgent


class HostedAgent(ProgramAgent):
    """A host speaks the bot protocol with two additions. It answers `explain` and `end`, and it
    ends each line with a tab and the files that the bot has opened."""

    def __init__(
        self, process: Process, seed: int | None, limits: Limits, keep: Callable[[Process], None]
    ) -> None:
        """After the fight, `keep` is given the process."""
        self.opened: set[tuple[str, bool]] = set()
        """The path of each file that the bot opened, and whether the bot wrote to it."""
        self._keep, self._closed = keep, False
        super().__init__(process, seed, limits)

    def explain(self) -> Sequence[Reason]:
        with self._killed_on_failure(unless=ReportedError):
            return protocol.read_reasons(self._ask(protocol.explain(), "to explain itself"))

    def close(self, outcome: Outcome | None = None) -> None:
        if self._closed or not self.process.kill.alive:
            return
        with self._killed_on_failure():
            protocol.read_done(self._ask(protocol.end(outcome), "to close"))
        self._closed = True
        self._keep(self.process)

    def _ask(self, question: bytes, purpose: str, seconds: float = 0, spent: float = 0) -> bytes:
        if self._closed:  # its process may be playing for another agent by now
            raise ReportedError("has ended: a bot in a process of its own plays only one fight")
        return super()._ask(question, purpose, seconds, spent)

    def _exchange(self, question: bytes, seconds: float, purpose: str, spent: float = 0) -> bytes:
        answer, _, opened = super()._exchange(question, seconds, purpose, spent).partition(b"\t")
        with suppress(ValueError):  # a truncated line is reported when the answer is read
            self.opened.update(map(tuple, json.loads(opened)))
        return answer
