"""The one decorator that compiles kernels.

A cached kernel does not notice edits to a kernel that it calls in another file, so kernels that
call each other share a file.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])

wide = cast(Callable[[int], int], np.int64)
"""Gives a kernel's callee a plain int64: each other type, or constant, would compile it again."""


def kernel(function: Function) -> Function:
    # Kernels never divide by zero, and Python's check for it slows their inner loops.
    try:
        return cast(Function, njit(cache=True, error_model="numpy")(function))
    except RuntimeError:  # numba found no folder that it may write its cache to
        return cast(Function, njit(error_model="numpy")(function))
