"""Worlds that agree with a view, for agents that search."""

from .worlds import sample_world

__all__ = ["sample_world"]
