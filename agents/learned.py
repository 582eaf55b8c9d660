"""From a trained policy to a bot."""

from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..engine import Action, GloamError, View
from .base import Agent
from .features.menu import Menu, whole_number


def as_agent(policy: Callable[[NDArray[Any], NDArray[np.bool_]], SupportsIndex]) -> type[Agent]:
    """An agent class that plays `policy(observation, mask)`, which returns an action's index.

    The observation, the mask and the index are those of the portable spaces.
    """

    if not callable(policy):
        raise GloamError(f"a policy is a function of an observation and a mask, not {policy!r:.80}")

    class PolicyAgent(Agent):
        """Plays a policy in the portable spaces."""

        def choose(self, view: View) -> Action:
            menu = Menu(view)
            while True:
                chosen = policy(menu.observation(), menu.mask().view(np.bool_))
                if (action := menu.action(whole_number(chosen))) is not None:
                    return action
                menu = menu.turned()

    return PolicyAgent
