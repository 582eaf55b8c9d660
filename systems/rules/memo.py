"""A cache for hot paths, whose keys the caller makes, often from identities."""

from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A dictionary that is emptied when it is full. Reading it costs no more than any other."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity

    def keep(self, key: Key, value: Value) -> Value:
        if len(self) >= self._capacity:
            self.clear()
        self[key] = value
        return value
