"""What every executor offers, and how a failure travels back from a worker."""

import traceback
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from ...engine import GloamError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Value = TypeVar("Value")

MOST_DEATHS = 3
"""An item that this many workers died on is taken to be the cause."""


class Executor(Protocol):
    remote: bool
    """Whether its workers may lack this machine's files."""

    def map(
        self, work: Callable[[Shared, Item], Value], shared: Shared, items: Iterable[Item]
    ) -> Generator[Value]:
        """`work(shared, item)` for each item, once each, in the order in which they finish.

        `work` is a module's function, and `shared` goes to each worker once. Items are drawn as
        they are needed. A dead worker's item is done again. Closing the generator ends the work.
        """
        ...


class WorkError(Exception):
    """A fault in Gloam itself, in a worker. The message holds the worker's traceback."""


class Reply(NamedTuple):
    value: Any = None
    error: Exception | None = None

    def opened(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def attempt(work: Callable[[Any, Any], Any], shared: Any, item: Any) -> Reply:
    """Errors go back as text, since not every exception can be rebuilt in another process."""
    try:
        return Reply(work(shared, item))
    except GloamError as error:
        return Reply(error=GloamError(str(error)))
    except Exception:
        return Reply(error=WorkError(f"in a worker:\n{traceback.format_exc()}"))


def deadly(item: object) -> GloamError:
    return GloamError(f"a worker process died each time that it took up {item}")
