"""The PettingZoo environment, in which the caller plays every side."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ...engine import GloamError, View
from ...engine.encounter import side_named
from .episodes import METADATA, Episodes, Potential, Rulesets, Scenarios, Spaces, check_options
from .picture import draw

Observation = dict[str, NDArray[Any]]


class FightEnv(Episodes, AECEnv[str, Observation, SupportsIndex | None]):
    """Each side is an agent, and each decision a step, so a side often acts many times running.

    `render` draws what `viewpoint` knows, or without one, what the side to act knows.
    """

    metadata = METADATA | {"name": "gloam_v0", "is_parallelizable": False}

    def __init__(
        self,
        scenario: Scenarios = "crypt",
        ruleset: Rulesets = "standard",
        *,
        spaces: Spaces = "map",
        shaping: float | Potential = 0,
        render_mode: str | None = None,
        viewpoint: str | None = None,
        record: bool = False,
    ) -> None:
        super().__init__(scenario, ruleset, spaces, shaping, render_mode, record)
        self.viewpoint = viewpoint and side_named(viewpoint, self.sides)
        self.possible_agents, self.agents = list(self.sides), []
        self.action_spaces = {side: Discrete(self._indices) for side in self.sides}
        self.observation_spaces: dict[str, Space[Any]] = {
            side: Dict(
                observation=self._observations(), action_mask=Box(0, 1, (self._indices,), np.int8)
            )
            for side in self.sides
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if options != {"options": 1}:  # PettingZoo's `api_test` passes this dummy option
            check_options(options)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._start(seed, self._random)
        if strangers := [side for side in self.fight.sides if side not in self.sides]:
            raise GloamError(
                f"the side {strangers[0]} is not among the agents, {', '.join(self.sides)}; "
                "give scenarios with different sides as a list"
            )
        self.agents = sides = list(self.fight.sides)
        self.rewards = dict.fromkeys(sides, 0.0)
        self._cumulative_rewards = dict.fromkeys(sides, 0.0)
        self.terminations = dict.fromkeys(sides, False)
        self.truncations = dict.fromkeys(sides, False)
        self.infos = {side: {} for side in sides}
        self.agent_selection = sides[0] if self.fight.is_over else self.fight.side_to_act
        if self.fight.is_over:
            self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """An index that the mask forbids raises `IllegalActionError`, and changes nothing."""
        fight = self.fight
        if not fight.is_over:
            self._play(self.agent_selection, action)
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._move_on()
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise GloamError("the episode is over; call reset()")

    def _move_on(self) -> None:
        fight = self.fight
        self.agent_selection = self.agents[0] if fight.is_over else fight.side_to_act
        for side in self.agents if self.shaping or fight.is_over else ():
            self.rewards[side] = self._reward(side)
            self._cumulative_rewards[side] += self.rewards[side]
            if fight.is_over:
                self.terminations[side], self.infos[side] = True, {"outcome": fight.outcome}

    def view(self, side: str | None = None) -> View:
        """The view of the named side or, by default, of the side to act."""
        return self.fight.view(side or self.agent_selection)

    def observe(self, agent: str) -> Observation:
        menu = self._menu_for(agent)
        return {"observation": menu.observation(), "action_mask": menu.mask()}

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        _ = self.fight  # raises a clear error before the first reset
        return super().last(observe)

    def render(self) -> NDArray[np.uint8] | None:
        return draw(self.view(self.viewpoint)) if self.render_mode else None

    def close(self) -> None:
        """Do nothing: the environment holds no window, file or process."""


env = FightEnv
"""PettingZoo's usual name for an environment's factory. FightEnv needs no PettingZoo wrapper."""
