"""The seeds of a run's games."""

from ...engine.rules import fight_seed


def game_seed(seed: int | None, number: int) -> int:
    return fight_seed("game", seed, number)
