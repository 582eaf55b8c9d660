"""One side of a game: its agent, its clock, and its failure if it has one."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, thread_time

from ...agents import Agent, Limits
from ...agents.base import start_clock
from ...agents.outside.failures import ProgramError
from ...agents.outside.hosted import HostedAgent
from ...agents.outside.program import ProgramAgent
from ...agents.running import illegal
from ...engine import Action, View
from .result import Seat

_INSTANT = 0.02
"""The least seconds between routine readings of the CPU clock, which slow a busy machine."""


class Player:
    """One side's agent. Only a ProgramError is its failure; other errors are faults in Gloam."""

    def __init__(self, side: str, place: int) -> None:
        self.side, self.place = side, place
        self.agent: Agent | None = None
        self.failure: ProgramError | None = None
        self._times: list[float] = []
        self._used = 0.0
        """The seconds that a built-in agent has used in this game. A program counts its own."""
        self._clocked = perf_counter(), thread_time()
        """A recent reading of wall and CPU time, so that a built-in agent pays only for CPU time.

        A suspended process or a busy machine then costs the agent nothing.
        """

    @contextmanager
    def answerable(self) -> Iterator[None]:
        try:
            yield
        except ProgramError as error:
            self.failure = self.failure or error
            raise

    def choose(self, view: View, limits: Limits) -> Action:
        assert self.agent
        start = perf_counter()
        if start - self._clocked[0] > _INSTANT:
            self._clocked = start, thread_time()
        try:
            start_clock(self.agent, limits.game and limits.game - self._used)
            action = self.agent.choose(view)
            if not isinstance(self.agent, ProgramAgent):
                self._charge(perf_counter() - start, limits)
            elif action not in view.legal_actions:
                raise ProgramError(illegal(action, view))
        except ProgramError as error:
            View.from_json(view.to_json())  # if this raises, the bot was sent a broken view
            self.failure = error
            raise
        finally:
            self._times.append(perf_counter() - start)
        return action

    def _charge(self, seconds: float, limits: Limits) -> None:
        """Check a built-in agent's time after it has answered, as it has no process to stop."""
        if seconds > min(_INSTANT, limits.decision):
            seconds = min(seconds, thread_time() - self._clocked[1])
        self._used += seconds
        if seconds > limits.decision:
            raise ProgramError(f"took over {limits.decision:g} s for a decision")
        if limits.game and self._used > limits.game:
            raise ProgramError(f"took over {limits.game:g} s for the whole game")

    def seat(self) -> Seat:
        return Seat(self.side, len(self._times), sum(self._times), max(self._times, default=0.0))

    def printed(self) -> str:
        return self.agent.process.printed() if isinstance(self.agent, ProgramAgent) else ""

    def opened(self) -> set[tuple[str, bool]]:
        return self.agent.opened if isinstance(self.agent, HostedAgent) else set()
