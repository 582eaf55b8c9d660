"""From a trained policy to a bot."""

from collections.abc import Callable
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..engine import Action, View
from .base import Agent
from .features import Menu


def as_agent(policy: Callable[[NDArray[Any], NDArray[np.bool_]], SupportsIndex]) -> type[Agent]:
    """A bot that plays `policy(observation, mask)`, which gives an index of the portable spaces."""

    class PolicyAgent(Agent):
        """Plays a policy in the portable spaces."""

        def choose(self, view: View) -> Action:
            menu = Menu(view)
            while True:
                chosen = index(policy(menu.observation(), menu.mask().view(np.bool_)))
                if (action := menu.action(chosen)) is not None:
                    return action
                menu = menu.turned()

    return PolicyAgent
