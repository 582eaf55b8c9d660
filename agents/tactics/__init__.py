"""The tactician: valuing effects, and choosing abilities, cells to stand in and reactions."""

from .tactician import Tactician
from .weights import Weights

__all__ = ["Tactician", "Weights"]
