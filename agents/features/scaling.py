"""Scaling amounts to the range from 0 to 1."""


class Scale(dict[float, float]):
    """Maps an amount to `amount / (amount + half)`. Clipping would make large amounts look alike.

    >>> Scale(half=2)[6]
    0.75
    """

    def __init__(self, half: float) -> None:
        self._half = half

    def __missing__(self, amount: float) -> float:
        scaled = self[amount] = amount / (amount + self._half) if amount > 0 else 0.0
        return scaled


HEALTH, DISTANCE, FEW = Scale(half=50), Scale(half=6), Scale(half=2)
