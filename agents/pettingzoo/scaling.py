"""Bringing numbers between 0 and 1."""

HEALTH, DISTANCE, FEW = 50, 6, 2
"""The amounts that come out as one half."""


def soft(amount: float, half: float) -> float:
    """Content may be of any size, and clipping would make all large amounts look alike."""
    return amount / (amount + half) if amount > 0 else 0.0
