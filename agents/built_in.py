"""The agents that ship with Gloam, from the weakest to the strongest."""

from .base import Agent, RandomAgent
from .greedy import GreedyAgent

BUILT_IN: dict[str, type[Agent]] = {"random": RandomAgent, "greedy": GreedyAgent}
