"""The interface for bots, the built-in agents, and running a fight between agents."""

from .base import Agent
from .built_in import BUILT_IN
from .learned import as_agent
from .loading import make_agent
from .outside.program import Limits
from .practice import practice
from .running import AgentError, ask, make_agents, play_out

__all__ = [
    "BUILT_IN",
    "Agent",
    "AgentError",
    "Limits",
    "as_agent",
    "ask",
    "make_agent",
    "make_agents",
    "play_out",
    "practice",
]
