"""How kernels are compiled.

A cached kernel does not notice edits to a kernel that it calls in another file, so kernels that
call each other share a file.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])

wide = cast(Callable[[int], int], np.int64)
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
