"""The tactician: what effects are worth, what it could use, where to stand, and what to answer."""

from .tactician import Tactician
from .weights import Weights

__all__ = ["Tactician", "Weights"]
