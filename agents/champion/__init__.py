"""The champion: a network that was trained by self-play, and a search on top of it."""

from .agent import Champion

__all__ = ["Champion"]
