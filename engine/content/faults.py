"""Mistakes in content: where each is, and how all of them are found in one go.

A value that is wrong is reported once and replaced by `BROKEN`. Any check that then touches it is
silently dropped, so that one mistake is never reported as several.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar

from ..errors import ContentError, GloamError

MAX_FAULTS = 100

P = ParamSpec("P")
T = TypeVar("T")
Keys = tuple[str | int, ...]


class Place(NamedTuple):
    """Where in which file something is written."""

    file: str
    keys: Keys = ()

    def __truediv__(self, key: str | int) -> Place:
        return Place(self.file, (*self.keys, key))

    def error(self, reason: str, line: int = 0) -> Mistakes:
        return Mistakes(Fault(self, reason, line))


SCENARIO = Place("")
"""The root of a scenario's record. Its file is blank: only the reader knows each part's file."""


class Fault(NamedTuple):
    place: Place | None
    """None if `reason` itself says where the fault is."""
    reason: str
    line: int = 0

    def __str__(self) -> str:
        file, keys = self.place or SCENARIO
        path = "".join(f"[#{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys)
        where = f"{file}:{self.line}" if self.line else file
        return ": ".join(filter(None, (where, path.removeprefix("."), self.reason)))


class Mistakes(ContentError):  # noqa: N818
    """One fault or more, as its `args`."""

    def __str__(self) -> str:
        first, *others = self.args
        return (
            f"{first} (and {len(others)} more; `gloam check` lists them)" if others else f"{first}"
        )


class Spoiled(Exception):  # noqa: N818
    """What is being worked out depends on a mistake that has been reported."""


class TooMany(Exception):  # noqa: N818
    """`MAX_FAULTS` faults have been found, so the search stops."""


class _Broken:
    def _spoil(self, *_: object) -> NoReturn:
        raise Spoiled

    __bool__ = __eq__ = __hash__ = __lt__ = __le__ = __gt__ = __ge__ = _spoil  # type: ignore
    __len__ = __iter__ = __contains__ = __getitem__ = __format__ = __str__ = _spoil
    __index__ = __abs__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = _spoil
    __mul__ = __rmul__ = __or__ = __ror__ = __repr__ = _spoil

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else Spoiled


BROKEN: Any = _Broken()


def is_whole(record: object) -> bool:
    """Whether nothing in a record is `BROKEN`."""
    try:
        return bool(repr(record))
    except Spoiled:
        return False


class Faults:
    """The faults found so far. `with faults:` records a fault raised inside, and then goes on."""

    def __init__(self) -> None:
        self.found: dict[Fault, None] = {}

    def add(self, place: Place | None, reason: str, line: int = 0) -> None:
        self.found[Fault(place, reason, line)] = None
        if len(self.found) >= MAX_FAULTS:
            raise TooMany

    def attempt(self, work: Callable[P, T], *args: P.args, **keys: P.kwargs) -> T:
        """The result of calling `work`, or `BROKEN` if a fault stops it."""
        with self:
            return work(*args, **keys)
        return BROKEN

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, Mistakes):
            for fault in error.args:
                self.add(*fault)
        elif isinstance(error, ContentError):
            self.add(None, str(error))
        return isinstance(error, ContentError | Spoiled)


@contextmanager
def gathering() -> Iterator[Faults]:
    """Collect faults within the block, and raise them all together when it ends."""
    faults = Faults()
    with suppress(TooMany), faults:
        yield faults
    if faults.found:
        raise Mistakes(*faults.found)


def reasons_of(error: GloamError) -> list[str]:
    """One line of text for each fault in the error."""
    return list(map(str, error.args if isinstance(error, Mistakes) else [error]))


class _FirstOnly(Faults):
    def add(self, place: Place | None, reason: str, line: int = 0) -> None:
        raise Mistakes(Fault(place, reason, line))

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        return False


FIRST_ONLY = _FirstOnly()
"""Raises the first fault, and keeps none."""
