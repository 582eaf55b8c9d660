"""Read-only objects and arrays, so a bot's slip cannot change what it shares with the engine."""

import numpy as np
from numpy.typing import NDArray


class ReadOnly:
    """A base class whose public attributes can be set only once."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and hasattr(self, name):
            self.__delattr__(name)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__}.{name} is read-only")


def read_only_grid(cells: bytes, width: int, kind: type[np.generic]) -> NDArray:
    """A 2-D array over bytes. It cannot be made writable, and reshaping it affects no other."""
    return np.ndarray((len(cells) // width, width), kind, cells)
