"""How kernels are compiled.

A cached kernel does not notice edits to a kernel that it calls in another file, so kernels that
call each other share a file.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, SupportsInt, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., object])

wide = cast(Callable[[SupportsInt], int], np.int64)
"""Gives a kernel's callee a plain int64: each other type, or constant, would compile it again."""


def kernel(function: Function, *, allocates: bool = True) -> Function:
    # Kernels never divide by zero, and Python's check for it slows their inner loops.
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": allocates}
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # numba found no folder that it may write its cache to
        return cast(Function, njit(**options)(function))


def lean_kernel(function: Function) -> Function:
    """For one that makes no array. It skips reference counting, which small kernels drown in."""
    return kernel(function, allocates=False)


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce: Callable[[], None] | None = announce

    def on_start(self, event: object) -> None:
        if self._announce:
            self._announce()
            self._announce = None

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def on_compile(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` if, within the block, a kernel is not in the cache. It is called once."""
    with event.install_listener("numba:compile", _Announcer(announce)):
        yield
