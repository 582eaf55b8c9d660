"""The agents that ship with Gloam: a ladder from the weakest to the strongest, and `cast`."""

from .base import Agent
from .cast import PLAYERS, Cast

BUILT_IN: dict[str, type[Agent]] = {**PLAYERS, "cast": Cast}
