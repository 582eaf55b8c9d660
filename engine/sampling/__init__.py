"""Worlds that agree with a view, for agents that search."""

from .worlds import Sampler

__all__ = ["Sampler"]
