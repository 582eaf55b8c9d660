"""The search agent: candidate turns, and the rollouts that choose among them."""

from .agent import SearchAgent

__all__ = ["SearchAgent"]
