"""Dice expressions, their odds, and the numbers that a seed gives."""

import re
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from math import fsum
from typing import NamedTuple

MAX_DICE, MAX_SIDES, MAX_BONUS = 100, 100, 100_000
SEED_BITS = 53
_MASK = (1 << 64) - 1
_EXPRESSION = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?|(\d{1,9})", re.ASCII)


class Formula(NamedTuple):
    dice: int
    sides: int
    bonus: int


def derive_seed(*parts: object) -> int:
    """A 63-bit hash of the parts, from which none of them can be recovered."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def fight_seed(*parts: object) -> int:
    """Like `derive_seed`, but small enough to be exact as a number in any JSON reader."""
    return derive_seed(*parts) >> (63 - SEED_BITS)


def split_mix(key: int, index: int) -> int:
    """SplitMix64, so that dice are just a key and a count of rolls."""
    value = (key + (index + 1) * 0x9E3779B97F4A7C15) & _MASK
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & _MASK
    return value ^ value >> 31


@lru_cache(maxsize=1024)
def parse(expression: str) -> Formula:
    """Read `2d6 + 3`, `d8` or `5`. Raises ValueError, with the reason."""
    match = _EXPRESSION.fullmatch(re.sub(r"\s*([+-])\s*", r"\1", expression.strip().lower()))
    if not match:
        raise ValueError(f"{expression!r} is not dice such as '2d6 + 3', nor a whole number")
    count, sides, bonus, flat = match.groups()
    formula = (
        Formula(0, 1, int(flat)) if flat else Formula(int(count or 1), int(sides), int(bonus or 0))
    )
    if formula.dice > MAX_DICE or not 1 <= formula.sides <= MAX_SIDES:
        raise ValueError(
            f"{expression!r} must have at most {MAX_DICE} dice of 1 to {MAX_SIDES} sides"
        )
    if abs(formula.bonus) > MAX_BONUS:
        raise ValueError(f"{expression!r} adds more than {MAX_BONUS}")
    return formula


@lru_cache(maxsize=1024)
def distribution(expression: str) -> tuple[tuple[int, float], ...]:
    """Each total that `roll_formula` can give, with its probability."""
    count, sides, bonus = parse(expression)
    ways = [1]
    for _ in range(count):
        # Each new total is the sum of a window of `sides` old ones.
        sums = [0, *accumulate([0] * (sides - 1) + ways + [0] * (sides - 1))]
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    rolls = sides**count
    return tuple((max(0, count + bonus + n), way / rolls) for n, way in enumerate(ways))


@lru_cache(maxsize=1024)
def average(expression: str) -> float:
    return fsum(total * chance for total, chance in distribution(expression))
