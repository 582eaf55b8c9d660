"""The interface scale. Lengths are written as they are at 100%, and go through `px`."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])

_factor = 1.0
_forgetters: list[Callable[[], None]] = []


def px(length: float) -> int:
    return round(length * _factor)


def points(pixels: float) -> int:
    """The font size that gives text this height in real pixels, whatever the scale."""
    return max(1, round(pixels / _factor))


def set_scale(factor: float) -> None:
    global _factor
    if factor != _factor:
        _factor = factor
        for forget in _forgetters:
            forget()


def cached(most: int) -> Callable[[Function], Function]:
    """`lru_cache`, for results that depend on the scale."""

    def decorate(function: Function) -> Function:
        remembering = lru_cache(most)(function)
        _forgetters.append(remembering.cache_clear)
        return cast(Function, remembering)

    return decorate
