"""Slow work, kept off the thread that draws."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Job(Generic[Result]):
    """Work on a daemon thread. Unlike with an executor, a slow agent cannot delay the exit."""

    _result: Result

    def __init__(self, work: Callable[[], Result]) -> None:
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._result = work()
        except Exception as error:
            self._error = error

    def done(self) -> bool:
        # Most work is brief, and this moment's wait lets it finish within the frame.
        self._thread.join(0.002)
        return not self._thread.is_alive()

    def result(self) -> Result:
        """Wait for the work's result. An exception that the work raised is raised here."""
        self._thread.join()
        if self._error:
            raise self._error
        return self._result
