"""The seeds of a run's games."""

from ...engine.rules import derive_seed


def game_seed(seed: int | None, number: int) -> int:
    """The seed has 53 bits, so that it is exact in any JSON reader."""
    return derive_seed("game", seed, number) >> 10
