"""Maps from the Tiled editor."""

from .scenario import read_tiled

__all__ = ["read_tiled"]
