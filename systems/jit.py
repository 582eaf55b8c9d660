"""How kernels are compiled.

A cached kernel does not notice edits to a kernel that it calls in another file, so kernels that
call each other share a file.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, SupportsInt, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., object])

wide = cast(Callable[[SupportsInt], int], np.int64)
"""Casts a kernel's argument to int64: any other type, or a constant, would recompile the callee."""


class _Cache(FunctionCache):
    """numba's cache, except that a file cut off by a crash or a full disk is just recompiled."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index too, which may be beyond repair
            super().save_overload(sig, data)


def kernel(function: Function, *, allocates: bool = True) -> Function:
    # Kernels never divide by zero, and Python's check for it slows their inner loops.
    options: dict[str, Any] = {"error_model": "numpy", "_nrt": allocates}
    compiled: Any = njit(**options)(function)
    with suppress(RuntimeError):  # numba found no folder that it may write its cache to
        compiled._cache = _Cache(function)  # as `cache=True` does with numba's own
    return compiled


def lean_kernel(function: Function) -> Function:
    """Compile a kernel that allocates no array, without numba's costly reference counting."""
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
    """Call `announce` once, the first time that a kernel has to be compiled within the block."""
    with event.install_listener("numba:compile", _Announcer(announce)):
        yield
